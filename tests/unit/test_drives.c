/* Shells that move by themselves: homing, steered, digging, hopping, skimming and sticking. */
#include "range.h"
#include "sim/drive.h"
#include "sim/hopper.h"

TEST(a_homing_missile_turns_9_degrees_a_tick_either_way_from_tick_22_to_tick_200)
{
    static const struct {
        int age_ticks, target_y, degrees;
    } cases[] = {{21, 0, 0}, {22, 0, -9}, {22, 600, 9}, {200, 600, 9}, {201, 600, 0}};
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    arena->match.rules.physics.gravity = 0;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Body *missile = throw_shell(arena, "homing_missile", (Point){900, 300}, (Vec){FIXED(9), 0});
        missile->age_ticks = cases[i].age_ticks;
        missile->target = (Point){900, cases[i].target_y};
        drive_step(&sim, missile);
        assert_between(angle_between(DEGREES(cases[i].degrees), vec_angle(missile->velocity)), -20, 20);
    }
    arena_destroy(arena);
}

TEST(a_unit_steers_neither_a_stray_missile_nor_its_own_drill)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "steered_missile", 270);
    const Body *stray = throw_shell(arena, "steered_missile", (Point){900, 100}, (Vec){0, FIXED(2)});
    Body *drill = throw_shell(arena, "drill_bit", (Point){900, ARENA_FLOOR - 5}, (Vec){0, FIXED(2)});
    drill->owner = 0;
    arena_press(arena, 0, BUTTON_LEFT, 10);
    assert_true(arena->match.world.bodies[0].velocity.x < 0);
    assert_true(stray->velocity.x == 0 && drill->velocity.x == 0);
    arena_destroy(arena);
}

TEST(a_digger_in_the_air_has_no_grip_and_falls)
{
    Arena *arena = range_create(1);
    const Body *digger = put_shell(arena, "burrower", 900, 100);
    for (int tick = 1; tick <= 10; tick++) {
        arena_run(arena, 1);
        assert_int_equal(digger->grip_ticks, 0);
        assert_int_equal(digger->velocity.y, tick * arena->match.rules.physics.gravity);
    }
    arena_destroy(arena);
}

TEST(a_shell_skims_with_a_splash_if_it_meets_open_water_fast_and_flat_enough)
{
    static const struct {
        Point from; /* y is the depth */
        Vec velocity;
        bool splashes, skims;
    } cases[] = {
        {{900, -2}, {FIXED(5), FIXED(1)}, false, false},  {{900, -1}, {FIXED(5), FIXED(1)}, true, true},
        {{900, 0}, {FIXED(5), 0}, false, false},          {{900, 0}, {FIXED(2.5), FIXED(1)}, true, true},
        {{900, 0}, {FIXED(2.4), FIXED(1)}, false, false}, {{900, 0}, {FIXED(3), FIXED(7)}, false, false},
        {{1200, 6}, {FIXED(5), FIXED(1)}, true, false}, /* under the pier */
    };
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    int surface = sim.world->water_level = 300;
    arena->match.rules.physics.gravity = 0;
    fill_rect(arena, (Rect){1100, surface - 10, 200, 10}, MATERIAL_LAND);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Body *shell =
            throw_shell(arena, "skipping_shell", point_add(cases[i].from, (Point){0, surface}), cases[i].velocity);
        arena->events.count = 0;
        drive_step(&sim, shell);
        assert_int_equal(arena->events.count == 1 && arena->events.items[0].kind == EVENT_SPLASH, cases[i].splashes);
        assert_int_equal(shell->velocity.y < 0, cases[i].skims);
    }
    arena_destroy(arena);
}

TEST(a_sticky_bomb_rides_its_unit_and_drops_when_that_is_gone)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    const Body *bomb = put_shell(arena, "sticky_bomb", 205, STANDING - 10);
    arena_run(arena, SECOND);
    assert_true(point_equals(body_centre(bomb), (Point){205, CHEST}));
    unit_kill(&sim, arena_unit(arena, 0), CAUSE_WOUNDS);
    arena_run(arena, SECOND);
    assert_int_equal(body_centre(bomb).y, ARENA_FLOOR - 5);
    arena_destroy(arena);
}

TEST(a_sticky_bomb_has_its_units_speed_and_holds_up_no_turn_unless_it_is_lit)
{
    Arena *arena = range_create(1);
    const Body *bomb = put_shell(arena, "sticky_bomb", 205, STANDING - 10);
    arena_run(arena, SECOND);
    assert_true(arena->match.world.is_quiet);
    arena->inputs.teams[0].buttons = BUTTON_RIGHT;
    arena_run(arena, 2);
    assert_int_equal(bomb->velocity.x, arena->match.rules.physics.walk_speed);
    arena_destroy(arena);
}

TEST(a_walking_bomb_that_hops_into_a_roof_drops_straight_back_to_the_floor)
{
    for (int headroom = 12; headroom <= 17; headroom++) {
        Arena *arena = range_create(2);
        fill_rect(arena, (Rect){500, ARENA_FLOOR - headroom - 20, 1000, 20}, MATERIAL_LAND);
        const Body *bomb = put_shell(arena, "walking_bomb", 1000, ARENA_FLOOR - 6);
        int knocks = 0;
        for (int tick = 0, falling = 0; tick < 3 * SECOND; tick++) {
            arena_run(arena, 1);
            falling = bomb->normal.y > 0 ? falling + 1 : 0;
            knocks += falling == 1;
            assert_true(!falling || bomb->velocity.y >= 0);
        }
        assert_between(knocks, 5, 3 * SECOND);
        arena_destroy(arena);
    }
}

TEST(a_walking_bomb_tries_a_wall_with_two_large_hops_and_leaves_it_in_small_ones)
{
    Arena *arena = range_create(1);
    fill_rect(arena, (Rect){1000, 300, 20, 300}, MATERIAL_LAND);
    const Body *bomb = put_shell(arena, "walking_bomb", 960, ARENA_FLOOR - 6);
    int large_hops = 0;
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        Fixed before = bomb->velocity.y;
        arena_run(arena, 1);
        large_hops += before >= 0 && bomb->velocity.y < FIXED(-4);
    }
    assert_int_equal(large_hops, 2);
    assert_true(body_centre(bomb).x < 900);
    arena_destroy(arena);
}

typedef struct Tunnel {
    int headroom;
    int rise; /* in each 8 pixels */
    int lip;  /* that hangs from the roof half way along */
} Tunnel;

/* 1 if a walking bomb comes through, -1 if it comes back, and 0 if it does neither before its fuse is out. */
static int walk_into(Tunnel tunnel, int side)
{
    enum {
        MOUTH = 1000,
        LENGTH = 80
    };
    Arena *arena = range_create(1);
    for (int along = 0; along < LENGTH; along++) {
        int x = MOUTH + side * along;
        int floor = ARENA_FLOOR - along * tunnel.rise / 8;
        int height = tunnel.headroom - (along == LENGTH / 2 ? tunnel.lip : 0);
        fill_rect(arena, (Rect){x, 400, 1, 200}, MATERIAL_LAND);
        erase_rect(arena, (Rect){x, floor - height, 1, height});
    }
    Body *bomb = put_shell(arena, "walking_bomb", MOUTH - side * 31, ARENA_FLOOR - 5);
    bomb->heading = side < 0 ? ANGLE_HALF : 0;
    int outcome = 0;
    while (!outcome && bomb->fuse_ticks > 1) {
        arena_run(arena, 1);
        int along = (body_centre(bomb).x - MOUTH) * side;
        outcome = (along > LENGTH - 15) - (along < -40);
    }
    arena_destroy(arena);
    return outcome;
}

TEST(a_walking_bomb_comes_through_a_low_tunnel_or_comes_back_out_of_it)
{
    static const struct {
        Tunnel tunnel;
        int outcome;
    } cases[] = {
        {{8}, -1},
        {{9}, 1},
        {{12}, 1},
        {{16}, 1},
        {{11, .rise = 4}, 1},
        {{11, .rise = -4}, 1},
        {{13, .rise = 6}, 1},
        {{13, .rise = -6}, 1},
        {{9, .rise = 1}, 1},
        {{9, .rise = -1}, 1},
        {{10, .rise = 6}, 1},
        {{9, .rise = 4}, -1},
        {{14, .lip = 1}, 1},
        {{18, .lip = 2}, 1},
        {{20, .lip = 4}, 1},
        {{14, .lip = 6}, -1},
        {{11, .lip = 2}, -1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        for (int side = -1; side <= 1; side += 2)
            if (walk_into(cases[i].tunnel, side) != cases[i].outcome)
                fail_msg("tunnel %d, toward %d", i, side);
}

TEST(a_walking_bomb_never_hangs_on_a_lip_that_it_has_room_to_duck)
{
    for (int gap = 11; gap <= 16; gap++)
        for (int lip = 1; lip <= 3; lip++)
            assert_int_equal(walk_into((Tunnel){gap + lip, .lip = lip}, gap % 2 ? 1 : -1), 1);
}

TEST(in_the_open_a_walking_bomb_climbs_by_hopping_and_takes_a_steep_hill_for_a_wall)
{
    for (int is_steep = 0; is_steep <= 1; is_steep++) {
        Arena *arena = range_create(1);
        for (int along = 1; along < 200; along++) {
            int height = is_steep ? along * 3 / 2 : along / 2;
            fill_rect(arena, (Rect){1000 + along, ARENA_FLOOR - height, 1, height + 1}, MATERIAL_LAND);
        }
        const Body *bomb = put_shell(arena, "walking_bomb", 980, ARENA_FLOOR - 5);
        bool has_hopped_high = false;
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            Fixed before = bomb->position.x;
            arena_run(arena, 1);
            assert_true(bomb->velocity.x || bomb->position.x == before);
            has_hopped_high |= bomb->velocity.y < FIXED(-4);
        }
        assert_int_equal(has_hopped_high, is_steep);
        arena_destroy(arena);
    }
}

TEST(a_steep_skim_splashes_where_it_meets_the_water_and_loses_some_speed)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    sim.world->water_level = 300;
    arena->match.rules.physics.gravity = 0;
    Body *shell = throw_shell(arena, "skipping_shell", (Point){900, 298}, (Vec){FIXED(5), FIXED(10)});
    assert_true(point_equals(await_event(arena, EVENT_SPLASH, 1).at, (Point){905, 300}));
    assert_true(shell->velocity.x == FIXED(4.5) && shell->velocity.y == FIXED(-8));
    arena_destroy(arena);
}

TEST(a_sticky_bomb_that_grazes_the_floor_stays_where_it_touched_even_when_it_is_woken)
{
    Arena *arena = range_create(1);
    Body *bomb = throw_shell(arena, "sticky_bomb", (Point){900, ARENA_FLOOR - 5}, (Vec){FIXED(10), FIXED(0.6)});
    arena_run(arena, 1);
    assert_true(bomb->is_asleep);
    assert_between(body_centre(bomb).x, 905, 907);
    body_wake(bomb);
    arena_run(arena, SECOND);
    assert_between(body_centre(bomb).x, 905, 907);
    arena_destroy(arena);
}

TEST(a_shell_that_floats_or_rides_or_is_turned_back_has_hit_no_unit)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Body *shield = put_shell(arena, "shield", 900, 300);
    Body *rocket = throw_shell(arena, "rocket", (Point){905, 300}, (Vec){FIXED(-10), 0});
    Body *rider = put_shell(arena, "sticky_bomb", 205, CHEST);
    rider->carrier = 0;
    assert_int_equal(drive_step(&sim, shield).unit, NONE);
    assert_int_equal(drive_step(&sim, rocket).unit, NONE);
    assert_int_equal(drive_step(&sim, rider).unit, NONE);
    arena_destroy(arena);
}

TEST(a_walking_bomb_takes_a_kerb_in_small_hops)
{
    for (int height = 3; height <= 7; height++) {
        for (int start = 950; start < 970; start++) {
            Arena *arena = range_create(1);
            fill_rect(arena, (Rect){1000, ARENA_FLOOR - height, 400, height}, MATERIAL_LAND);
            const Body *bomb = put_shell(arena, "walking_bomb", start, ARENA_FLOOR - 6);
            for (int tick = 0; tick < 2 * SECOND; tick++) {
                arena_run(arena, 1);
                assert_true(bomb->velocity.y > FIXED(-4));
            }
            assert_true(body_centre(bomb).x > 1020);
            arena_destroy(arena);
        }
    }
}

TEST(a_walking_bomb_does_not_creep_on_toward_a_dead_end)
{
    Arena *arena = range_create(1);
    fill_rect(arena, (Rect){900, 300, 200, ARENA_FLOOR - 300 - 9}, MATERIAL_LAND);
    fill_rect(arena, (Rect){1007, 300, 20, 300}, MATERIAL_LAND);
    Body *bomb = put_shell(arena, "walking_bomb", 1000, ARENA_FLOOR - 5);
    Sim sim = arena_sim(arena);
    hopper_press_on(&sim, bomb, FIXED(1));
    assert_int_equal(body_centre(bomb).x, 1000);
    assert_int_equal(bomb->velocity.x, 0);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_homing_missile_turns_9_degrees_a_tick_either_way_from_tick_22_to_tick_200),
          CASE(a_unit_steers_neither_a_stray_missile_nor_its_own_drill),
          CASE(a_digger_in_the_air_has_no_grip_and_falls),
          CASE(a_shell_skims_with_a_splash_if_it_meets_open_water_fast_and_flat_enough),
          CASE(a_sticky_bomb_rides_its_unit_and_drops_when_that_is_gone),
          CASE(a_sticky_bomb_has_its_units_speed_and_holds_up_no_turn_unless_it_is_lit),
          CASE(a_walking_bomb_that_hops_into_a_roof_drops_straight_back_to_the_floor),
          CASE(a_walking_bomb_tries_a_wall_with_two_large_hops_and_leaves_it_in_small_ones),
          CASE(a_walking_bomb_comes_through_a_low_tunnel_or_comes_back_out_of_it),
          CASE(a_walking_bomb_never_hangs_on_a_lip_that_it_has_room_to_duck),
          CASE(in_the_open_a_walking_bomb_climbs_by_hopping_and_takes_a_steep_hill_for_a_wall),
          CASE(a_steep_skim_splashes_where_it_meets_the_water_and_loses_some_speed),
          CASE(a_sticky_bomb_that_grazes_the_floor_stays_where_it_touched_even_when_it_is_woken),
          CASE(a_shell_that_floats_or_rides_or_is_turned_back_has_hit_no_unit),
          CASE(a_walking_bomb_takes_a_kerb_in_small_hops), CASE(a_walking_bomb_does_not_creep_on_toward_a_dead_end))
