/* Real-time battles and races. */
#include "base/text.h"
#include "files/grid_map.h"
#include "files/map_file.h"
#include "lab/bot_match.h"
#include "rules/regrowth.h"
#include "sim/box.h"
#include "sim/unit.h"
#include "support/arena.h"
#include "terrain/probe.h"

enum {
    SECOND = TICKS_PER_SECOND
};

static Arena *start_realtime(Rules rules)
{
    Arena *arena = arena_create(rules, 2);
    arena_run(arena, 3 * SECOND);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    return arena;
}

TEST(all_move_at_once_and_a_weapon_must_reload)
{
    Arena *arena = start_realtime(preset("realtime"));
    arena->inputs.teams[1].buttons = BUTTON_RIGHT;
    arena->inputs.teams[0] = (Input){.face = -1, .elevation = DEGREES(30)};
    for (int i = 0; i < 25; i++)
        arena_press(arena, 0, BUTTON_FIRE, 11);
    assert_between(arena->counts[EVENT_FIRED], 1, 6.0 * SECOND / WEAPONS[0].reload_ticks + 1);
    assert_between(arena->counts[EVENT_FIRED], 2, 100);
    assert_between(motion_box(&arena_unit(arena, 1)->motion).x, 700, 1000);
    arena_destroy(arena);
}

TEST(a_kill_scores_the_victim_comes_back_and_the_limit_ends_the_match)
{
    Rules rules = preset("realtime");
    rules.score_limit = 2;
    Arena *arena = start_realtime(rules);
    Unit *victim = arena_unit(arena, 1);
    unit_hurt(victim, 100, 0);
    arena_run(arena, SECOND);
    assert_true(victim->is_gone);
    assert_int_equal(arena->match.standings[0].score, 1);
    arena_run(arena, SECOND + 2);
    assert_int_equal(victim->health, 100);

    unit_hurt(arena_unit(arena, 0), 100, 0);
    arena_run(arena, 3 * SECOND);
    assert_int_equal(arena->match.standings[0].score, 0);
    for (int i = 0; i < 2; i++) {
        unit_hurt(victim, 100, 0);
        arena_run(arena, 3 * SECOND);
    }
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 0);
    arena_destroy(arena);
}

TEST(equal_scores_when_time_is_up_are_a_draw)
{
    Arena *arena = start_realtime(preset("realtime"));
    arena_run(arena, 600 * SECOND - 10);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    arena_run(arena, 20);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == NONE);
    arena_destroy(arena);
}

TEST(with_no_land_left_a_respawn_makes_a_platform)
{
    Rules rules = preset("realtime");
    rules.regrow_ticks = 0;
    Arena *arena = start_realtime(rules);
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp_erase(shape_rect(terrain_bounds(arena->map.terrain))));
    arena_run(arena, 8 * SECOND);
    FOR_EACH_UNIT (unit, sim.world) {
        assert_true(unit->deaths == 1 && unit_is_alive(unit));
        assert_true(box_is_supported(arena->map.terrain, vec_round(unit->motion.position)));
    }
    arena_destroy(arena);
}

TEST(a_crater_grows_back_but_not_over_someone_in_it)
{
    Arena *arena = start_realtime(preset("realtime"));
    int64_t whole = land_pixels(arena->map.terrain);
    arena->inputs.teams[0] = (Input){.face = 1, .elevation = -ANGLE_QUARTER, .weapon = weapon_named("shotgun")};
    arena_press(arena, 0, BUTTON_FIRE, 1);
    arena_run(arena, 30 * SECOND);
    assert_true(land_pixels(arena->map.terrain) < whole);
    arena_place(arena_unit(arena, 0), 1000, ARENA_FLOOR - UNIT_HEIGHT);
    arena_run(arena, 11 * SECOND);
    assert_int_equal(land_pixels(arena->map.terrain), whole);
    arena_destroy(arena);
}

/* The target has just dropped out of the line of fire, `ticks_ago`. */
static int damage_to_dodger(int ticks_ago, int view_lag_ticks)
{
    Rules rules = preset("realtime");
    rules.physics.damage = FIXED_ONE;
    Arena *arena = start_realtime(rules);
    Unit *target = arena_unit(arena, 1);
    arena_place(target, 900, 200);
    arena_run(arena, ticks_ago - 1);
    arena->inputs.teams[0] = (Input){.face = 1, .weapon = weapon_named("shotgun"), .view_lag_ticks = view_lag_ticks};
    arena_press(arena, 0, BUTTON_FIRE, 1);
    int damage = 100 - target->health;
    arena_destroy(arena);
    return damage;
}

TEST(a_gun_hits_what_the_shooter_saw_up_to_200_ms_back)
{
    assert_int_equal(damage_to_dodger(5, 0), 0);
    assert_int_equal(damage_to_dodger(5, 4), 0);
    assert_int_equal(damage_to_dodger(5, 5), 25);
    assert_int_equal(damage_to_dodger(10, MAX_REWIND_TICKS), 25);
    assert_int_equal(damage_to_dodger(11, MAX_REWIND_TICKS), 0);
}

static Arena *start_race(void)
{
    Map map;
    Error error;
    assert_ok(grid_map_parse("race", "##############\n#.....C....G.#\n#.S...C....G.#\n#.....C....G.#\n##############\n",
                             &map, &error));
    Rules rules = preset("race");
    rules.physics.thrust_gravity = 0;
    return arena_on(map, &rules, 2, 1);
}

TEST(racers_wait_for_the_countdown_and_a_wall_sends_them_back_to_their_checkpoint)
{
    Arena *arena = start_race();
    Unit *racer = arena_unit(arena, 0);
    arena->inputs.teams[0].buttons = BUTTON_RIGHT;
    arena_run(arena, 3 * SECOND);
    assert_int_equal(motion_centre(&racer->motion).x, 80);

    arena_run_to_event(arena, EVENT_PROGRESS, 2 * SECOND);
    arena->inputs.teams[0].buttons = BUTTON_UP;
    arena_run_to_event(arena, EVENT_DIED, SECOND);
    arena_press(arena, 0, 0, SECOND);
    assert_true(point_equals(motion_centre(&racer->motion), (Point){208, 80}));
    assert_int_equal(arena->match.standings[0].score, 1);
    arena_destroy(arena);
}

TEST(the_first_to_the_goal_wins_and_the_others_get_time_to_finish)
{
    Arena *arena = start_race();
    arena->inputs.teams[1].buttons = BUTTON_RIGHT;
    arena_run(arena, 6 * SECOND);
    assert_between(arena->match.standings[1].finish_tick, SECOND, 2 * SECOND);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    arena_press(arena, 0, BUTTON_RIGHT, 2 * SECOND);
    assert_true(arena->match.phase == PHASE_OVER && arena->match.winner == 1);
    assert_true(arena->match.standings[0].finish_tick > arena->match.standings[1].finish_tick);
    assert_int_equal(arena->counts[EVENT_DIED], 0);
    arena_destroy(arena);
}

static void assert_a_bot_finishes(const char *map, uint64_t seed)
{
    GameWish wish = {"race"};
    GamePlan plan;
    Error error;
    text_copy(wish.map, sizeof wish.map, map);
    assert_ok(game_plan_load(&plan, &wish, &error));
    BotMatch *game = bot_match_create(&plan, seed, (BotLevel[]){BOT_HARD}, 1, &error);
    assert_ok(game);
    while (bot_match_step(game)) {
    }
    if (!game->match.standings[0].finish_tick)
        fail_msg("no bot finished %s", map);
    bot_match_destroy(game);
}

TEST(every_course_can_be_finished_and_between_them_they_use_every_gate_and_light)
{
    char name[MAX_BUILTIN_NAME];
    int kinds = 0;
    int lights = 0;
    int courses = 0;
    for (; course_name(courses, name); courses++) {
        Map map;
        Error error;
        assert_ok(map_from_builtin(name, 0, &map, &error));
        for (int i = 0; i < map.layout.zone_count; i++)
            kinds |= 1 << map.layout.zones[i].kind;
        lights |= 1 << map.layout.darkness;
        map_destroy(&map);
        assert_a_bot_finishes(name, 1);
    }
    assert_between(courses, 6, 99);
    assert_int_equal(kinds, (1 << ZONE_KIND_COUNT) - 1);
    assert_int_equal(lights, (1 << DARKNESS_COUNT) - 1);
    for (uint64_t seed = 0; seed < 12; seed++)
        assert_a_bot_finishes(seed % 4 ? "maze" : "maze:4096x2048", seed);
}

TEST(past_256_waiting_craters_the_oldest_grows_back_at_once)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Sim sim = arena_sim(arena);
    for (int i = 0; i <= MAX_CRATERS; i++) {
        assert_int_equal(probe_pixel(arena->map.terrain, (Point){10, 700}), i == 0);
        arena->events.count = 0;
        sim_stamp(&sim, stamp_erase(shape_circle((Point){10 + 7 * i, 700}, 2)));
        regrowth_step(&arena->match, &sim, 0);
    }
    assert_true(probe_pixel(arena->map.terrain, (Point){10, 700}));
    assert_false(probe_pixel(arena->map.terrain, (Point){17, 700}));
    arena_destroy(arena);
}

RUN_TESTS(CASE(all_move_at_once_and_a_weapon_must_reload),
          CASE(a_kill_scores_the_victim_comes_back_and_the_limit_ends_the_match),
          CASE(equal_scores_when_time_is_up_are_a_draw), CASE(with_no_land_left_a_respawn_makes_a_platform),
          CASE(a_crater_grows_back_but_not_over_someone_in_it), CASE(a_gun_hits_what_the_shooter_saw_up_to_200_ms_back),
          CASE(racers_wait_for_the_countdown_and_a_wall_sends_them_back_to_their_checkpoint),
          CASE(the_first_to_the_goal_wins_and_the_others_get_time_to_finish),
          CASE(every_course_can_be_finished_and_between_them_they_use_every_gate_and_light),
          CASE(past_256_waiting_craters_the_oldest_grows_back_at_once))
