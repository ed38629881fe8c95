/* What ends a turn, what holds it up, and what happens between two. */
#include "range.h"

static Rules turn_rules(ModeKind mode)
{
    Rules rules = range_rules();
    rules.mode = mode;
    rules.turn_ticks = 5 * SECOND;
    return rules;
}

static void next_turn(Arena *arena)
{
    arena_run_to_event(arena, EVENT_TURN, 30 * SECOND);
}

TEST(getting_hurt_ends_the_turn_and_hurting_another_does_not)
{
    for (int attacker = NONE; attacker <= 1; attacker += 2) {
        Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
        unit_hurt(arena_unit(arena, 1), 100, 0);
        arena_run(arena, 5);
        assert_int_equal(arena->match.phase, PHASE_PLAY);
        unit_hurt(arena_unit(arena, 0), 1, attacker);
        arena_run(arena, 1);
        assert_int_equal(arena->match.phase, PHASE_SETTLE);
        arena_destroy(arena);
    }
}

TEST(a_shot_that_decides_the_match_ends_the_turn_before_its_victim_has_landed)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.units = 1;
    Arena *arena = arena_create(rules, 2);
    arena_unit(arena, 1)->health = 1;
    shoot(arena, 0, "shotgun", 0);
    assert_true(arena->match.phase == PHASE_SETTLE && !arena_unit(arena, 1)->is_gone);
    arena_destroy(arena);
}

TEST(the_last_enemy_drowning_ends_the_turn)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.units = 1;
    Arena *arena = arena_create(rules, 2);
    arena_place(arena_unit(arena, 1), -100, ARENA_WATER);
    arena_run(arena, 1);
    assert_int_equal(arena->match.phase, PHASE_SETTLE);
    arena_destroy(arena);
}

TEST(a_unit_that_drowns_unhurt_ends_its_turn)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    arena_place(arena_unit(arena, 0), -100, ARENA_WATER);
    arena_run(arena, 1);
    assert_int_equal(arena->match.phase, PHASE_SETTLE);
    arena_destroy(arena);
}

TEST(a_rope_lets_go_when_the_turn_is_over)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    const Unit *unit = arena_unit(arena, 0);
    fill_rect(arena, (Rect){0, 400, 400, 20}, MATERIAL_LAND);
    shoot(arena, 0, "rope", 270);
    arena_press(arena, 0, BUTTON_UP, 20);
    assert_int_equal(unit->rope.count, 1);
    next_turn(arena);
    assert_true(unit->rope.count == 0 && motion_box(&unit->motion).y == STANDING);
    arena_destroy(arena);
}

TEST(a_unit_that_is_hurt_by_its_own_shot_gets_no_retreat)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, -ANGLE_QUARTER, weapon_named("sniper_rifle")};
    arena_run_to_event(arena, EVENT_HURT, 1);
    assert_int_equal(arena->match.phase, PHASE_SETTLE);
    arena_destroy(arena);
}

TEST(the_poison_of_the_turn_before_does_not_end_this_one_but_an_attack_on_its_first_tick_does)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.units = 1;
    Arena *arena = arena_create(rules, 1);
    arena_unit(arena, 0)->is_poisoned = true;
    next_turn(arena);
    arena_run(arena, 5);
    assert_true(arena->counts[EVENT_HURT] == 1 && arena->match.phase == PHASE_PLAY);
    next_turn(arena);
    unit_hurt(arena_unit(arena, 0), 1, 0);
    arena_run(arena, 1);
    assert_int_equal(arena->match.phase, PHASE_SETTLE);
    arena_destroy(arena);
}

TEST(a_skip_has_no_retreat_and_a_tool_keeps_the_turn)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    shoot(arena, 0, "low_gravity", 0);
    arena_run(arena, SECOND);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    shoot(arena, 0, "skip", 0);
    assert_int_equal(arena->match.phase, PHASE_SETTLE);
    next_turn(arena);
    assert_int_equal(arena->match.world.low_gravity_ticks, 0);
    arena_destroy(arena);
}

TEST(low_gravity_lasts_for_the_whole_of_a_long_turn_and_for_30_seconds_of_real_time)
{
    for (ModeKind mode = MODE_TURNS; mode <= MODE_REALTIME; mode++) {
        Rules rules = range_rules();
        rules.mode = mode;
        Arena *arena = range_with(rules, 2);
        shoot(arena, 0, "low_gravity", 0);
        arena_run(arena, 29 * SECOND);
        assert_true(world_gravity(&arena->match.world, &rules.physics) < rules.physics.gravity);
        arena_run(arena, 15 * SECOND);
        assert_int_equal(world_gravity(&arena->match.world, &rules.physics) < rules.physics.gravity,
                         mode != MODE_REALTIME);
        arena_destroy(arena);
    }
}

TEST(setting_off_a_remote_charge_is_the_turns_attack)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    put_shell(arena, "remote_charge", 1500, CHEST)->owner = 2;
    shoot(arena, 0, "remote_charge", 0);
    assert_true(arena->counts[EVENT_EXPLOSION] == 1 && arena->match.phase == PHASE_RETREAT);
    arena_destroy(arena);
}

TEST(when_time_is_up_a_burst_is_finished_and_a_guided_shell_can_still_be_set_off)
{
    for (ModeKind mode = MODE_TURNS; mode <= MODE_SIMULTANEOUS; mode++) {
        for (int is_guided = 0; is_guided <= 1; is_guided++) {
            Rules rules = turn_rules(mode);
            rules.retreat_ticks = 0;
            Arena *arena = arena_create(rules, 2);
            arena->match.phase_ends_tick = arena->match.world.tick + 3;
            shoot(arena, 0, is_guided ? "steered_missile" : "machine_gun", 270);
            arena_run(arena, 2 * SECOND);
            shoot(arena, 0, "steered_missile", 270);
            assert_int_equal(arena->counts[EVENT_FIRED], is_guided ? 1 : 12);
            assert_int_equal(arena->counts[EVENT_EXPLOSION], is_guided);
            arena_destroy(arena);
        }
    }
}

TEST(gear_is_put_away_and_nobody_moves_once_the_turn_is_over)
{
    for (ModeKind mode = MODE_TURNS; mode <= MODE_SIMULTANEOUS; mode++) {
        Arena *arena = arena_create(turn_rules(mode), 2);
        const Motion *motion = &arena_unit(arena, 0)->motion;
        shoot(arena, 0, "jetpack", 0);
        while (arena->match.phase != PHASE_SETTLE)
            arena_run(arena, 1);
        arena_press(arena, 0, BUTTON_LEFT, 20);
        assert_true(motion->mode == MOVE_WALK && motion_box(motion).x == 200);
        arena_destroy(arena);
    }
}

TEST(a_switch_is_announced_skips_the_dead_and_is_paid_for_once_in_either_mode)
{
    for (ModeKind mode = MODE_TURNS; mode <= MODE_SIMULTANEOUS; mode++) {
        Arena *arena = arena_create(turn_rules(mode), 2);
        Sim sim = arena_sim(arena);
        const Unit *first = arena_unit(arena, 0);
        unit_kill(&sim, &sim.world->units[2], CAUSE_WOUNDS);
        arena->inputs.teams[0] = (Input){BUTTON_FIRE | BUTTON_LEFT, .weapon = weapon_named("switch_unit")};
        Event event = await_event(arena, EVENT_TURN, 1);
        assert_true(event.team == 0 && event.amount == 1);
        assert_int_equal(arena_unit(arena, 0)->rank, 2);
        arena_press(arena, 0, 0, SECOND);
        assert_int_equal(motion_box(&first->motion).x, 199);
        next_turn(arena);
        next_turn(arena);
        assert_int_equal(rounds_left(arena, 0, "switch_unit"), RANGE_ROUNDS - 1);
        arena_destroy(arena);
    }
}

TEST(endless_switches_stay_endless)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.ammo[weapon_named("switch_unit")] = ENDLESS_AMMO;
    Arena *arena = arena_create(rules, 2);
    shoot(arena, 0, "switch_unit", 0);
    next_turn(arena);
    assert_int_equal(rounds_left(arena, 0, "switch_unit"), ENDLESS_AMMO);
    arena_destroy(arena);
}

TEST(each_turn_has_a_new_wind_and_forgets_who_hurt_whom)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    World *world = &arena->match.world;
    arena->match.rules.gust = FIXED(0.1);
    for (int turn = 0; turn < 5; turn++) {
        Fixed before = world->gust;
        unit_hurt(&world->units[7], 1, 0);
        next_turn(arena);
        assert_int_not_equal(world->gust, before);
        assert_between(world->gust, -FIXED(0.1), FIXED(0.1));
        assert_int_equal(world->units[7].last_attacker, NONE);
    }
    arena_destroy(arena);
}

TEST(sudden_death_drains_everyone_and_raises_the_water_once_a_turn_to_nobodys_credit)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.sudden_death_round = 1;
    Arena *arena = arena_create(rules, 2);
    Unit *victim = &arena->match.world.units[7];
    for (int turn = 1; turn <= 4; turn++) {
        unit_hurt(victim, 0, 0);
        next_turn(arena);
        int tolls = max_int(turn - 2, 0);
        assert_int_equal(arena->match.world.water_level, ARENA_WATER - tolls * rules.water_rise);
        assert_int_equal(victim->health, 100 - tolls * rules.health_drain);
    }
    assert_int_equal(arena->match.standings[0].damage_dealt, 0);
    arena_destroy(arena);
}

TEST(a_team_that_sudden_death_finishes_loses_before_another_turn_starts)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.sudden_death_round = 0;
    rules.units = 1;
    Arena *arena = arena_create(rules, 2);
    arena_unit(arena, 1)->health = 1;
    arena_run(arena, 8 * SECOND);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 0 && arena->match.turn == 1);
    assert_int_equal(arena->match.active_team, NONE);
    arena_destroy(arena);
}

TEST(the_next_turn_waits_for_those_whom_the_rising_water_drowns)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.sudden_death_round = 0;
    Arena *arena = arena_create(rules, 2);
    arena->match.world.water_level = ARENA_FLOOR;
    fill_rect(arena, (Rect){0, 300, 350, 20}, MATERIAL_LAND);
    arena_place(arena_unit(arena, 0), 200, 280);
    arena_place(&arena->match.world.units[1], 300, 280);
    arena_run_to_event(arena, EVENT_DIED, 7 * SECOND);
    assert_between(arena_run_to_event(arena, EVENT_TURN, SECOND), SECOND / 2.0, SECOND);
    arena_destroy(arena);
}

TEST(the_next_turn_waits_for_a_unit_in_the_air)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    Unit *unit = arena_unit(arena, 1);
    shoot(arena, 0, "skip", 0);
    unit_throw(unit, (Vec){0, FIXED(-7)});
    next_turn(arena);
    assert_int_equal(unit->motion.footing, FOOTING_IDLE);
    arena_destroy(arena);
}

TEST(a_lone_team_plays_on_until_it_is_dead)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.units = 1;
    Arena *arena = arena_create(rules, 1);
    next_turn(arena);
    unit_hurt(arena_unit(arena, 0), 100, NONE);
    arena_run(arena, 2 * SECOND);
    assert_true(arena->match.phase == PHASE_OVER && match_winning_team(&arena->match) == NONE);
    assert_int_equal(match_add_team(&arena->match, &arena->map, 1, &arena->events), NONE);
    arena_destroy(arena);
}

TEST(in_simultaneous_play_each_round_takes_every_teams_next_unit_and_poisons_all)
{
    Arena *arena = arena_create(turn_rules(MODE_SIMULTANEOUS), 2);
    FOR_EACH_UNIT (unit, &arena->match.world)
        unit->is_poisoned = true;
    next_turn(arena);
    for (int team = 0; team < 2; team++)
        assert_true(arena_unit(arena, team)->rank == 1 && arena_unit(arena, team)->health == 92);
    arena_destroy(arena);
}

TEST(a_unit_that_is_ready_can_neither_move_nor_change_its_shot_and_may_then_only_retreat)
{
    Arena *arena = arena_create(turn_rules(MODE_SIMULTANEOUS), 2);
    const Motion *motion = &arena_unit(arena, 0)->motion;
    arena->inputs.teams[0] = (Input){.face = 1, .elevation = DEGREES(60)};
    arena_press(arena, 0, BUTTON_FIRE, 30);
    arena->inputs.teams[0] = (Input){BUTTON_LEFT, -1, .weapon = weapon_named("shotgun")};
    assert_int_equal(await_event(arena, EVENT_FIRED, 5 * SECOND).at.x, 205);
    assert_between(fixed_to_double(arena->match.world.bodies[0].velocity.x), 3.99, 4.01);
    arena_run(arena, SECOND);
    arena_press(arena, 0, BUTTON_FIRE, 1);
    assert_true(motion_box(motion).x < 150 && arena->counts[EVENT_FIRED] == 1);
    arena_destroy(arena);
}

TEST(a_tool_works_at_once_and_a_refused_shot_leaves_its_unit_unready)
{
    Rules rules = turn_rules(MODE_SIMULTANEOUS);
    rules.ammo[weapon_named("shotgun")] = 0;
    Arena *arena = arena_create(rules, 2);
    arena->inputs.teams[0].target = (Point){900, 700};
    shoot(arena, 0, "teleport", 0);
    shoot(arena, 0, "shotgun", 0);
    shoot(arena, 0, "jetpack", 0);
    shoot(arena, 1, "bat", 0);
    assert_true(arena->counts[EVENT_REFUSED] == 2 && arena->counts[EVENT_FIRED] == 1);
    assert_false(arena_unit(arena, 0)->arm.is_cocked);
    arena_destroy(arena);
}

TEST(a_remote_charge_waits_for_the_others_too_but_nobody_waits_for_the_dead)
{
    Arena *arena = arena_create(turn_rules(MODE_SIMULTANEOUS), 3);
    arena->match.rules.retreat_ticks = 0;
    put_shell(arena, "remote_charge", 1800, CHEST)->owner = 0;
    unit_hurt(arena_unit(arena, 2), 100, NONE);
    shoot(arena, 0, "remote_charge", 0);
    assert_int_equal(arena->counts[EVENT_EXPLOSION], 0);
    shoot(arena, 1, "skip", 0);
    assert_int_equal(arena->counts[EVENT_EXPLOSION], 1);
    arena_destroy(arena);
}

TEST(a_shot_that_is_being_charged_when_time_is_up_leaves_with_the_others)
{
    for (int has_company = 0; has_company <= 1; has_company++) {
        Arena *arena = arena_create(turn_rules(MODE_SIMULTANEOUS), 2);
        arena->match.phase_ends_tick = arena->match.world.tick + 30;
        if (has_company)
            shoot(arena, 1, "skip", 0);
        arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, DEGREES(60)};
        while (arena->match.phase == PHASE_PLAY)
            arena_run(arena, 1);
        assert_true(arena_unit(arena, 0)->arm.is_cocked);
        arena_run_to_event(arena, EVENT_FIRED, 1);
        assert_int_equal(arena->counts[EVENT_FIRED], 1 + has_company);
        arena_destroy(arena);
    }
}

TEST(paying_for_a_switch_with_none_left_does_not_make_them_endless)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    shoot(arena, 0, "switch_unit", 0);
    arena->match.world.teams[0].ammo[weapon_named("switch_unit")] = 0;
    next_turn(arena);
    assert_int_equal(rounds_left(arena, 0, "switch_unit"), 0);
    arena_destroy(arena);
}

TEST(the_water_rises_no_higher_than_the_top_of_the_map)
{
    Rules rules = turn_rules(MODE_TURNS);
    rules.sudden_death_round = 0;
    rules.water_rise = 200;
    rules.units = 1;
    Arena *arena = arena_create(rules, 1);
    fill_rect(arena, (Rect){0, 100, 400, 20}, MATERIAL_LAND);
    arena_place(arena_unit(arena, 0), 200, 100 - UNIT_HEIGHT);
    arena->match.world.water_level = 150;
    arena_run_to_event(arena, EVENT_DIED, 7 * SECOND);
    assert_int_equal(arena->match.world.water_level, 0);
    arena_destroy(arena);
}

TEST(a_turn_and_a_switch_are_announced_for_the_team_that_has_them)
{
    Arena *arena = arena_create(turn_rules(MODE_TURNS), 2);
    Event turn = await_event(arena, EVENT_TURN, 30 * SECOND);
    assert_true(turn.team == 1 && turn.amount == 0);
    arena_run(arena, 1);
    arena->inputs.teams[1] = (Input){BUTTON_FIRE, .weapon = weapon_named("switch_unit")};
    Event change = await_event(arena, EVENT_TURN, 1);
    assert_true(change.team == 1 && change.amount == 1);
    arena_destroy(arena);
}

RUN_TESTS(CASE(getting_hurt_ends_the_turn_and_hurting_another_does_not),
          CASE(a_shot_that_decides_the_match_ends_the_turn_before_its_victim_has_landed),
          CASE(the_last_enemy_drowning_ends_the_turn), CASE(a_unit_that_drowns_unhurt_ends_its_turn),
          CASE(a_rope_lets_go_when_the_turn_is_over), CASE(a_unit_that_is_hurt_by_its_own_shot_gets_no_retreat),
          CASE(the_poison_of_the_turn_before_does_not_end_this_one_but_an_attack_on_its_first_tick_does),
          CASE(a_skip_has_no_retreat_and_a_tool_keeps_the_turn),
          CASE(low_gravity_lasts_for_the_whole_of_a_long_turn_and_for_30_seconds_of_real_time),
          CASE(setting_off_a_remote_charge_is_the_turns_attack),
          CASE(when_time_is_up_a_burst_is_finished_and_a_guided_shell_can_still_be_set_off),
          CASE(gear_is_put_away_and_nobody_moves_once_the_turn_is_over),
          CASE(a_switch_is_announced_skips_the_dead_and_is_paid_for_once_in_either_mode),
          CASE(endless_switches_stay_endless), CASE(each_turn_has_a_new_wind_and_forgets_who_hurt_whom),
          CASE(sudden_death_drains_everyone_and_raises_the_water_once_a_turn_to_nobodys_credit),
          CASE(a_team_that_sudden_death_finishes_loses_before_another_turn_starts),
          CASE(the_next_turn_waits_for_those_whom_the_rising_water_drowns),
          CASE(the_next_turn_waits_for_a_unit_in_the_air), CASE(a_lone_team_plays_on_until_it_is_dead),
          CASE(in_simultaneous_play_each_round_takes_every_teams_next_unit_and_poisons_all),
          CASE(a_unit_that_is_ready_can_neither_move_nor_change_its_shot_and_may_then_only_retreat),
          CASE(a_tool_works_at_once_and_a_refused_shot_leaves_its_unit_unready),
          CASE(a_remote_charge_waits_for_the_others_too_but_nobody_waits_for_the_dead),
          CASE(a_shot_that_is_being_charged_when_time_is_up_leaves_with_the_others),
          CASE(paying_for_a_switch_with_none_left_does_not_make_them_endless),
          CASE(the_water_rises_no_higher_than_the_top_of_the_map),
          CASE(a_turn_and_a_switch_are_announced_for_the_team_that_has_them))
