/* How a bot plans and flies a race. */
#include "base/memory.h"
#include "bot/racer.h"
#include "files/grid_map.h"
#include "files/map_file.h"
#include "sim/unit.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND,
    REHEARSAL_TICKS = 56,
    PLENTY = 10000,
    NEVER = INT32_MAX,
};

static const char STRAIGHT[] = "########################################\n"
                               "#.....................................G#\n"
                               "#.....................................G#\n"
                               "#.S...................................G#\n"
                               "#.....................................G#\n"
                               "#.....................................G#\n"
                               "########################################\n";

static const char BEND[] = "############\n"
                           "#..........#\n"
                           "#.....S....#\n"
                           "#..........#\n"
                           "########...#\n"
                           "#..........#\n"
                           "#G.........#\n"
                           "#..........#\n"
                           "############\n";

/* One hard racer, just after the countdown. */
typedef struct Race {
    Arena *arena;
    Unit *unit;
    Course *course;
    Skill skill;
    Mind mind;
    Racer racer;
} Race;

static Race *race_on(Map map)
{
    Rules rules = preset("race");
    Race *race = NEW(Race);
    race->arena = arena_on(map, &rules, 1, 1);
    race->unit = arena_unit(race->arena, 0);
    race->course = course_create(&race->arena->map);
    race->skill = *skill_of(BOT_HARD);
    race->mind = (Mind){&race->arena->match, &race->arena->map, 0, &race->skill, .workbench = workbench_create()};
    while (race->arena->match.phase != PHASE_PLAY)
        arena_run(race->arena, 1);
    return race;
}

static Race *race_on_grid(const char *grid)
{
    return race_on(course_map(grid));
}

static Race *race_on_builtin(const char *name)
{
    Map map;
    Error error;
    assert_ok(map_from_builtin(name, 1, &map, &error));
    return race_on(map);
}

/* It will hit the wall if it only follows the course. */
static Race *race_into_bend(void)
{
    Race *race = race_on_grid(BEND);
    race->skill.race_speed = FIXED(12);
    race->unit->motion.velocity.x = FIXED(4);
    race->unit->motion.footing = FOOTING_AIR;
    return race;
}

static void race_destroy(Race *race)
{
    workbench_destroy(race->mind.workbench);
    course_destroy(race->course);
    arena_destroy(race->arena);
    free(race);
}

static Input think(Race *race, int grant)
{
    workbench_begin_ticks(race->mind.workbench, 1);
    race->mind.workbench->work_left = grant;
    return racer_play(&race->racer, &race->mind, race->course);
}

/* On the last tick, if it chose a plan then. */
static int work_done(const Race *race, int grant)
{
    return grant - race->mind.workbench->work_left - race->mind.work_left;
}

static void fly(Race *race, int grant, int ticks)
{
    for (; ticks > 0; ticks--) {
        race->arena->inputs.teams[0] = think(race, grant);
        arena_run(race->arena, 1);
    }
}

/* It thinks, but its buttons do nothing. */
static void hold_still(Race *race, int ticks)
{
    for (; ticks > 0; ticks--) {
        think(race, 0);
        arena_run(race->arena, 1);
    }
}

static bool is_rushing(const Race *race)
{
    return race->racer.plan.speed > race->skill.race_speed * 3 / 2;
}

static int32_t to_go(const Race *race)
{
    return course_bearing(race->course, motion_centre(&race->unit->motion)).to_go;
}

static void finish(Race *race, int grant)
{
    while (race->arena->match.phase != PHASE_OVER) {
        fly(race, grant, 1);
        assert_between(race->mind.work_left, 0, grant);
    }
    assert_true(race->arena->match.standings[0].finish_tick > 0);
}

TEST(a_racer_of_any_level_finishes_every_course_within_its_grant_however_small)
{
    static const int grants[] = {0, 100, 150, PLENTY};
    char name[MAX_BUILTIN_NAME];
    for (int course = 0; course_name(course, name); course++) {
        for (BotLevel level = 0; level < BOT_LEVEL_COUNT; level++) {
            for (int i = 0; i < COUNT_OF(grants); i++) {
                Race *race = race_on_builtin(name);
                race->skill = *skill_of(level);
                finish(race, grants[i]);
                race_destroy(race);
            }
        }
    }
}

TEST(a_racer_that_sees_a_crash_coming_keeps_to_its_grant_whatever_that_is)
{
    Race *race = race_into_bend();
    int most = 0;
    for (int grant = 0; grant < 400; grant++) {
        race->racer = (Racer){0};
        think(race, grant);
        assert_between(work_done(race, grant), 0, grant);
        most = max_int(most, work_done(race, grant));
    }
    assert_between(most, 300, 400);
    race_destroy(race);
}

TEST(rehearsing_saves_a_racer_that_is_too_fast_for_the_bends)
{
    static const int grants[] = {0, PLENTY};
    for (int i = 0; i < COUNT_OF(grants); i++) {
        Race *race = race_into_bend();
        fly(race, grants[i], 10 * SECOND);
        assert_int_equal(race->unit->deaths > 0, grants[i] == 0);
        assert_int_equal(race->arena->match.standings[0].finish_tick > 0, grants[i] > 0);
        race_destroy(race);
    }
}

/* Flies the one plan that it picks with this grant, for as long as it rehearsed it. */
static int32_t to_go_after_plan(int grant)
{
    Race *race = race_into_bend();
    fly(race, grant, 1);
    race->racer.next_plan_tick = NEVER;
    fly(race, 0, REHEARSAL_TICKS - 1);
    assert_int_equal(race->unit->deaths, 0);
    int32_t left = to_go(race);
    race_destroy(race);
    return left;
}

TEST(more_work_finds_a_better_plan_and_never_a_worse_one)
{
    int32_t first = to_go_after_plan(120);
    int32_t last = first;
    for (int grant = 170; grant < 1500; grant += 50) {
        int32_t left = to_go_after_plan(grant);
        assert_between(left, 0, last);
        last = left;
    }
    assert_true(last < first);
}

TEST(a_racer_does_not_brake_for_a_wall_beyond_the_goal)
{
    Race *race = race_on_grid(STRAIGHT);
    while (race->arena->match.phase != PHASE_OVER) {
        fly(race, PLENTY, 1);
        assert_int_equal(race->racer.plan.speed, scale_int(race->skill.race_speed, race->racer.pace_percent, 100));
    }
    assert_int_equal(race->unit->deaths, 0);
    assert_true(race->arena->match.standings[0].finish_tick > 0);
    race_destroy(race);
}

TEST(a_racer_with_no_way_to_the_goal_is_content_with_a_plan_that_does_not_crash)
{
    Race *race = race_on_grid("#######\n"
                              "#...#G#\n"
                              "#.S.#G#\n"
                              "#...#G#\n"
                              "#######\n");
    race->skill.race_speed = FIXED(0.5);
    fly(race, PLENTY, 1);
    assert_int_equal(work_done(race, PLENTY), REHEARSAL_TICKS);
    fly(race, PLENTY, 5 * SECOND);
    assert_int_equal(race->unit->deaths, 0);
    race_destroy(race);
}

TEST(a_racer_keeps_the_speed_of_its_plan_unless_a_gate_needs_more)
{
    const struct {
        Fixed gate, plan, now;
        Buttons across;
    } cases[] = {
        {0, FIXED(0.5), FIXED(1), BUTTON_LEFT},
        {FIXED(3), FIXED(0.5), FIXED(3), BUTTON_RIGHT},
        {FIXED(1), FIXED(6), FIXED(4), BUTTON_RIGHT},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Map map;
        Error error;
        assert_ok(grid_map_parse("course", STRAIGHT, &map, &error));
        Zone gate = {ZONE_SPEED, {5 * GRID_TILE, 0, GRID_TILE, 7 * GRID_TILE}, .min_speed = cases[i].gate};
        assert_ok(!cases[i].gate || layout_add_zone(&map.layout, gate, &error));
        Race *race = race_on(map);
        race->racer = (Racer){.plan.speed = cases[i].plan, .next_plan_tick = NEVER};
        race->unit->motion.velocity.x = cases[i].now;
        assert_int_equal(think(race, 0).buttons & (BUTTON_LEFT | BUTTON_RIGHT), cases[i].across);
        race_destroy(race);
    }
}

TEST(a_racer_at_the_top_of_the_sky_heads_straight_down_to_the_course)
{
    Race *race = race_on_grid("S..G\n"
                              "....\n");
    arena_place(race->unit, 0, -SKY_HEIGHT);
    assert_int_equal(think(race, PLENTY).buttons, BUTTON_DOWN);
    race_destroy(race);
}

TEST(a_racer_that_gets_no_nearer_for_long_rushes_and_does_so_again_after_a_crash)
{
    Race *race = race_on_grid(STRAIGHT);
    for (int life = 0; life < 2; life++) {
        hold_still(race, 4 * SECOND);
        assert_false(is_rushing(race));
        hold_still(race, 4 * SECOND);
        assert_true(is_rushing(race));
        Sim sim = arena_sim(race->arena);
        unit_kill(&sim, race->unit, CAUSE_WALL);
    }
    race_destroy(race);
}

TEST(a_slow_racer_that_covers_the_same_ground_again_after_a_crash_is_not_stuck)
{
    Race *race = race_on_grid(STRAIGHT);
    race->skill.race_speed = FIXED(1.5);
    fly(race, 0, 12 * SECOND);
    Sim sim = arena_sim(race->arena);
    unit_kill(&sim, race->unit, CAUSE_WALL);
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        fly(race, 0, 1);
        assert_false(is_rushing(race));
    }
    assert_int_equal(race->unit->deaths, 1);
    race_destroy(race);
}

RUN_TESTS(CASE(a_racer_of_any_level_finishes_every_course_within_its_grant_however_small),
          CASE(a_racer_that_sees_a_crash_coming_keeps_to_its_grant_whatever_that_is),
          CASE(rehearsing_saves_a_racer_that_is_too_fast_for_the_bends),
          CASE(more_work_finds_a_better_plan_and_never_a_worse_one),
          CASE(a_racer_does_not_brake_for_a_wall_beyond_the_goal),
          CASE(a_racer_with_no_way_to_the_goal_is_content_with_a_plan_that_does_not_crash),
          CASE(a_racer_keeps_the_speed_of_its_plan_unless_a_gate_needs_more),
          CASE(a_racer_at_the_top_of_the_sky_heads_straight_down_to_the_course),
          CASE(a_racer_that_gets_no_nearer_for_long_rushes_and_does_so_again_after_a_crash),
          CASE(a_slow_racer_that_covers_the_same_ground_again_after_a_crash_is_not_stuck))
