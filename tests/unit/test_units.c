/* A unit's death, its return, its sleep and its gear. */
#include "range.h"
#include "sim/hazard.h"

TEST(a_unit_comes_back_whole_still_and_cured_with_fresh_ammunition)
{
    Rules rules = range_rules();
    rules.physics.respawn_ticks = SECOND;
    Arena *arena = range_with(rules, 2);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    int arrivals = unit->arrivals;
    shoot(arena, 0, "shotgun", 270);
    unit->is_poisoned = true;
    unit_hurt(unit, 500, 1);
    unit_throw(unit, (Vec){FIXED(5), FIXED(-5)});
    assert_int_equal(await_event(arena, EVENT_HURT, 1).amount, 100);
    arena_run(arena, SECOND - 1);
    assert_true(unit->is_gone);

    arena_run(arena, 1);
    assert_true(unit->health == 100 && !unit->is_poisoned && unit->last_attacker == NONE);
    assert_true(vec_is_zero(unit->motion.velocity) && !unit->motion.is_tumbling && !unit->arm.uses_left);
    assert_int_equal(unit->arrivals, arrivals + 1);
    assert_int_equal(rounds_left(arena, 0, "shotgun"), RANGE_ROUNDS);
    arena->match.rules.physics.rewind_ticks = MAX_REWIND_TICKS;
    assert_int_equal(unit_past_box(&sim, unit, 5).x, motion_box(&unit->motion).x);
    arena_destroy(arena);
}

TEST(a_world_holds_128_units)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    for (int count = 1; count <= MAX_UNITS; count++)
        assert_int_equal(unit_add(&sim, 0, (Point){0}) != NULL, count < MAX_UNITS);
    arena_destroy(arena);
}

TEST(a_unit_dies_once_and_loses_its_gear)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    shoot(arena, 0, "rope", 45);
    assert_int_equal(unit->rope.count, 1);
    unit_kill(&sim, unit, CAUSE_WATER);
    unit_kill(&sim, unit, CAUSE_WALL);
    assert_true(unit->deaths == 1 && unit->motion.mode == MOVE_WALK && unit->rope.count == 0);
    arena_destroy(arena);
}

TEST(in_turns_a_unit_that_is_killed_flies_on_until_it_lands_and_its_killer_stays_the_same)
{
    Arena *arena = arena_create(rules_default(), 3);
    Unit *unit = &arena->match.world.units[5];
    unit_hurt(unit, 100, 0);
    unit_throw(unit, (Vec){0, FIXED(-5)});
    arena_run(arena, 20);
    assert_false(unit->is_gone || arena->match.world.is_quiet);
    unit_hurt(unit, 10, 1);
    Event death = await_event(arena, EVENT_DIED, 2 * SECOND);
    assert_true(death.team == 0 && death.cause == CAUSE_WOUNDS);
    arena_destroy(arena);
}

TEST(a_fall_is_to_the_credit_of_whoever_threw_the_unit)
{
    Arena *arena = range_create(2);
    Unit *unit = arena_unit(arena, 1);
    unit_hurt(unit, 1, 0);
    unit_throw(unit, (Vec){0, FIXED(-12)});
    arena_run(arena, 1);
    assert_int_equal(await_event(arena, EVENT_HURT, 3 * SECOND).team, 0);
    arena_destroy(arena);
}

TEST(a_unit_that_falls_off_a_dry_map_dies_below_it)
{
    Arena *arena = range_create(1);
    arena->match.world.water_level = NO_WATER;
    arena_place(arena_unit(arena, 0), -50, 900);
    assert_between(await_event(arena, EVENT_DIED, 2 * SECOND).at.y, 1020, 1030);
    arena_destroy(arena);
}

TEST(a_death_at_a_gate_or_on_deadly_land_names_its_cause)
{
    const Cause causes[] = {CAUSE_WRONG_WAY, CAUSE_TOO_SLOW, CAUSE_WALL};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        Arena *arena = range_create(1);
        Rect area = {230, 0, 20, ARENA_FLOOR};
        Rect open_all_round = {215, 0, 5, ARENA_FLOOR};
        Error error;
        assert_ok(layout_add_zone(&arena->map.layout, zone_one_way(open_all_round, -ANGLE_QUARTER, 3 * ANGLE_QUARTER),
                                  &error));
        if (causes[i] == CAUSE_WALL)
            fill_rect(arena, area, MATERIAL_DEADLY);
        else
            assert_ok(layout_add_zone(&arena->map.layout, (Zone){(ZoneKind)i, area, ANGLE_HALF, 0, FIXED(5)}, &error));
        arena->inputs.teams[0].buttons = BUTTON_RIGHT;
        assert_int_equal(await_event(arena, EVENT_DIED, SECOND).cause, causes[i]);
        arena_destroy(arena);
    }
}

TEST(a_slanting_move_touches_a_gate_only_where_its_box_passes)
{
    Rect from = {0, 0, 10, 10};
    Rect to = {100, 100, 10, 10};
    for (int offset = -30; offset <= 30; offset++)
        assert_int_equal(path_touches(from, to, (Rect){50 + offset, 50, 5, 5}), abs(offset) <= 13);
}

TEST(a_gun_looks_no_farther_back_than_the_rules_allow)
{
    Rules rules = range_rules();
    rules.physics.rewind_ticks = 2;
    Arena *arena = range_with(rules, 1);
    Sim sim = arena_sim(arena);
    arena_place(arena_unit(arena, 0), 900, STANDING);
    arena_run(arena, 5);
    assert_int_equal(unit_past_box(&sim, arena_unit(arena, 0), 8).x, 900);
    arena_destroy(arena);
}

TEST(poison_is_to_nobodys_credit)
{
    Arena *arena = range_create(2);
    Unit *unit = arena_unit(arena, 1);
    unit->is_poisoned = true;
    unit->last_attacker = 0;
    unit_suffer_poison(unit, 8);
    assert_int_equal(await_event(arena, EVENT_HURT, 1).team, NONE);
    arena_destroy(arena);
}

TEST(a_unit_that_is_killed_in_its_sleep_comes_back_and_is_dug_out_if_its_home_is_buried)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    unit_kill(&sim, unit, CAUSE_WALL);
    unit->respawn_tick = sim.world->tick;
    unit->home = (Point){900, 700};
    arena_run(arena, 1);
    assert_true(unit_is_alive(unit));
    assert_nothing_is_buried(sim.world, arena->map.terrain);
    arena_destroy(arena);
}

TEST(the_dead_are_neither_thrown_nor_dug_out_nor_in_the_way)
{
    Arena *arena = range_create(2);
    Sim sim = arena_sim(arena);
    Unit *dead = arena_unit(arena, 1);
    arena_place(dead, 214, STANDING);
    unit_kill(&sim, dead, CAUSE_WOUNDS);
    shoot(arena, 0, "bat", 340);
    arena_place(arena_unit(arena, 0), 100, STANDING);
    body_set_off(&sim, put_shell(arena, "fragment", 219, STANDING));
    arena_run(arena, SECOND);
    arena->inputs.teams[0].target = (Point){219, CHEST - 5};
    shoot(arena, 0, "girder", 0);
    assert_int_equal(arena->counts[EVENT_FIRED], 2);
    assert_true(vec_is_zero(dead->motion.velocity) && motion_box(&dead->motion).y == STANDING);
    arena_destroy(arena);
}

TEST(a_unit_is_held_within_the_margins_of_the_world)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    arena_place(unit, 5 - SIDE_MARGIN, 5 - SKY_HEIGHT);
    unit_throw(unit, (Vec){FIXED(-30), FIXED(-30)});
    arena_run(arena, 1);
    assert_true(point_equals(vec_round(unit->motion.position), (Point){-SIDE_MARGIN, -SKY_HEIGHT}));
    assert_true(vec_is_zero(unit->motion.velocity));
    arena_place(unit, ARENA_WIDTH + SIDE_MARGIN - 5, 0);
    unit_throw(unit, (Vec){FIXED(30), 0});
    arena_run(arena, 1);
    assert_true(motion_box(&unit->motion).x == ARENA_WIDTH + SIDE_MARGIN && unit->motion.velocity.x == 0);
    arena_destroy(arena);
}

TEST(a_blow_knocks_off_a_hover_pack_and_a_parachute_but_not_a_jetpack)
{
    const char *const gear[] = {"hover_pack", "parachute", "jetpack"};
    for (int i = 0; i < COUNT_OF(gear); i++) {
        Arena *arena = range_create(1);
        Unit *unit = arena_unit(arena, 0);
        shoot(arena, 0, gear[i], 0);
        unit_throw(unit, (Vec){FIXED(2), 0});
        assert_int_equal(unit->motion.mode, i == 2 ? MOVE_THRUST : MOVE_WALK);
        assert_int_equal(unit->motion.is_tumbling, i != 2);
        arena_destroy(arena);
    }
}

TEST(a_fresh_press_of_jump_takes_a_pack_off_without_a_jump)
{
    const char *const gear[] = {"hover_pack", "jetpack"};
    for (int i = 0; i < COUNT_OF(gear); i++) {
        Arena *arena = range_create(1);
        const Motion *motion = &arena_unit(arena, 0)->motion;
        shoot(arena, 0, gear[i], 0);
        arena_press(arena, 0, BUTTON_JUMP, 5);
        assert_true(motion->mode == MOVE_WALK && motion_box(motion).y == STANDING);
        arena_destroy(arena);
    }
}

TEST(a_jetpack_burns_fuel_only_while_it_is_steered_and_a_hover_pack_all_the_time)
{
    Arena *arena = range_create(2);
    shoot(arena, 0, "jetpack", 0);
    shoot(arena, 1, "hover_pack", 0);
    arena_run(arena, 9 * SECOND);
    assert_int_equal(arena_unit(arena, 0)->motion.fuel_ticks, 5 * SECOND);
    assert_int_equal(arena_unit(arena, 1)->motion.mode, MOVE_WALK);
    arena_press(arena, 0, BUTTON_RIGHT, 1);
    assert_between(fixed_to_double(arena_unit(arena, 0)->motion.position.x), 200.4, 200.6);
    arena_destroy(arena);
}

TEST(a_teleport_is_told_at_both_ends_and_leaves_the_unit_still_and_on_foot)
{
    Arena *arena = range_create(1);
    const Unit *unit = arena_unit(arena, 0);
    int arrivals = unit->arrivals;
    shoot(arena, 0, "jetpack", 0);
    arena_press(arena, 0, BUTTON_UP | BUTTON_RIGHT, 20);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, .weapon = weapon_named("teleport"), .target = {900, 300}};
    arena_run(arena, 1);
    assert_int_equal(arena->counts[EVENT_TELEPORT], 2);
    assert_true(unit->motion.mode == MOVE_WALK && vec_is_zero(unit->motion.velocity));
    assert_int_equal(unit->arrivals, arrivals + 1);
    arena_destroy(arena);
}

TEST(a_sleeping_unit_is_left_alone_until_its_input_changes_or_it_is_thrown)
{
    for (int is_thrown = 0; is_thrown <= 1; is_thrown++) {
        Arena *arena = range_create(1);
        Unit *unit = arena_unit(arena, 0);
        arena_run(arena, 2);
        unit->motion.position.y = FIXED(100);
        arena_run(arena, 10);
        assert_int_equal(motion_box(&unit->motion).y, 100);
        if (is_thrown)
            unit_throw(unit, (Vec){FIXED(1), 0});
        else
            arena->inputs.teams[0].elevation++;
        arena_run(arena, 10);
        assert_int_equal(motion_box(&unit->motion).y, 111);
        arena_destroy(arena);
    }
}

TEST(poison_that_can_take_nothing_leaves_the_attacker_its_credit)
{
    for (int health = 0; health <= 1; health++) {
        Unit unit = {.health = health, .is_poisoned = true, .last_attacker = 3};
        unit_suffer_poison(&unit, 8);
        assert_true(unit.health == health && unit.last_attacker == 3);
    }
}

TEST(a_dying_unit_obeys_no_buttons)
{
    Arena *arena = range_create(1);
    unit_hurt(arena_unit(arena, 0), 100, NONE);
    arena->inputs.teams[0].buttons = BUTTON_RIGHT | BUTTON_JUMP;
    assert_true(point_equals(await_event(arena, EVENT_DIED, 1).at, (Point){205, CHEST}));
    arena_destroy(arena);
}

TEST(a_gate_lets_pass_what_just_meets_its_own_demand)
{
    static const struct {
        ZoneKind kind;
        Vec velocity;
        bool is_barred;
    } cases[] = {
        {ZONE_ONE_WAY, {0, FIXED(1)}, false},
        {ZONE_ONE_WAY, {FIXED(-0.01), FIXED(1)}, true},
        {ZONE_SPEED, {FIXED(-5), 0}, false},
        {ZONE_SPEED, {FIXED(5) - 1, 0}, true},
    };
    Rect area = {0, 0, 10, 10};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Layout layout = {.zone_count = 1, .zones = {{cases[i].kind, area, 0, ANGLE_QUARTER, FIXED(5)}}};
        Cause cause;
        assert_int_equal(gates_bar(&layout, area, area, cases[i].velocity, &cause), cases[i].is_barred);
    }
}

TEST(a_buried_unit_is_pushed_out_as_far_as_40_pixels_even_downward_and_else_is_dug_a_hole)
{
    for (int depth = 40; depth <= 41; depth++) {
        Arena *arena = range_create(1);
        Unit *unit = arena_unit(arena, 0);
        arena->match.rules.physics.gravity = 0;
        arena_place(unit, 900, 300);
        fill_rect(arena, (Rect){800, 200, 200, 100 + depth}, MATERIAL_LAND);
        arena_run(arena, 1);
        assert_true(point_equals(vec_round(unit->motion.position), (Point){900, depth == 40 ? 340 : 300}));
        assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
        arena_destroy(arena);
    }
}

TEST(a_level_path_touches_what_lies_on_it_at_any_height)
{
    for (int y = -500; y <= 500; y += 500)
        assert_true(path_touches(unit_box_at((Point){0, y}), unit_box_at((Point){100, y}), (Rect){50, y, 5, 5}));
}

TEST(a_new_unit_faces_right_and_has_always_been_where_it_is_even_on_the_first_tick)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    arena->match.rules.physics.rewind_ticks = MAX_REWIND_TICKS;
    sim.world->tick = 0;
    const Unit *unit = unit_add(&sim, 0, (Point){900, 300});
    assert_int_equal(unit->motion.facing, 1);
    for (int ticks_ago = 0; ticks_ago <= MAX_REWIND_TICKS; ticks_ago++)
        assert_int_equal(unit_past_box(&sim, unit, ticks_ago).x, 900);
    arena_destroy(arena);
}

TEST(a_unit_that_is_buried_deep_in_rock_dies)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Sim sim = arena_sim(arena);
    const Unit *unit = arena_unit(arena, 0);
    sim_stamp(&sim, stamp_fill(shape_circle(motion_centre(&unit->motion), 70), MATERIAL_ROCK));
    arena_run(arena, 1);
    assert_true(unit->is_gone && arena->counts[EVENT_DIED] == 1);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_unit_comes_back_whole_still_and_cured_with_fresh_ammunition), CASE(a_world_holds_128_units),
          CASE(a_unit_dies_once_and_loses_its_gear),
          CASE(in_turns_a_unit_that_is_killed_flies_on_until_it_lands_and_its_killer_stays_the_same),
          CASE(a_fall_is_to_the_credit_of_whoever_threw_the_unit), CASE(a_unit_that_falls_off_a_dry_map_dies_below_it),
          CASE(a_death_at_a_gate_or_on_deadly_land_names_its_cause),
          CASE(a_slanting_move_touches_a_gate_only_where_its_box_passes),
          CASE(a_gun_looks_no_farther_back_than_the_rules_allow), CASE(poison_is_to_nobodys_credit),
          CASE(a_unit_that_is_killed_in_its_sleep_comes_back_and_is_dug_out_if_its_home_is_buried),
          CASE(the_dead_are_neither_thrown_nor_dug_out_nor_in_the_way),
          CASE(a_unit_is_held_within_the_margins_of_the_world),
          CASE(a_blow_knocks_off_a_hover_pack_and_a_parachute_but_not_a_jetpack),
          CASE(a_fresh_press_of_jump_takes_a_pack_off_without_a_jump),
          CASE(a_jetpack_burns_fuel_only_while_it_is_steered_and_a_hover_pack_all_the_time),
          CASE(a_teleport_is_told_at_both_ends_and_leaves_the_unit_still_and_on_foot),
          CASE(a_sleeping_unit_is_left_alone_until_its_input_changes_or_it_is_thrown),
          CASE(poison_that_can_take_nothing_leaves_the_attacker_its_credit), CASE(a_dying_unit_obeys_no_buttons),
          CASE(a_gate_lets_pass_what_just_meets_its_own_demand),
          CASE(a_buried_unit_is_pushed_out_as_far_as_40_pixels_even_downward_and_else_is_dug_a_hole),
          CASE(a_level_path_touches_what_lies_on_it_at_any_height),
          CASE(a_new_unit_faces_right_and_has_always_been_where_it_is_even_on_the_first_tick),
          CASE(a_unit_that_is_buried_deep_in_rock_dies))
