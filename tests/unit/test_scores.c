/* Statistics, and the scores of the modes in which all play at once. */
#include "range.h"
#include "rules/regrowth.h"

TEST(harm_to_enemies_and_harm_to_friends_are_counted_apart)
{
    Arena *arena = range_create(3);
    const Standing *standings = arena->match.standings;
    arena->match.world.teams[2].alliance = 0;
    arena->match.standings[2].score = 3;
    unit_hurt(arena_unit(arena, 1), 100, 0);
    unit_hurt(arena_unit(arena, 2), 100, 0);
    unit_hurt(arena_unit(arena, 0), 7, NONE);
    arena_run(arena, 1);
    assert_true(standings[0].damage_dealt == 100 && standings[0].friendly_damage == 100);
    assert_true(standings[0].kills == 1 && standings[0].hits == 0);
    assert_true(standings[0].deaths == 0 && standings[1].deaths == 1 && standings[2].deaths == 1);
    assert_true(standings[0].score == 1 && standings[2].score == 2);
    arena_destroy(arena);
}

TEST(an_old_wound_earns_no_kill_but_a_drop_into_the_sea_does)
{
    for (int has_rested = 0; has_rested <= 1; has_rested++) {
        Arena *arena = range_create(2);
        arena->match.standings[1].score = 3;
        unit_hurt(arena_unit(arena, 1), 1, 0);
        arena_run(arena, has_rested * SECOND);
        erase_rect(arena, (Rect){280, ARENA_FLOOR, 50, 400});
        arena_run_to_event(arena, EVENT_DIED, 2 * SECOND);
        assert_int_equal(arena->match.standings[0].score, !has_rested);
        assert_int_equal(arena->match.standings[1].score, 3 - has_rested);
        arena_destroy(arena);
    }
}

TEST(an_attack_is_one_hit_however_many_it_hurts_and_the_hardest_is_kept)
{
    Arena *arena = range_create(3);
    const Standing *standing = &arena->match.standings[0];
    arena->match.rules.physics.knock_back = 0;
    static const struct {
        const char *weapon;
        int degrees;
    } shots[] = {{"low_gravity", 0}, {"rail_gun", 270}, {"rail_gun", 0}, {"sniper_rifle", 0}};
    for (int i = 0; i < COUNT_OF(shots); i++) {
        shoot(arena, 0, shots[i].weapon, shots[i].degrees);
        arena_run(arena, 3 * SECOND);
    }
    assert_true(standing->attacks == 3 && standing->hits == 2);
    assert_true(standing->hardest_hit == 70 && standing->friendly_damage == 0);
    arena_destroy(arena);
}

TEST(a_chart_has_a_point_a_second_and_keeps_every_other_one_when_it_is_full)
{
    Arena *arena = arena_create(range_rules(), 2);
    const Chart *chart = &arena->match.standings[1].chart;
    for (int second = 1; second <= 80; second++) {
        assert_int_equal(chart->count, second <= CHART_POINTS ? second : (second + 1) / 2);
        arena->match.rules.score_limit = 0;
        arena->match.standings[1].score = second;
        arena_run(arena, SECOND);
    }
    for (int i = 0; i < chart->count; i++)
        assert_int_equal(chart->values[i], 2 * i);
    assert_int_equal(match_add_team(&arena->match, &arena->map, 2, &arena->events), 2);
    assert_int_equal(arena->match.standings[2].chart.count, chart->count);
    arena_destroy(arena);
}

TEST(in_turns_a_chart_shows_health_and_its_last_point_is_the_end_of_the_match)
{
    Arena *arena = arena_create(rules_default(), 2);
    const Chart *chart = &arena->match.standings[1].chart;
    FOR_EACH_UNIT (unit, &arena->match.world)
        unit_hurt(unit, unit->team * 100, NONE);
    arena_run(arena, 5 * SECOND);
    assert_true(chart->count == 2 && chart->values[0] == 400 && chart->values[1] == 0);
    arena_destroy(arena);
}

TEST(allies_add_their_scores_and_a_shared_lead_is_a_draw)
{
    static const struct {
        int scores[4], winner;
    } cases[] = {{{2, 3, 2, 1}, 0}, {{1, 3, 1, 2}, 1}, {{2, 3, 1, 1}, NONE}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = range_create(4);
        arena->match.world.teams[2].alliance = 0;
        for (int team = 0; team < 4; team++)
            arena->match.standings[team].score = cases[i].scores[team];
        arena->match.phase_ends_tick = arena->match.world.tick;
        arena_run(arena, 1);
        assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == cases[i].winner);
        assert_int_equal(match_allowed_buttons(&arena->match, 0), 0);
        arena_destroy(arena);
    }
}

TEST(in_the_countdown_all_may_move_but_not_fire_and_in_practice_only_the_first_team_plays)
{
    for (int practice = 0; practice <= 1; practice++) {
        Rules rules = range_rules();
        rules.practice = practice;
        Arena *arena = arena_create(rules, 2);
        assert_int_equal(match_allowed_buttons(&arena->match, 0), BUTTONS_MOVE);
        arena_run(arena, 3 * SECOND);
        assert_int_equal(match_allowed_buttons(&arena->match, 0), BUTTONS_ALL);
        assert_int_equal(match_allowed_buttons(&arena->match, 1), practice ? 0 : BUTTONS_ALL);
        arena_destroy(arena);
    }
}

TEST(real_time_brings_poison_every_4_seconds_a_crate_every_5_and_a_new_wind_every_20)
{
    Arena *arena = range_create(2);
    Unit *unit = arena_unit(arena, 0);
    arena->match.rules.crate_percent = 100;
    arena->match.rules.gust = FIXED(0.1);
    unit->is_poisoned = true;
    int winds = 0;
    for (int tick = 0; tick < 40 * SECOND; tick++) {
        Fixed before = arena->match.world.gust;
        arena_run(arena, 1);
        winds += arena->match.world.gust != before;
    }
    assert_true(unit->health == 20 && arena_unit(arena, 1)->health == 100);
    assert_true(live_bodies(&arena->match.world) == 8 && arena->counts[EVENT_TELEPORT] == 8);
    assert_int_equal(winds, 2);
    arena_destroy(arena);
}

TEST(a_latecomer_to_real_time_has_full_health_and_the_seventeenth_has_no_place)
{
    Arena *arena = range_create(MAX_TEAMS - 1);
    FOR_EACH_UNIT (unit, &arena->match.world)
        unit->health = 10;
    int team = match_add_team(&arena->match, &arena->map, MAX_TEAMS - 1, &arena->events);
    assert_int_equal(match_team_health(&arena->match, team), 100);
    assert_int_equal(match_add_team(&arena->match, &arena->map, 0, &arena->events), NONE);
    arena_destroy(arena);
}

TEST(craters_stay_unless_the_rules_say_otherwise)
{
    Arena *arena = range_create(1);
    int64_t whole = land_pixels(arena->map.terrain);
    put_shell(arena, "rocket", 900, CHEST);
    arena_run(arena, 5 * SECOND);
    assert_true(land_pixels(arena->map.terrain) < whole);
    arena_destroy(arena);
}

TEST(a_crater_grows_back_on_time_and_lifts_the_shell_that_lies_in_it)
{
    Rules rules = range_rules();
    rules.regrow_ticks = SECOND;
    Arena *arena = range_with(rules, 1);
    put_shell(arena, "fragment", 900, CHEST);
    arena_run_to_event(arena, EVENT_STAMP, SECOND);
    put_shell(arena, "mine", 900, CHEST);
    assert_int_equal(arena_run_to_event(arena, EVENT_STAMP, 2 * SECOND), SECOND);
    assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
    arena_run(arena, 3 * SECOND);
    assert_int_equal(arena->counts[EVENT_STAMP], 2);
    arena_destroy(arena);
}

/* From the start at x = 100: checkpoints at 300 and 500, and the goal at 900. */
static Arena *start_race(int teams)
{
    Rules rules = preset("race");
    Map map = flat_map();
    Error error;
    rules.physics.respawn_ticks = SECOND;
    assert_ok(layout_add_spawn(&map.layout, (Point){100, 300}, &error));
    for (int i = 0; i < 3; i++)
        assert_ok(layout_add_zone(&map.layout,
                                  (Zone){i < 2 ? ZONE_CHECKPOINT : ZONE_GOAL, {i < 2 ? 300 + 200 * i : 900, 0, 4, 600}},
                                  &error));
    Arena *arena = arena_on(map, &rules, teams, 1);
    arena_run(arena, 3 * SECOND);
    return arena;
}

static void visit(Arena *arena, int team, int x)
{
    arena_place(arena_unit(arena, team), x, 300);
    arena_run(arena, 3);
}

TEST(a_checkpoint_scores_once_but_is_home_again_each_time_that_it_is_come_back_to)
{
    Arena *arena = start_race(1);
    const int visits[] = {300, 500, 300};
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, zone_one_way((Rect){700, 0, 4, 600}, 0, ANGLE_TURN), &error));
    visit(arena, 0, 700);
    for (int i = 0; i < COUNT_OF(visits); i++) {
        visit(arena, 0, visits[i]);
        assert_int_equal(arena->counts[EVENT_PROGRESS], i + 1);
    }
    assert_int_equal(arena->match.standings[0].score, 2);
    assert_int_equal(arena_unit(arena, 0)->home.x, 297);
    assert_int_equal(live_bodies(&arena->match.world), 0);
    arena_destroy(arena);
}

TEST(a_racer_who_crashes_on_the_goal_has_not_finished_and_comes_back_waiting_to_fly)
{
    Arena *arena = start_race(1);
    Unit *racer = arena_unit(arena, 0);
    arena_place(racer, 898, STANDING);
    arena_press(arena, 0, BUTTON_DOWN, 1);
    arena_run(arena, 2 * SECOND);
    assert_true(racer->deaths == 1 && arena->match.standings[0].finish_tick == 0);
    assert_true(racer->motion.mode == MOVE_THRUST && motion_centre(&racer->motion).y == 300);
    arena_destroy(arena);
}

TEST(nobody_is_too_fast_for_the_goal_which_stops_them_and_starts_the_last_seconds)
{
    Arena *arena = start_race(2);
    Unit *racer = arena_unit(arena, 1);
    arena_place(racer, 880, 300);
    unit_throw(racer, (Vec){FIXED(60), 0});
    assert_int_equal(await_event(arena, EVENT_PROGRESS, 1).amount, 1);
    int x = motion_box(&racer->motion).x;
    arena_press(arena, 1, BUTTON_RIGHT, arena->match.rules.finish_ticks - 2);
    assert_true(arena->match.phase == PHASE_PLAY && motion_box(&racer->motion).x == x);
    assert_true(vec_is_zero(racer->motion.velocity) && racer->deaths == 0);
    arena_run(arena, 1);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 1);
    arena_destroy(arena);
}

TEST(a_race_needs_both_a_start_and_a_goal)
{
    static Match match;
    Rules rules = preset("race");
    Lineup lineup = lineup_of_rivals(1);
    Error error;
    for (int has_goal = 0; has_goal <= 1; has_goal++) {
        Map map = flat_map();
        map.layout.spawn_count = !has_goal;
        assert_ok(layout_add_zone(&map.layout, (Zone){has_goal ? ZONE_GOAL : ZONE_CHECKPOINT, {9, 9, 9, 9}}, &error));
        assert_fails_with(match_start(&match, &map, &rules, &lineup, 1, &error), "a start and a goal");
        map_destroy(&map);
    }
}

TEST(a_checkpoint_is_not_announced_as_the_finish)
{
    Arena *arena = start_race(1);
    arena_place(arena_unit(arena, 0), 300, 300);
    assert_int_equal(await_event(arena, EVENT_PROGRESS, 1).amount, 0);
    arena_destroy(arena);
}

TEST(a_late_finish_does_not_put_off_the_time_limit)
{
    Arena *arena = start_race(2);
    arena->match.phase_ends_tick = arena->match.world.tick + SECOND;
    visit(arena, 1, 900);
    arena_run(arena, SECOND);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 1);
    arena_destroy(arena);
}

TEST(neither_a_kill_nor_a_checkpoint_scores_in_the_countdown)
{
    Arena *arena = arena_create(range_rules(), 2);
    unit_hurt(arena_unit(arena, 1), 100, 0);
    arena_run_to_event(arena, EVENT_DIED, SECOND);
    assert_int_equal(arena->match.standings[0].score, 0);
    arena_destroy(arena);

    arena = start_race(1);
    match_begin_countdown(&arena->match, NULL);
    visit(arena, 0, 300);
    assert_int_equal(arena->match.standings[0].score, 0);
    arena_destroy(arena);
}

TEST(a_score_stops_at_the_most_that_can_be_sent_and_saved)
{
    Arena *arena = range_create(2);
    arena->match.rules.score_limit = 0;
    arena->match.standings[0].score = INT16_MAX;
    unit_hurt(arena_unit(arena, 1), 100, 0);
    arena_run_to_event(arena, EVENT_DIED, SECOND);
    assert_int_equal(arena->match.standings[0].score, INT16_MAX);
    arena_destroy(arena);
}

TEST(what_is_built_is_not_taken_for_a_crater)
{
    Rules rules = range_rules();
    rules.regrow_ticks = SECOND;
    Arena *arena = range_with(rules, 1);
    arena->inputs.teams[0].target = (Point){300, 500};
    shoot(arena, 0, "girder", 0);
    arena_run(arena, 2 * SECOND);
    assert_int_equal(arena->counts[EVENT_STAMP], 1);
    arena_destroy(arena);
}

TEST(each_of_many_checkpoints_scores_once_and_is_announced_for_the_racer_who_touched_it)
{
    enum {
        CHECKPOINTS = 18
    };
    Arena *arena = start_race(2);
    Error error;
    for (int i = 0; i < CHECKPOINTS; i++)
        assert_ok(layout_add_zone(&arena->map.layout, (Zone){ZONE_CHECKPOINT, {1000 + 50 * i, 0, 4, 600}}, &error));
    for (int i = 0; i < 2 * CHECKPOINTS; i++) {
        arena_place(arena_unit(arena, 1), 1000 + 50 * (i % CHECKPOINTS), 300);
        assert_int_equal(await_event(arena, EVENT_PROGRESS, 1).unit, 1);
    }
    assert_int_equal(arena->match.standings[1].score, CHECKPOINTS);
    arena_destroy(arena);
}

TEST(a_crater_waits_for_a_unit_within_8_pixels_of_it)
{
    for (int gap = 8; gap <= 9; gap++) {
        Rules rules = range_rules();
        rules.regrow_ticks = SECOND;
        Arena *arena = range_with(rules, 1);
        Sim sim = arena_sim(arena);
        int first_event = arena->events.count;
        erase_rect(arena, (Rect){190, ARENA_FLOOR - 1 + gap, 30, 10});
        regrowth_step(&arena->match, &sim, first_event);
        arena_run(arena, 2 * SECOND);
        assert_int_equal(arena->counts[EVENT_STAMP], gap > 8);
        arena_destroy(arena);
    }
}

RUN_TESTS(CASE(harm_to_enemies_and_harm_to_friends_are_counted_apart),
          CASE(an_old_wound_earns_no_kill_but_a_drop_into_the_sea_does),
          CASE(an_attack_is_one_hit_however_many_it_hurts_and_the_hardest_is_kept),
          CASE(a_chart_has_a_point_a_second_and_keeps_every_other_one_when_it_is_full),
          CASE(in_turns_a_chart_shows_health_and_its_last_point_is_the_end_of_the_match),
          CASE(allies_add_their_scores_and_a_shared_lead_is_a_draw),
          CASE(in_the_countdown_all_may_move_but_not_fire_and_in_practice_only_the_first_team_plays),
          CASE(real_time_brings_poison_every_4_seconds_a_crate_every_5_and_a_new_wind_every_20),
          CASE(a_latecomer_to_real_time_has_full_health_and_the_seventeenth_has_no_place),
          CASE(craters_stay_unless_the_rules_say_otherwise),
          CASE(a_crater_grows_back_on_time_and_lifts_the_shell_that_lies_in_it),
          CASE(a_checkpoint_scores_once_but_is_home_again_each_time_that_it_is_come_back_to),
          CASE(a_racer_who_crashes_on_the_goal_has_not_finished_and_comes_back_waiting_to_fly),
          CASE(nobody_is_too_fast_for_the_goal_which_stops_them_and_starts_the_last_seconds),
          CASE(a_race_needs_both_a_start_and_a_goal), CASE(a_checkpoint_is_not_announced_as_the_finish),
          CASE(a_late_finish_does_not_put_off_the_time_limit),
          CASE(neither_a_kill_nor_a_checkpoint_scores_in_the_countdown),
          CASE(a_score_stops_at_the_most_that_can_be_sent_and_saved), CASE(what_is_built_is_not_taken_for_a_crater),
          CASE(each_of_many_checkpoints_scores_once_and_is_announced_for_the_racer_who_touched_it),
          CASE(a_crater_waits_for_a_unit_within_8_pixels_of_it))
