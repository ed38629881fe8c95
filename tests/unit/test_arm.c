/* From the fire button to a shot. */
#include "range.h"
#include "sim/arm.h"

TEST(a_held_trigger_fires_once)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0].weapon = weapon_named("shove");
    arena_press(arena, 0, BUTTON_FIRE, 3 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 1);
    arena_destroy(arena);
}

TEST(a_press_during_the_reload_fires_as_soon_as_that_is_over)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "bat", 0);
    arena->inputs.teams[0].buttons = BUTTON_FIRE;
    assert_int_equal(arena_run_to_event(arena, EVENT_FIRED, 2 * SECOND), SECOND - 1);
    arena_destroy(arena);
}

TEST(a_full_charge_fires_by_itself_at_the_shot_speed)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, DEGREES(60)};
    assert_int_equal(arena_run_to_event(arena, EVENT_FIRED, 2 * SECOND), 76);
    assert_between(fixed_to_double(arena->match.world.bodies[0].velocity.x), 9.99, 10.01);
    arena_destroy(arena);
}

TEST(a_shotguns_two_barrels_cost_one_round_even_if_it_is_the_last)
{
    Arena *arena = range_create(1);
    arena->match.world.teams[0].ammo[weapon_named("shotgun")] = 1;
    for (int press = 0; press < 3; press++) {
        shoot(arena, 0, "shotgun", 270);
        arena_run(arena, press ? 2 * SECOND : SECOND / 2);
        assert_int_equal(rounds_left(arena, 0, "shotgun"), 0);
    }
    assert_int_equal(arena->counts[EVENT_FIRED], 2);
    assert_int_equal(arena->counts[EVENT_REFUSED], 1);
    arena_destroy(arena);
}

TEST(an_empty_weapon_is_refused_at_the_press_and_an_endless_one_never_runs_out)
{
    Arena *arena = range_create(1);
    int8_t *ammo = arena->match.world.teams[0].ammo;
    ammo[weapon_named("rocket")] = 0;
    ammo[weapon_named("shove")] = ENDLESS_AMMO;
    arena->inputs.teams[0].buttons = BUTTON_FIRE;
    assert_int_equal(await_event(arena, EVENT_REFUSED, 1).refusal, REFUSAL_NO_AMMO);
    arena_press(arena, 0, 0, 1);
    shoot(arena, 0, "shove", 0);
    assert_int_equal(rounds_left(arena, 0, "shove"), ENDLESS_AMMO);
    arena_destroy(arena);
}

TEST(a_weapon_that_is_not_in_the_table_cannot_be_chosen)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0].weapon = WEAPON_COUNT;
    arena_run(arena, 1);
    assert_int_equal(arena_unit(arena, 0)->arm.weapon, 0);
    arena_destroy(arena);
}

TEST(a_tumbling_unit_can_neither_fire_nor_steer_nor_turn)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    unit_throw(unit, (Vec){0, FIXED(-5)});
    arena->inputs.teams[0] = (Input){.face = -1, .weapon = weapon_named("shotgun")};
    arena_press(arena, 0, BUTTON_FIRE | BUTTON_LEFT, 20);
    assert_int_equal(arena->counts[EVENT_FIRED], 0);
    assert_int_equal(motion_box(&unit->motion).x, 200);
    assert_int_equal(unit->motion.facing, 1);
    arena_destroy(arena);
}

TEST(a_burst_is_twelve_scattered_bullets_from_a_unit_that_stands_still)
{
    Arena *arena = range_create(1);
    const Unit *unit = arena_unit(arena, 0);
    shoot(arena, 0, "machine_gun", 0);
    arena->inputs.teams[0] = (Input){BUTTON_LEFT, -1, DEGREES(45)};
    Rect ends = rect_around(await_event(arena, EVENT_TRACER, 5).to, 0);
    while (unit->arm.burst_left)
        ends = rect_union(ends, rect_around(await_event(arena, EVENT_TRACER, 5).to, 0));
    assert_int_equal(arena->counts[EVENT_FIRED], 12);
    assert_between(ends.height, 5, 32);
    assert_true(ends.x > 600);
    assert_int_equal(motion_box(&unit->motion).x, 200);
    assert_int_equal(rounds_left(arena, 0, "machine_gun"), RANGE_ROUNDS - 1);
    assert_int_equal(arena->match.standings[0].attacks, 1);
    arena_destroy(arena);
}

TEST(a_burst_goes_on_under_a_held_trigger_but_a_second_press_stops_it_and_starts_no_other)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0] = (Input){.elevation = DEGREES(45), .weapon = weapon_named("machine_gun")};
    arena_press(arena, 0, BUTTON_FIRE, 17);
    assert_int_equal(arena->counts[EVENT_FIRED], 4);
    arena_press(arena, 0, BUTTON_FIRE, 3 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 5);
    arena_destroy(arena);
}

TEST(being_thrown_stops_a_burst)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "machine_gun", 315);
    unit_throw(arena_unit(arena, 0), (Vec){0, FIXED(-3)});
    arena_run(arena, 2 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 2);
    arena_destroy(arena);
}

TEST(a_burst_stops_when_the_pool_is_full_but_a_bullet_needs_no_room)
{
    Arena *arena = range_create(2);
    shoot(arena, 0, "flamethrower", 270);
    while (put_shell(arena, "flare", 1500, 100)) {
    }
    shoot(arena, 1, "sniper_rifle", 270);
    arena_run(arena, SECOND / 2);
    assert_true(arena->counts[EVENT_REFUSED] == 1 && arena->counts[EVENT_FIRED] == 2);
    arena_destroy(arena);
}

TEST(a_blowtorch_walks_its_user_the_way_that_it_faces)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "blowtorch", 180);
    arena_run(arena, SECOND);
    assert_between(motion_box(&arena_unit(arena, 0)->motion).x, 135, 145);
    arena_destroy(arena);
}

TEST(left_and_right_move_a_steered_shell_and_not_its_owner_who_walks_freely_after_a_beetle)
{
    for (int is_steered = 0; is_steered <= 1; is_steered++) {
        Arena *arena = range_create(1);
        shoot(arena, 0, is_steered ? "steered_missile" : "walking_bomb", 270);
        arena_press(arena, 0, BUTTON_LEFT, 10);
        assert_int_equal(motion_box(&arena_unit(arena, 0)->motion).x, is_steered ? 200 : 188);
        assert_int_equal(arena->match.world.bodies[0].velocity.x < 0, is_steered);
        arena_destroy(arena);
    }
}

TEST(a_steered_missile_in_hand_does_not_stop_its_owner_walking)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0].weapon = weapon_named("steered_missile");
    arena_press(arena, 0, BUTTON_LEFT, 10);
    assert_int_equal(motion_box(&arena_unit(arena, 0)->motion).x, 188);
    arena_destroy(arena);
}

TEST(the_reload_of_a_guided_weapon_begins_when_its_shell_is_gone)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "steered_missile", 270);
    arena_run(arena, SECOND);
    shoot(arena, 0, "steered_missile", 270);
    assert_int_equal(arena->counts[EVENT_EXPLOSION], 1);
    arena->inputs.teams[0].buttons = BUTTON_FIRE;
    assert_between(arena_run_to_event(arena, EVENT_FIRED, 3 * SECOND), 2 * SECOND - 1, 2 * SECOND + 1);
    arena_destroy(arena);
}

TEST(a_remote_charge_answers_only_to_its_own_team_and_only_once)
{
    Arena *arena = range_create(2);
    arena_place(arena_unit(arena, 1), 900, STANDING);
    put_shell(arena, "remote_charge", 1500, CHEST);
    shoot(arena, 0, "mine", 0);
    arena_place(arena_unit(arena, 0), 500, STANDING);
    arena_run(arena, 2 * SECOND);
    shoot(arena, 0, "remote_charge", 0);
    shoot(arena, 1, "remote_charge", 0);
    assert_int_equal(count_shells(arena, "remote_charge"), 3);

    arena_place(arena_unit(arena, 1), 1200, STANDING);
    arena_run(arena, SECOND);
    arena->inputs.teams[1].buttons = BUTTON_FIRE;
    assert_between(await_event(arena, EVENT_EXPLOSION, 1).at.x, 900, 930);
    assert_int_equal(rounds_left(arena, 1, "remote_charge"), RANGE_ROUNDS - 1);
    arena_press(arena, 1, 0, SECOND);
    shoot(arena, 1, "remote_charge", 0);
    assert_int_equal(arena->counts[EVENT_EXPLOSION], 1);
    assert_int_equal(count_shells(arena, "remote_charge"), 3);
    arena_destroy(arena);
}

TEST(fire_takes_gear_off_at_once_and_at_no_cost)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "jetpack", 0);
    assert_int_equal(arena_unit(arena, 0)->motion.mode, MOVE_THRUST);
    shoot(arena, 0, "jetpack", 0);
    assert_int_equal(arena_unit(arena, 0)->motion.mode, MOVE_WALK);
    assert_int_equal(rounds_left(arena, 0, "jetpack"), RANGE_ROUNDS - 1);
    arena_destroy(arena);
}

TEST(a_weapon_can_be_used_in_flight_and_what_is_dropped_keeps_the_flyers_speed)
{
    for (int flies = 0; flies <= 1; flies++) {
        Arena *arena = range_create(1);
        const Motion *motion = &arena_unit(arena, 0)->motion;
        shoot(arena, 0, flies ? "hover_pack" : "skip", 180);
        arena_press(arena, 0, BUTTON_UP, 20);
        arena->inputs.teams[0] = (Input){BUTTON_LEFT | BUTTON_FIRE, .weapon = weapon_named("dynamite")};
        arena_run_to_event(arena, EVENT_FIRED, 1);
        assert_int_equal(motion->mode, flies ? MOVE_HOVER : MOVE_WALK);
        assert_int_equal(arena->match.world.bodies[0].velocity.x, -FIXED(0.6) - flies * FIXED(2));
        arena_destroy(arena);
    }
}

TEST(the_player_sets_the_fuse_of_a_grenade_but_not_of_dynamite)
{
    static const struct {
        const char *weapon;
        int asked, seconds;
    } cases[] = {{"grenade", 1, 1}, {"grenade", 0, 3}, {"dynamite", 1, 4}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = range_create(1);
        arena->inputs.teams[0].fuse_seconds = cases[i].asked;
        shoot(arena, 0, cases[i].weapon, 0);
        assert_between(cases[i].seconds * SECOND - arena_run_to_event(arena, EVENT_EXPLOSION, 5 * SECOND), 1, 2);
        arena_destroy(arena);
    }
}

TEST(a_target_must_be_on_the_map_in_range_and_clear_of_units)
{
    static const struct {
        const char *weapon;
        Point target;
        Refusal refusal;
    } cases[] = {
        {"girder", {205, CHEST - 201}, REFUSAL_TOO_FAR}, {"teleport", {900, -1}, REFUSAL_TOO_FAR},
        {"air_strike", {-1, 500}, REFUSAL_TOO_FAR},      {"teleport", {305, CHEST}, REFUSAL_BLOCKED},
        {"girder", {260, CHEST}, REFUSAL_BLOCKED},       {"girder", {205, CHEST - 200}, REFUSAL_NONE},
        {"teleport", {1205, CHEST}, REFUSAL_BLOCKED},    {"teleport", {900, CHEST + 1}, REFUSAL_BLOCKED},
        {"air_strike", {305, CHEST + 5}, REFUSAL_NONE},  {"teleport", {905, CHEST}, REFUSAL_NONE},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = range_create(2);
        put_shell(arena, "mine", 1205, CHEST);
        body_remove(&arena->match.world, put_shell(arena, "mine", 905, CHEST));
        arena->inputs.teams[0] =
            (Input){BUTTON_FIRE, .weapon = weapon_named(cases[i].weapon), .target = cases[i].target};
        assert_int_equal(await_event(arena, cases[i].refusal ? EVENT_REFUSED : EVENT_FIRED, 1).refusal,
                         cases[i].refusal);
        arena_destroy(arena);
    }
}

TEST(a_girders_tip_may_rest_in_the_land)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0].target = (Point){300, ARENA_FLOOR - 36};
    shoot(arena, 0, "girder", 90);
    assert_int_equal(arena->counts[EVENT_STAMP], 1);
    arena_destroy(arena);
}

TEST(a_rope_that_misses_is_seen_to_however_it_was_shot)
{
    const Buttons buttons[] = {BUTTON_FIRE, BUTTON_FIRE, BUTTON_JUMP};
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        Arena *arena = range_create(1);
        Unit *unit = arena_unit(arena, 0);
        arena_place(unit, 200, 100);
        motion_set_mode(&unit->motion, i ? MOVE_ROPE : MOVE_WALK, 0);
        arena->inputs.teams[0] = (Input){buttons[i], .weapon = weapon_named("rope")};
        Event event = await_event(arena, EVENT_TRACER, 1);
        assert_int_equal(event.amount, TRACER_ROPE);
        assert_int_equal(event.to.x - event.at.x, arena->match.rules.physics.rope_length);
        arena_destroy(arena);
    }
}

TEST(what_a_weapon_asks_of_its_player_follows_from_its_row)
{
    static const struct {
        const char *key;
        bool is_charged, has_fuse, needs_target, is_aimed, does_harm, is_guided;
    } cases[] = {
        {"rocket", .is_charged = true, .is_aimed = true, .does_harm = true},
        {"grenade", .is_charged = true, .has_fuse = true, .is_aimed = true, .does_harm = true},
        {"homing_missile", .is_charged = true, .needs_target = true, .is_aimed = true, .does_harm = true},
        {"firebomb", .is_charged = true, .is_aimed = true, .does_harm = true},
        {"dirt_ball", .is_charged = true, .is_aimed = true},
        {"steered_missile", .is_aimed = true, .does_harm = true, .is_guided = true},
        {"shotgun", .is_aimed = true, .does_harm = true},
        {"bat", .is_aimed = true, .does_harm = true},
        {"shove", .does_harm = true},
        {"shield", .is_aimed = true},
        {"remote_charge", .does_harm = true},
        {"air_strike", .needs_target = true, .does_harm = true},
        {"teleport", .needs_target = true},
        {"rope", .is_aimed = true},
        {"jetpack"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Weapon *weapon = weapon_get(weapon_named(cases[i].key));
        assert_int_equal(weapon_is_charged(weapon), cases[i].is_charged);
        assert_int_equal(weapon_has_fuse(weapon), cases[i].has_fuse);
        assert_int_equal(weapon_needs_target(weapon), cases[i].needs_target);
        assert_int_equal(weapon_is_aimed(weapon), cases[i].is_aimed);
        assert_int_equal(weapon_does_harm(weapon), cases[i].does_harm);
        assert_int_equal(weapon_is_guided(weapon), cases[i].is_guided);
    }
    assert_int_equal(weapon_elevation(weapon_get(weapon_named("bat")), -ANGLE_QUARTER), DEGREES(5));
}

TEST(a_rope_that_is_shot_again_and_holds_shows_no_miss)
{
    Arena *arena = range_create(1);
    Unit *unit = arena_unit(arena, 0);
    arena_place(unit, 200, 400);
    motion_set_mode(&unit->motion, MOVE_ROPE, 0);
    shoot(arena, 0, "rope", 45);
    assert_true(unit->rope.count == 1 && arena->counts[EVENT_TRACER] == 0);
    arena_destroy(arena);
}

TEST(while_fire_is_held_an_empty_weapon_is_refused_at_once)
{
    Arena *arena = range_create(1);
    arena->match.world.holds_fire = true;
    arena->match.world.teams[0].ammo[weapon_named("shotgun")] = 0;
    shoot(arena, 0, "shotgun", 0);
    assert_true(arena->counts[EVENT_REFUSED] == 1 && !arena_unit(arena, 0)->arm.is_cocked);
    arena_destroy(arena);
}

TEST(a_cocked_shot_keeps_its_weapon_and_is_not_judged_again_until_it_leaves)
{
    Arena *arena = range_create(2);
    arena->match.world.holds_fire = true;
    arena->inputs.teams[0].target = (Point){330, CHEST};
    shoot(arena, 0, "teleport", 0);
    arena->inputs.teams[0].weapon = weapon_named("shotgun");
    arena_press(arena, 1, BUTTON_RIGHT, SECOND); /* across the target */
    arena->match.world.holds_fire = false;
    assert_int_equal(await_event(arena, EVENT_FIRED, 1).weapon, weapon_named("teleport"));
    assert_int_equal(arena->counts[EVENT_REFUSED], 0);
    arena_destroy(arena);
}

TEST(a_press_stops_a_burst_even_with_cancel_held)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "machine_gun", 315);
    arena_press(arena, 0, BUTTON_FIRE | BUTTON_CANCEL, 2 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 2);
    arena_destroy(arena);
}

TEST(using_the_arm_of_a_sleeping_unit_wakes_it_for_the_whole_burst)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    arena->inputs.teams[0] = (Input){.elevation = DEGREES(45), .weapon = weapon_named("machine_gun")};
    arena_run(arena, 2);
    assert_true(arena_unit(arena, 0)->is_asleep);
    arm_use(&sim, arena_unit(arena, 0), FIXED_ONE);
    arena_run(arena, 2 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 11);
    arena_destroy(arena);
}

TEST(an_arm_is_idle_only_with_nothing_under_way)
{
    const Arm busy[] = {
        {.charge_ticks = 1}, {.reload_ticks = 1}, {.is_trigger_held = true}, {.is_cocked = true}, {.is_guiding = true}};
    for (int i = 0; i < COUNT_OF(busy); i++)
        assert_false(arm_is_idle(&busy[i]));
    assert_true(arm_is_idle(&(Arm){.weapon = 1}));
}

TEST(an_aim_straight_up_or_down_faces_right)
{
    for (int side = -1; side <= 1; side += 2) {
        Input input = {0};
        input_aim(&input, side * ANGLE_QUARTER);
        assert_true(input.face == 1 && input.elevation == -side * ANGLE_QUARTER);
    }
}

TEST(an_arc_may_end_at_the_level_and_poison_alone_is_harm)
{
    assert_int_equal(weapon_elevation(&(Weapon){.arc = {0, DEGREES(30)}}, DEGREES(-10)), 0);
    assert_int_equal(weapon_elevation(&(Weapon){.arc = {DEGREES(-30), 0}}, DEGREES(10)), 0);
    assert_true(weapon_does_harm(&(Weapon){.effect = {.poison_radius = 10}}));
}

TEST(a_number_past_the_end_of_a_table_reads_as_its_first_row_and_has_no_key)
{
    assert_ptr_equal(weapon_get(WEAPON_COUNT), &WEAPONS[0]);
    assert_ptr_equal(shell_get(SHELL_COUNT), &SHELLS[0]);
    assert_string_equal(weapon_key(WEAPON_COUNT), "");
    assert_string_equal(shell_key(SHELL_COUNT), "");
}

RUN_TESTS(CASE(a_held_trigger_fires_once), CASE(a_press_during_the_reload_fires_as_soon_as_that_is_over),
          CASE(a_full_charge_fires_by_itself_at_the_shot_speed),
          CASE(a_shotguns_two_barrels_cost_one_round_even_if_it_is_the_last),
          CASE(an_empty_weapon_is_refused_at_the_press_and_an_endless_one_never_runs_out),
          CASE(a_weapon_that_is_not_in_the_table_cannot_be_chosen),
          CASE(a_tumbling_unit_can_neither_fire_nor_steer_nor_turn),
          CASE(a_burst_is_twelve_scattered_bullets_from_a_unit_that_stands_still),
          CASE(a_burst_goes_on_under_a_held_trigger_but_a_second_press_stops_it_and_starts_no_other),
          CASE(being_thrown_stops_a_burst), CASE(a_burst_stops_when_the_pool_is_full_but_a_bullet_needs_no_room),
          CASE(a_blowtorch_walks_its_user_the_way_that_it_faces),
          CASE(left_and_right_move_a_steered_shell_and_not_its_owner_who_walks_freely_after_a_beetle),
          CASE(a_steered_missile_in_hand_does_not_stop_its_owner_walking),
          CASE(the_reload_of_a_guided_weapon_begins_when_its_shell_is_gone),
          CASE(a_remote_charge_answers_only_to_its_own_team_and_only_once),
          CASE(fire_takes_gear_off_at_once_and_at_no_cost),
          CASE(a_weapon_can_be_used_in_flight_and_what_is_dropped_keeps_the_flyers_speed),
          CASE(the_player_sets_the_fuse_of_a_grenade_but_not_of_dynamite),
          CASE(a_target_must_be_on_the_map_in_range_and_clear_of_units), CASE(a_girders_tip_may_rest_in_the_land),
          CASE(a_rope_that_misses_is_seen_to_however_it_was_shot),
          CASE(what_a_weapon_asks_of_its_player_follows_from_its_row),
          CASE(a_rope_that_is_shot_again_and_holds_shows_no_miss),
          CASE(while_fire_is_held_an_empty_weapon_is_refused_at_once),
          CASE(a_cocked_shot_keeps_its_weapon_and_is_not_judged_again_until_it_leaves),
          CASE(a_press_stops_a_burst_even_with_cancel_held),
          CASE(using_the_arm_of_a_sleeping_unit_wakes_it_for_the_whole_burst),
          CASE(an_arm_is_idle_only_with_nothing_under_way), CASE(an_aim_straight_up_or_down_faces_right),
          CASE(an_arc_may_end_at_the_level_and_poison_alone_is_harm),
          CASE(a_number_past_the_end_of_a_table_reads_as_its_first_row_and_has_no_key))
