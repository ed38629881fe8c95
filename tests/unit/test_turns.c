/* Whose turn it is, and what can be done in it. */
#include "sim/body.h"
#include "sim/box.h"
#include "sim/unit.h"
#include "support/arena.h"
#include "terrain/generator.h"
#include "terrain/probe.h"

enum {
    SECOND = TICKS_PER_SECOND
};

static void kill_team(Arena *arena, int team)
{
    FOR_EACH_UNIT (unit, &arena->match.world)
        if (unit->team == team)
            unit_hurt(unit, MAX_HEALTH, NONE);
}

static void throw_far(Arena *arena, int team)
{
    arena->inputs.teams[team] = (Input){.face = 1, .elevation = DEGREES(45)};
    arena_press(arena, team, BUTTON_FIRE, 52);
}

TEST(turns_go_round_the_teams_and_each_team_round_its_units)
{
    Arena *arena = arena_create(rules_default(), 3);
    for (int turn = 0; turn < 15; turn++) {
        assert_int_equal(arena->match.active_team, turn % 3);
        assert_int_equal(arena_unit(arena, turn % 3)->rank, turn / 3 % 4);
        assert_between(arena_run_to_event(arena, EVENT_TURN, 47 * SECOND), 45 * SECOND - 1, 46 * SECOND);
    }
    arena_destroy(arena);
}

TEST(only_the_team_whose_turn_it_is_can_act)
{
    Arena *arena = arena_create(rules_default(), 2);
    Vec before = arena_unit(arena, 1)->motion.position;
    arena_press(arena, 1, BUTTON_RIGHT | BUTTON_JUMP | BUTTON_FIRE, 100);
    assert_memory_equal(&arena_unit(arena, 1)->motion.position, &before, sizeof before);
    assert_int_equal(arena->counts[EVENT_FIRED], 0);
    arena_destroy(arena);
}

TEST(an_attack_leaves_three_seconds_to_move_but_not_to_fire)
{
    Arena *arena = arena_create(rules_default(), 2);
    Unit *unit = arena_unit(arena, 0);
    throw_far(arena, 0);
    assert_int_equal(arena->match.phase, PHASE_RETREAT);
    arena->inputs.teams[0].face = 0;
    arena_press(arena, 0, BUTTON_LEFT | BUTTON_FIRE, 3 * SECOND + 10);
    assert_between(200 - motion_box(&unit->motion).x, 176, 180);
    assert_int_equal(arena->counts[EVENT_FIRED], 1);
    arena_destroy(arena);
}

TEST(the_next_turn_starts_within_a_second_of_the_world_coming_to_rest)
{
    Arena *arena = arena_create(rules_default(), 2);
    arena->inputs.teams[0] =
        (Input){.face = 1, .elevation = DEGREES(60), .weapon = weapon_named("grenade"), .fuse_seconds = 5};
    arena_press(arena, 0, BUTTON_FIRE, 60);
    assert_between(arena_run_to_event(arena, EVENT_EXPLOSION, 6 * SECOND), 5 * SECOND - 2, 5 * SECOND);
    assert_int_equal(arena->counts[EVENT_HURT], 0);
    assert_between(arena_run_to_event(arena, EVENT_TURN, 2 * SECOND), 1, SECOND);
    arena_destroy(arena);
}

TEST(something_that_never_rests_holds_the_turn_up_for_15_seconds_once)
{
    Arena *arena = arena_create(rules_default(), 2);
    Sim sim = arena_sim(arena);
    Body *ball = body_add(&sim, NO_SHELL, NONE, vec_from_point((Point){1800, 300}), (Vec){0});
    ball->radius = 4;
    arena->match.phase_ends_tick = arena->match.world.tick;
    int ticks = 0;
    for (; arena->counts[EVENT_TURN] == 0; ticks++) {
        ball->position.y = fixed_from_int(300);
        ball->velocity = (Vec){0};
        arena_run(arena, 1);
    }
    assert_between(ticks, 15 * SECOND, 15 * SECOND + 2);
    arena_run(arena, 10 * SECOND);
    assert_int_equal(arena->counts[EVENT_TURN], 1);
    assert_int_equal(arena->match.active_team, 1);
    arena_destroy(arena);
}

TEST(a_unit_that_drowns_or_dies_while_charging_fires_nothing_and_the_turn_passes)
{
    for (int drowns = 0; drowns <= 1; drowns++) {
        Arena *arena = arena_create(rules_default(), 2);
        Unit *unit = arena_unit(arena, 0);
        arena->inputs.teams[0].buttons = BUTTON_FIRE;
        arena_run(arena, 10);
        if (drowns)
            arena_place(unit, -100, ARENA_WATER - 30);
        else
            unit_hurt(unit, 100, NONE);
        arena_run_to_event(arena, EVENT_TURN, 2 * SECOND);
        assert_true(unit->is_gone);
        assert_int_equal(arena->counts[EVENT_FIRED], 0);
        assert_int_equal(arena->match.active_team, 1);
        arena_destroy(arena);
    }
}

TEST(when_time_runs_out_a_charging_shot_leaves_at_the_power_reached)
{
    Arena *arena = arena_create(rules_default(), 2);
    arena->match.phase_ends_tick = arena->match.world.tick + 30;
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, DEGREES(90)};
    assert_int_equal(arena_run_to_event(arena, EVENT_FIRED, SECOND), 31);
    assert_between(-fixed_to_double(arena->match.world.bodies[0].velocity.y) + 0.2, 20.0 * 30 / 75 - 0.01,
                   20.0 * 30 / 75 + 0.01);
    arena_destroy(arena);
}

TEST(a_cancelled_charge_and_a_button_held_from_before_the_turn_fire_nothing)
{
    Arena *arena = arena_create(rules_default(), 2);
    arena->inputs.teams[0].buttons = BUTTON_FIRE;
    arena_run(arena, 20);
    arena_press(arena, 0, BUTTON_CANCEL, 1);
    arena->inputs.teams[1].buttons = BUTTON_FIRE;
    arena_run_to_event(arena, EVENT_TURN, 47 * SECOND);
    arena_run(arena, 3 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 0);
    arena_destroy(arena);
}

TEST(a_shotgun_gives_two_shots_for_one_turn)
{
    Arena *arena = arena_create(rules_default(), 2);
    arena->inputs.teams[0] = (Input){.face = 1, .weapon = weapon_named("shotgun")};
    arena_press(arena, 0, BUTTON_FIRE, 1);
    assert_int_equal(arena->match.world.units[1].health, 75);
    arena->inputs.teams[0].weapon = weapon_named("rocket"); /* too late to change */
    arena_run(arena, SECOND);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    arena_press(arena, 0, BUTTON_FIRE, 1);
    assert_int_equal(arena->match.world.units[1].health, 50);
    assert_int_equal(arena->match.phase, PHASE_RETREAT);
    const Standing *standing = &arena->match.standings[0];
    assert_true(standing->attacks == 1 && standing->hits == 1 && standing->damage_dealt == 50);
    arena_destroy(arena);
}

TEST(a_weapon_with_no_ammunition_is_refused)
{
    Rules rules = rules_default();
    rules.ammo[weapon_named("rocket")] = 0;
    Arena *arena = arena_create(rules, 2);
    throw_far(arena, 0);
    assert_true(arena->counts[EVENT_REFUSED] == 1 && arena->counts[EVENT_FIRED] == 0);
    arena_destroy(arena);
}

TEST(a_dead_team_gets_no_turn_and_the_last_one_standing_wins)
{
    Arena *arena = arena_create(rules_default(), 3);
    kill_team(arena, 1);
    arena_run_to_event(arena, EVENT_TURN, 47 * SECOND);
    assert_int_equal(arena->match.active_team, 2);
    kill_team(arena, 0);
    arena_run(arena, 2 * SECOND);
    assert_int_equal(arena->match.phase, PHASE_OVER);
    assert_int_equal(match_winning_team(&arena->match), 2);
    arena_destroy(arena);
}

TEST(allies_win_together)
{
    Arena *arena = arena_create(rules_default(), 3);
    arena->match.world.teams[2].alliance = 0;
    kill_team(arena, 1);
    arena_run(arena, 2 * SECOND);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 0);
    arena_destroy(arena);
}

TEST(the_last_teams_dying_together_is_a_draw)
{
    Arena *arena = arena_create(rules_default(), 2);
    kill_team(arena, 0);
    kill_team(arena, 1);
    arena_run(arena, 2 * SECOND);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == NONE);
    arena_destroy(arena);
}

TEST(a_match_in_which_nobody_acts_ends_when_the_water_has_covered_the_land)
{
    Rules rules = rules_default();
    rules.turn_ticks = SECOND;
    rules.health_drain = 1;
    Arena *arena = arena_create(rules, 2);
    while (arena->match.phase != PHASE_OVER) {
        assert_true(arena->match.round > 15 || arena->match.world.water_level == ARENA_WATER);
        assert_between(arena->match.world.tick, 0, 200 * SECOND);
        arena_run(arena, 1);
    }
    assert_between(arena->match.world.water_level, 0, ARENA_FLOOR);
    arena_destroy(arena);
}

static void assert_well_placed(Arena *arena)
{
    const World *world = &arena->match.world;
    assert_nothing_is_buried(world, arena->map.terrain);
    FOR_EACH_UNIT (unit, world) {
        Rect box = motion_box(&unit->motion);
        assert_true(box_is_supported(arena->map.terrain, (Point){box.x, box.y}));
        assert_true(box.y + box.height < world->water_level);
        FOR_EACH_UNIT (other, world)
            assert_true(other == unit || !rect_overlaps(box, motion_box(&other->motion)));
    }
    arena_run(arena, 5 * SECOND);
    assert_int_equal(arena->counts[EVENT_HURT] + arena->counts[EVENT_DIED] + arena->counts[EVENT_EXPLOSION], 0);
}

TEST(units_start_on_dry_ground_and_clear_of_each_other_on_every_generator)
{
    Rules rules = preset("turns");
    for (const Generator *generator = GENERATORS; generator->name; generator++) {
        for (uint64_t seed = 0; seed < 24 && !generator->is_for_race; seed++) {
            rules.units = seed % 8 ? 4 : MAX_TEAM_UNITS;
            Arena *arena = arena_on(generator_run(generator, seed, seed % 3 ? 2048 : 1024, seed % 3 ? 1024 : 512),
                                    &rules, seed % 8 ? 2 : MAX_TEAMS, seed);
            assert_well_placed(arena);
            arena_destroy(arena);
        }
    }
}

TEST(where_a_map_has_no_room_it_is_made_or_the_map_is_refused)
{
    Rules rules = preset("turns");
    for (int material = NONE; material <= MATERIAL_ROCK; material++) {
        Map map = {terrain_create(800, 600), {.water_level = 560}};
        Stamp all = stamp_fill(shape_rect(terrain_bounds(map.terrain)), (Material)max_int(material, 0));
        if (material != NONE)
            stamp_apply(map.terrain, &all);
        if (material != MATERIAL_ROCK) {
            Arena *arena = arena_on(map, &rules, 2, 1);
            assert_well_placed(arena);
            arena_destroy(arena);
            continue;
        }
        static Match match;
        Lineup lineup = lineup_of_rivals(2);
        Error error;
        assert_fails_with(match_start(&match, &map, &rules, &lineup, 1, &error), "room for only 0 of the 8 units");
        map_destroy(&map);
    }
}

TEST(a_team_that_joins_late_gets_turns_and_no_more_health_than_the_others)
{
    Arena *arena = arena_create(rules_default(), 2);
    FOR_EACH_UNIT (unit, &arena->match.world)
        unit->health = 30;
    assert_int_equal(match_add_team(&arena->match, &arena->map, 2, &arena->events), 2);
    assert_int_equal(match_team_health(&arena->match, 2), 120);
    arena_run_to_event(arena, EVENT_TURN, 47 * SECOND);
    arena_run_to_event(arena, EVENT_TURN, 47 * SECOND);
    assert_int_equal(arena->match.active_team, 2);
    arena_destroy(arena);
}

TEST(a_latecomer_gets_the_mean_health_of_the_teams_still_standing_from_1_up_to_that_of_the_start)
{
    static const struct {
        int leaders[2], others[2]; /* the health of each team's first unit, and of its other three */
        int expected;
    } cases[] = {
        {{60, 20}, {60, 20}, 40}, {{60, 0}, {60, 0}, 60}, {{150, 150}, {150, 150}, 100},
        {{1, 1}, {0, 0}, 1},      {{0, 0}, {0, 0}, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = arena_create(rules_default(), 2);
        FOR_EACH_UNIT (unit, &arena->match.world)
            unit->health = (unit->rank ? cases[i].others : cases[i].leaders)[unit->team];
        assert_int_equal(match_add_team(&arena->match, &arena->map, 2, &arena->events), 2);
        assert_int_equal(match_team_health(&arena->match, 2), 4 * cases[i].expected);
        arena_destroy(arena);
    }
}

RUN_TESTS(CASE(turns_go_round_the_teams_and_each_team_round_its_units), CASE(only_the_team_whose_turn_it_is_can_act),
          CASE(an_attack_leaves_three_seconds_to_move_but_not_to_fire),
          CASE(the_next_turn_starts_within_a_second_of_the_world_coming_to_rest),
          CASE(something_that_never_rests_holds_the_turn_up_for_15_seconds_once),
          CASE(a_unit_that_drowns_or_dies_while_charging_fires_nothing_and_the_turn_passes),
          CASE(when_time_runs_out_a_charging_shot_leaves_at_the_power_reached),
          CASE(a_cancelled_charge_and_a_button_held_from_before_the_turn_fire_nothing),
          CASE(a_shotgun_gives_two_shots_for_one_turn), CASE(a_weapon_with_no_ammunition_is_refused),
          CASE(a_dead_team_gets_no_turn_and_the_last_one_standing_wins), CASE(allies_win_together),
          CASE(the_last_teams_dying_together_is_a_draw),
          CASE(a_match_in_which_nobody_acts_ends_when_the_water_has_covered_the_land),
          CASE(units_start_on_dry_ground_and_clear_of_each_other_on_every_generator),
          CASE(where_a_map_has_no_room_it_is_made_or_the_map_is_refused),
          CASE(a_team_that_joins_late_gets_turns_and_no_more_health_than_the_others),
          CASE(a_latecomer_gets_the_mean_health_of_the_teams_still_standing_from_1_up_to_that_of_the_start))
