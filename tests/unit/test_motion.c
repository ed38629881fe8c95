/* One tick of a unit's walk, tumble or flight, as a client predicts it. */
#include "range.h"
#include "sim/box.h"

static MoveReport step(Arena *arena, Motion *motion, Buttons buttons)
{
    Sim sim = arena_sim(arena);
    Surroundings around = sim_surroundings(&sim);
    return motion_step(motion, &(Rope){0}, &(Input){.buttons = buttons}, &around);
}

static Motion standing_on(Arena *arena, Material material)
{
    fill_rect(arena, (Rect){800, 320, 200, 20}, material);
    return (Motion){.position = vec_from_point((Point){900, 300}), .facing = 1};
}

TEST(a_box_that_slides_along_a_floor_a_roof_or_a_wall_does_not_hit_it)
{
    static const struct {
        Point corner;
        Vec offset;
    } cases[] = {
        {{500, STANDING}, {FIXED(5), 0}},
        {{920, 400}, {FIXED(5), 0}},
        {{890, 320}, {0, FIXED(5)}},
        {{1000, 320}, {0, FIXED(5)}},
    };
    Arena *arena = range_create(1);
    fill_rect(arena, (Rect){900, 300, 100, 100}, MATERIAL_LAND);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Vec position = vec_from_point(cases[i].corner);
        Sweep sweep = box_sweep(arena->map.terrain, &position, cases[i].offset, 0);
        assert_false(sweep.hit_floor || sweep.hit_ceiling || sweep.hit_side);
    }
    arena_destroy(arena);
}

TEST(a_unit_hits_the_wall_beside_it_only_by_walking_into_it)
{
    Arena *arena = range_create(1);
    Motion motion = standing_on(arena, MATERIAL_LAND);
    fill_rect(arena, (Rect){900 + UNIT_WIDTH, 200, 10, 120}, MATERIAL_LAND);
    assert_false(step(arena, &motion, 0).hit_land);
    assert_true(step(arena, &motion, BUTTON_RIGHT).hit_land);
    arena_destroy(arena);
}

TEST(on_ice_a_walker_gains_speed_faster_than_it_loses_it_and_walks_on_through_a_turn)
{
    Arena *arena = range_create(1);
    Motion motion = standing_on(arena, MATERIAL_ICE);
    step(arena, &motion, BUTTON_RIGHT);
    assert_int_equal(motion.velocity.x, FIXED(0.03));
    step(arena, &motion, 0);
    assert_int_equal(motion.velocity.x, FIXED(0.03) - FIXED(0.004));
    motion.velocity.x = FIXED(0.03);
    step(arena, &motion, BUTTON_LEFT);
    assert_true(motion.velocity.x == 0 && motion.footing == FOOTING_WALK);
    arena_destroy(arena);
}

TEST(a_landing_bounces_only_above_two_and_a_half_pixels_a_tick)
{
    for (int i = 0; i < 4; i++) {
        bool is_faster = i % 2;
        bool is_tumbling = i / 2;
        Arena *arena = range_create(1);
        Motion motion = standing_on(arena, is_tumbling ? MATERIAL_LAND : MATERIAL_BOUNCY);
        motion.is_tumbling = is_tumbling;
        motion.velocity.y = FIXED(2.5) + is_faster - arena->match.rules.physics.gravity;
        step(arena, &motion, 0);
        assert_int_equal(motion.velocity.y < 0, is_faster);
        arena_destroy(arena);
    }
}

TEST(a_tumble_ends_once_it_is_slower_than_half_a_pixel_a_tick)
{
    Arena *arena = range_create(1);
    for (int is_slower = 0; is_slower <= 1; is_slower++) {
        Motion motion = standing_on(arena, MATERIAL_LAND);
        motion_throw(&motion, (Vec){FIXED(0.625) - is_slower, 0}); /* the ground takes a fifth */
        step(arena, &motion, 0);
        assert_int_equal(motion.is_tumbling, !is_slower);
    }
    arena_destroy(arena);
}

TEST(a_hoverer_that_waits_to_be_steered_burns_no_fuel)
{
    Arena *arena = range_create(1);
    Motion motion = {.mode = MOVE_HOVER, .footing = FOOTING_IDLE, .fuel_ticks = 10};
    step(arena, &motion, 0);
    assert_int_equal(motion.fuel_ticks, 10);
    step(arena, &motion, BUTTON_UP);
    assert_int_equal(motion.fuel_ticks, 9);
    arena_destroy(arena);
}

TEST(a_parachute_opens_and_shows_from_a_pixel_a_tick_and_brakes_by_degrees)
{
    static const struct {
        Fixed speed;
        MoveMode shown;
        double speed_after;
    } cases[] = {{FIXED(1) - 1, MOVE_WALK, 1.2}, {FIXED(1), MOVE_PARACHUTE, 1}, {FIXED(10), MOVE_PARACHUTE, 6}};
    Arena *arena = range_create(1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Motion motion = {.velocity = {0, cases[i].speed}};
        motion_set_mode(&motion, MOVE_PARACHUTE, 1);
        step(arena, &motion, 0);
        assert_int_equal(motion_shown_mode(&motion), cases[i].shown);
        assert_between(fixed_to_double(motion.velocity.y) - cases[i].speed_after, -0.01, 0.01);
    }
    assert_int_equal(motion_shown_mode(&(Motion){.mode = MOVE_THRUST, .fuel_ticks = 1}), MOVE_THRUST);
    arena_destroy(arena);
}

TEST(a_parachute_is_steered_gently_either_way)
{
    Arena *arena = range_create(1);
    for (int side = -1; side <= 1; side++) {
        Motion motion = {0};
        motion_set_mode(&motion, MOVE_PARACHUTE, 0);
        step(arena, &motion, side < 0 ? BUTTON_LEFT : side > 0 ? BUTTON_RIGHT : 0);
        assert_between(fixed_to_double(motion.velocity.x) - side * 0.067, -0.001, 0.001);
    }
    arena_destroy(arena);
}

TEST(a_flyer_that_slides_on_the_ground_keeps_85_percent_of_the_speed_that_it_would_in_the_air)
{
    Arena *arena = range_create(1);
    Motion sliding = standing_on(arena, MATERIAL_LAND);
    motion_set_mode(&sliding, MOVE_THRUST, ENDLESS_FUEL);
    sliding.footing = FOOTING_AIR;
    sliding.velocity = (Vec){FIXED(5), FIXED(1)};
    Motion flying = sliding;
    flying.position.y -= FIXED(100);
    step(arena, &sliding, 0);
    step(arena, &flying, 0);
    assert_between((double)sliding.velocity.x / flying.velocity.x, 0.849, 0.851);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_box_that_slides_along_a_floor_a_roof_or_a_wall_does_not_hit_it),
          CASE(a_unit_hits_the_wall_beside_it_only_by_walking_into_it),
          CASE(on_ice_a_walker_gains_speed_faster_than_it_loses_it_and_walks_on_through_a_turn),
          CASE(a_landing_bounces_only_above_two_and_a_half_pixels_a_tick),
          CASE(a_tumble_ends_once_it_is_slower_than_half_a_pixel_a_tick),
          CASE(a_hoverer_that_waits_to_be_steered_burns_no_fuel),
          CASE(a_parachute_opens_and_shows_from_a_pixel_a_tick_and_brakes_by_degrees),
          CASE(a_parachute_is_steered_gently_either_way),
          CASE(a_flyer_that_slides_on_the_ground_keeps_85_percent_of_the_speed_that_it_would_in_the_air))
