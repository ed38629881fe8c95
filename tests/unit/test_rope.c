/* The rope: its length, its swing and its bends. */
#include "base/memory.h"
#include "proto/view.h"
#include "range.h"
#include "sim/rope.h"
#include "terrain/probe.h"

/* Swings from under a roof at x = 500 until the rope has bent round the post on that side, and returns the rope. It
 * runs along the roof first, through this many points. */
static Rope swing_round_post(int side, int points)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    fill_rect(arena, (Rect){0, 100, 1000, 20}, MATERIAL_LAND);
    fill_rect(arena, rect_around((Point){500 + 35 * side, 255}, 5), MATERIAL_LAND);
    arena_place(unit, 495, 390);
    motion_set_mode(&unit->motion, MOVE_ROPE, 0);
    unit->rope = (Rope){.count = points, .clockwise = ((1 << points) - 1) & ~2};
    for (int i = 0; i < points; i++)
        unit->rope.points[i] = (RopePoint){(int16_t)(500 - 10 * (points - 1 - i)), 120};
    unit_throw(unit, (Vec){side * FIXED(8), 0});
    arena_run(arena, 12);
    Rope rope = unit->rope;
    arena_destroy(arena);
    return rope;
}

TEST(a_rope_bends_just_clear_of_the_corner_that_it_meets)
{
    for (int side = -1; side <= 1; side += 2) {
        Rope rope = swing_round_post(side, 1);
        assert_int_equal(rope.count, 2);
        assert_between((rope_point(&rope, 1).x - 500) * side, 27, 28);
        assert_between(rope_point(&rope, 1).y, 250, 261);
    }
}

TEST(a_rope_with_no_room_for_another_bend_takes_its_first_for_its_anchor)
{
    Rope rope = swing_round_post(1, MAX_ROPE_POINTS);
    assert_int_equal(rope.count, MAX_ROPE_POINTS);
    assert_int_equal(rope_point(&rope, 0).x, 500 - 10 * (MAX_ROPE_POINTS - 2));
    assert_int_equal(rope.clockwise & 7, 6); /* each bend has kept its way round */
    assert_between(rope_point(&rope, MAX_ROPE_POINTS - 1).y, 250, 261);
}

typedef struct Swing {
    Arena *arena;
    Motion *motion;
    Rope *rope;
} Swing;

/* Without gravity, from an anchor at (500, 120) under a small block. */
static Swing swing_create(Point centre, Vec velocity)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    arena->match.rules.physics.gravity = 0;
    fill_rect(arena, (Rect){498, 116, 5, 4}, MATERIAL_LAND);
    motion_set_mode(&unit->motion, MOVE_ROPE, 0);
    unit->motion.position = vec_from_point(unit_corner_for(centre));
    unit->motion.velocity = velocity;
    unit->is_asleep = false;
    unit->rope = (Rope){.count = 1, .points = {{500, 120}}};
    return (Swing){arena, &unit->motion, &unit->rope};
}

static void add_bend(Rope *rope, RopePoint point, bool is_clockwise)
{
    rope->clockwise |= is_clockwise << rope->count;
    rope->points[rope->count++] = point;
}

TEST(a_shot_that_misses_leaves_no_rope_and_no_length)
{
    Swing swing = swing_create((Point){500, 300}, (Vec){0});
    Sim sim = arena_sim(swing.arena);
    Surroundings around = sim_surroundings(&sim);
    assert_false(rope_attach(swing.rope, swing.motion, 0, &around));
    assert_int_equal(rope_length(swing.rope, swing.motion), 0);
    arena_destroy(swing.arena);
}

TEST(climbing_stops_at_the_shortest_and_the_longest_rope_and_never_goes_the_wrong_way)
{
    static const struct {
        int length;
        Buttons button;
        int length_after;
    } cases[] = {{20, BUTTON_UP, 14}, {11, BUTTON_UP, 11}, {414, BUTTON_DOWN, 420}, {430, BUTTON_DOWN, 430}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Swing swing = swing_create((Point){500, 120 + cases[i].length}, (Vec){0});
        arena_press(swing.arena, 0, cases[i].button, 10);
        assert_int_equal(rope_length(swing.rope, swing.motion), cases[i].length_after);
        arena_destroy(swing.arena);
    }
}

TEST(a_swing_has_a_top_speed_either_way_and_keeps_it_on_the_shortest_rope)
{
    for (int side = -1; side <= 1; side += 2) {
        Swing swing = swing_create((Point){500, 137}, (Vec){side * FIXED(40), 0});
        arena_run(swing.arena, 1);
        assert_between(fixed_to_double(vec_length(swing.motion->velocity)), 19.99, 20.01);
        assert_true(swing.motion->velocity.x * side > 0);
        arena_destroy(swing.arena);
    }
}

TEST(a_swing_of_at_most_a_pixel_a_tick_stops_at_a_wall_without_a_bounce)
{
    for (int is_faster = 0; is_faster <= 1; is_faster++) {
        Swing swing = swing_create((Point){500, 300}, (Vec){FIXED(1 / 0.998) + 1 + is_faster, 0}); /* before drag */
        fill_rect(swing.arena, (Rect){505, 280, 10, 40}, MATERIAL_LAND);
        arena_run(swing.arena, 1);
        assert_int_equal(sign_int(swing.motion->velocity.x), -is_faster);
        arena_destroy(swing.arena);
    }
}

TEST(a_slow_swing_and_a_fast_one_both_bend_at_the_corner_that_they_come_down_on)
{
    const Fixed speeds[] = {FIXED(0.9), FIXED(20)};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        Swing swing = swing_create((Point){900, 120}, (Vec){0, speeds[i]});
        fill_rect(swing.arena, (Rect){800, 123, 5, 40}, MATERIAL_LAND);
        for (int tick = 0; tick < 10 && swing.rope->count == 1; tick++)
            arena_run(swing.arena, 1);
        assert_between(rope_point(swing.rope, 1).x, 797, 806);
        assert_between(rope_point(swing.rope, 1).y, 120, 121);
        arena_destroy(swing.arena);
    }
}

TEST(a_bend_in_a_narrow_slit_is_not_put_into_the_far_side)
{
    Swing swing = swing_create((Point){500, 400}, (Vec){FIXED(4), 0});
    fill_rect(swing.arena, (Rect){480, 240, 20, 12}, MATERIAL_LAND);
    fill_rect(swing.arena, (Rect){501, 250, 20, 2}, MATERIAL_LAND);
    arena_run(swing.arena, 1);
    assert_true(swing.rope->count > 1);
    for (int i = 0; i < swing.rope->count; i++)
        assert_false(probe_pixel(swing.arena->map.terrain, rope_point(swing.rope, i)));
    arena_destroy(swing.arena);
}

TEST(a_bend_comes_off_once_the_rope_has_swung_past_straight)
{
    for (int side = -1; side <= 1; side += 2) {
        for (int past = -10; past <= 10; past += 10) {
            Swing swing = swing_create((Point){500 - side * past, 400}, (Vec){0});
            fill_rect(swing.arena, rect_around((Point){500 + side * 4, 250}, 2), MATERIAL_LAND);
            add_bend(swing.rope, (RopePoint){500, 250}, side < 0);
            arena_run(swing.arena, 1);
            assert_int_equal(swing.rope->count, past > 0 ? 1 : 2);
            arena_destroy(swing.arena);
        }
    }
}

TEST(a_bend_that_has_lost_its_corner_stays_while_the_straight_way_is_blocked_even_with_the_unit_on_it)
{
    Swing swing = swing_create((Point){500, 400}, (Vec){0});
    fill_rect(swing.arena, rect_around((Point){500, 250}, 10), MATERIAL_LAND);
    add_bend(swing.rope, (RopePoint){500, 400}, true);
    arena_run(swing.arena, 1);
    assert_int_equal(swing.rope->count, 2);
    assert_true(point_equals(motion_centre(swing.motion), (Point){500, 400}));
    arena_destroy(swing.arena);
}

TEST(land_that_is_put_across_a_rope_bends_it_only_as_it_moves_and_thrice_a_tick_at_most)
{
    for (int moves = 0; moves <= 1; moves++) {
        Swing swing = swing_create((Point){500, 400}, (Vec){moves * FIXED(2), 0});
        fill_rect(swing.arena, (Rect){300, 200, 400, 100}, MATERIAL_LAND);
        arena_run(swing.arena, 1);
        assert_int_equal(swing.rope->count, 1 + 3 * moves);
        arena_destroy(swing.arena);
    }
}

TEST(a_bend_in_a_level_rope_comes_off_once_that_has_swung_past_straight)
{
    for (int past = -10; past <= 10; past += 20) {
        Swing swing = swing_create((Point){800, 120 - past}, (Vec){0});
        fill_rect(swing.arena, rect_around((Point){650, 124}, 2), MATERIAL_LAND);
        add_bend(swing.rope, (RopePoint){650, 120}, true);
        arena_run(swing.arena, 1);
        assert_int_equal(swing.rope->count, past > 0 ? 1 : 2);
        arena_destroy(swing.arena);
    }
}

TEST(a_swing_bounces_at_once_off_a_wall_that_stops_it_half_way)
{
    Swing swing = swing_create((Point){500, 300}, (Vec){FIXED(10), 0});
    fill_rect(swing.arena, (Rect){510, 280, 10, 40}, MATERIAL_LAND);
    arena_run(swing.arena, 1);
    assert_between(fixed_to_double(swing.motion->velocity.x), -7, -6.9);
    arena_destroy(swing.arena);
}

TEST(fire_lets_go_of_the_rope_and_throws_it_again_and_the_view_follows)
{
    Arena *arena = arena_create(preset("ropes"), 2);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    FullView *full = NEW(FullView);
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){0, 100, ARENA_WIDTH, 20}), MATERIAL_ROCK));
    arena_place(unit, 300, 250);
    arena->inputs.teams[0] = (Input){.weapon = weapon_named("rope"), .elevation = DEGREES(80)};
    arena_run(arena, 1);
    for (int press = 0; press < 3; press++) {
        arena_press(arena, 0, BUTTON_FIRE, 1);
        view_capture(full, &arena->match);
        const Rope *seen = view_rope(&full->view, 0);
        assert_int_equal(unit->rope.count, press != 1);
        assert_int_equal(seen && seen->points[0].x == unit->rope.points[0].x, press != 1);
    }
    free(full);
    arena_destroy(arena);
}

/* It hangs straight out from a post, against a wall, and is moving down at 4 pixels a tick. Returns its speed down
 * after a tick in which it meets land. */
static Fixed speed_after_a_knock(int corner_y, Buttons buttons)
{
    Arena *arena = arena_create(preset("ropes"), 2);
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){880, 0, 20, ARENA_FLOOR}), MATERIAL_ROCK));
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){1000, 0, 20, ARENA_FLOOR}), MATERIAL_ROCK));
    Surroundings around = sim_surroundings(&sim);
    Motion motion = {.position = vec_from_point((Point){1000 - UNIT_WIDTH, corner_y}), .velocity = {0, FIXED(4)}};
    Rope rope = {0};
    assert_true(rope_attach(&rope, &motion, ANGLE_HALF, &around));
    assert_true(rope_step(&motion, &rope, &(Input){buttons}, &around).hit_land);
    arena_destroy(arena);
    return motion.velocity.y;
}

TEST(a_swing_slides_along_a_wall_and_bounces_only_off_what_is_in_its_way)
{
    assert_between(speed_after_a_knock(300, BUTTON_DOWN), FIXED(3.9), FIXED(4.5));
    assert_between(speed_after_a_knock(ARENA_FLOOR - UNIT_HEIGHT - 1, 0), FIXED(-3.2), FIXED(-2.7));
}

RUN_TESTS(CASE(a_rope_bends_just_clear_of_the_corner_that_it_meets),
          CASE(a_rope_with_no_room_for_another_bend_takes_its_first_for_its_anchor),
          CASE(a_shot_that_misses_leaves_no_rope_and_no_length),
          CASE(climbing_stops_at_the_shortest_and_the_longest_rope_and_never_goes_the_wrong_way),
          CASE(a_swing_has_a_top_speed_either_way_and_keeps_it_on_the_shortest_rope),
          CASE(a_swing_of_at_most_a_pixel_a_tick_stops_at_a_wall_without_a_bounce),
          CASE(a_slow_swing_and_a_fast_one_both_bend_at_the_corner_that_they_come_down_on),
          CASE(a_bend_in_a_narrow_slit_is_not_put_into_the_far_side),
          CASE(a_bend_comes_off_once_the_rope_has_swung_past_straight),
          CASE(a_bend_that_has_lost_its_corner_stays_while_the_straight_way_is_blocked_even_with_the_unit_on_it),
          CASE(land_that_is_put_across_a_rope_bends_it_only_as_it_moves_and_thrice_a_tick_at_most),
          CASE(a_bend_in_a_level_rope_comes_off_once_that_has_swung_past_straight),
          CASE(a_swing_bounces_at_once_off_a_wall_that_stops_it_half_way),
          CASE(fire_lets_go_of_the_rope_and_throws_it_again_and_the_view_follows),
          CASE(a_swing_slides_along_a_wall_and_bounces_only_off_what_is_in_its_way))
