/* Where a bot finds that it can go, and at what cost. */
#include "base/memory.h"
#include "bot/survey.h"
#include "sim/body.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND,
    START_X = 200,
    PLENTY = 10000000,
};

typedef struct Scout {
    Arena *arena;
    Mind mind;
    Survey survey;
} Scout;

/* On flat land, with no gear. */
static Scout *scout_create(void)
{
    Rules rules = rules_default();
    rules.units = 1;
    memset(rules.ammo, 0, sizeof rules.ammo);
    rules.ammo[weapon_named("rocket")] = ENDLESS_AMMO;
    Scout *scout = NEW(Scout);
    scout->arena = arena_create(rules, 2);
    scout->mind = (Mind){&scout->arena->match, &scout->arena->map, 0, skill_of(BOT_HARD)};
    mind_look(&scout->mind);
    return scout;
}

static void scout_destroy(Scout *scout)
{
    arena_destroy(scout->arena);
    free(scout);
}

static void fill(Scout *scout, Rect area, Material material)
{
    Stamp stamp = stamp_fill(shape_rect(area), material);
    stamp_apply(scout->arena->map.terrain, &stamp);
}

static void erase(Scout *scout, Rect area)
{
    Stamp stamp = stamp_erase(shape_rect(area));
    stamp_apply(scout->arena->map.terrain, &stamp);
}

/* Returns the work that it took. */
static int explore(Scout *scout, int longest_ticks)
{
    survey_begin(&scout->survey, &scout->mind, longest_ticks);
    scout->mind.work_left = PLENTY;
    assert_true(survey_explore(&scout->survey, &scout->mind));
    return PLENTY - scout->mind.work_left;
}

static int farthest_x(const Survey *survey)
{
    int x = 0;
    for (int i = 0; i < survey->count; i++)
        x = max_int(x, motion_centre(&survey->stances[i].motion).x);
    return x;
}

static int flights(const Survey *survey)
{
    int count = 0;
    for (int i = 0; i < survey->count; i++)
        count += survey->stances[i].move.kind == MOVE_FLIGHT;
    return count;
}

TEST(a_survey_waits_while_there_is_no_work_left)
{
    Scout *scout = scout_create();
    survey_begin(&scout->survey, &scout->mind, 5 * SECOND);
    assert_false(survey_explore(&scout->survey, &scout->mind));
    assert_int_equal(scout->mind.work_left, 0);
    assert_int_equal(scout->survey.count, 1);
    scout_destroy(scout);
}

TEST(a_survey_does_not_cross_deadly_land)
{
    Scout *scout = scout_create();
    explore(scout, 10 * SECOND);
    assert_between(farthest_x(&scout->survey), 500, ARENA_WIDTH);
    fill(scout, (Rect){300, ARENA_FLOOR, 400, 10}, MATERIAL_DEADLY);
    explore(scout, 10 * SECOND);
    assert_between(farthest_x(&scout->survey), START_X + 20, 300);
    scout_destroy(scout);
}

TEST(a_drop_costs_worth_only_if_it_would_hurt_and_more_the_deeper_it_is)
{
    static const int depths[] = {20, 200, 270};
    int worths[COUNT_OF(depths)];
    for (int i = 0; i < COUNT_OF(depths); i++) {
        Scout *scout = scout_create();
        erase(scout, (Rect){START_X + 20, ARENA_FLOOR, 600, depths[i]});
        explore(scout, 5 * SECOND);
        const Survey *survey = &scout->survey;
        worths[i] = INT32_MIN;
        for (const Stance *stance = survey->stances; stance < survey->stances + survey->count; stance++)
            if (motion_centre(&stance->motion).y > ARENA_FLOOR)
                worths[i] = max_int(worths[i], stance->worth);
        scout_destroy(scout);
    }
    assert_int_equal(worths[0], 0);
    assert_between(worths[1], INT32_MIN + 2, -1);
    assert_between(worths[2], INT32_MIN + 1, worths[1] - 1);
}

TEST(a_fall_is_followed_no_farther_than_the_bottom_of_a_dry_map)
{
    Scout *scout = scout_create();
    erase(scout, (Rect){START_X + 20, 0, 600, 1000});
    scout->arena->match.world.water_level = scout->arena->map.terrain->height;
    int work_with_water = explore(scout, 2 * SECOND);
    scout->arena->match.world.water_level = NO_WATER;
    assert_int_equal(explore(scout, 2 * SECOND), work_with_water);
    scout_destroy(scout);
}

TEST(a_jump_that_never_comes_down_leads_to_no_stance)
{
    Scout *scout = scout_create();
    scout->arena->match.rules.physics.gravity = 0;
    explore(scout, 10 * SECOND);
    assert_true(scout->survey.count > 1);
    for (int i = 1; i < scout->survey.count; i++)
        assert_int_equal(scout->survey.stances[i].move.kind, MOVE_STROLL);
    scout_destroy(scout);
}

TEST(gear_is_not_tried_in_the_middle_of_a_round_of_shots_or_while_reloading)
{
    Scout *scout = scout_create();
    Arm *arm = &arena_unit(scout->arena, 0)->arm;
    scout->arena->match.world.teams[0].ammo[weapon_named("jetpack")] = 1;
    explore(scout, 10 * SECOND);
    assert_true(flights(&scout->survey) > 0);
    *arm = (Arm){.uses_left = 1};
    explore(scout, 10 * SECOND);
    assert_int_equal(flights(&scout->survey), 0);
    *arm = (Arm){.reload_ticks = 1};
    explore(scout, 10 * SECOND);
    assert_int_equal(flights(&scout->survey), 0);
    scout_destroy(scout);
}

TEST(of_too_many_crates_a_survey_notes_as_many_as_it_can_hold)
{
    Scout *scout = scout_create();
    Sim sim = arena_sim(scout->arena);
    for (int i = 0; i < MAX_FINDS + 3; i++) {
        Vec at = vec_from_point((Point){240 + 20 * i, ARENA_FLOOR - 9});
        assert_non_null(body_add(&sim, shell_with_gift(GIFT_HEALTH), NONE, at, (Vec){0}));
    }
    survey_begin(&scout->survey, &scout->mind, SECOND);
    assert_int_equal(scout->survey.find_count, MAX_FINDS);
    scout_destroy(scout);
}

TEST(the_longest_route_has_as_many_moves_as_a_route_holds)
{
    Scout *scout = scout_create();
    fill(scout, (Rect){0, 0, ARENA_WIDTH, ARENA_FLOOR - UNIT_HEIGHT - 1}, MATERIAL_LAND);
    explore(scout, 600 * SECOND);
    int deepest = 0;
    for (int i = 0; i < scout->survey.count; i++)
        deepest = max_int(deepest, scout->survey.stances[i].depth);
    assert_int_equal(deepest, MAX_ROUTE);
    assert_int_equal(survey_route(&scout->survey, scout->survey.count - 1).count, MAX_ROUTE);
    scout_destroy(scout);
}

TEST(a_survey_is_done_as_soon_as_it_is_full)
{
    for (int start_x = 900; start_x < 1000; start_x += 25) {
        Scout *scout = scout_create();
        for (int row = 1; row <= 10; row++)
            for (int x = row % 2 * 70; x < ARENA_WIDTH; x += 140)
                fill(scout, (Rect){x, ARENA_FLOOR - 40 * row, 70, 4}, MATERIAL_LAND);
        arena_place(arena_unit(scout->arena, 0), start_x, ARENA_FLOOR - UNIT_HEIGHT);
        survey_begin(&scout->survey, &scout->mind, 600 * SECOND);
        for (bool is_done = false; !is_done;) {
            scout->mind.work_left = 1;
            is_done = survey_explore(&scout->survey, &scout->mind);
            assert_between(scout->survey.count, 1, MAX_STANCES);
            assert_int_equal(is_done, scout->survey.count == MAX_STANCES);
        }
        scout_destroy(scout);
    }
}

RUN_TESTS(CASE(a_survey_waits_while_there_is_no_work_left), CASE(a_survey_does_not_cross_deadly_land),
          CASE(a_drop_costs_worth_only_if_it_would_hurt_and_more_the_deeper_it_is),
          CASE(a_fall_is_followed_no_farther_than_the_bottom_of_a_dry_map),
          CASE(a_jump_that_never_comes_down_leads_to_no_stance),
          CASE(gear_is_not_tried_in_the_middle_of_a_round_of_shots_or_while_reloading),
          CASE(of_too_many_crates_a_survey_notes_as_many_as_it_can_hold),
          CASE(the_longest_route_has_as_many_moves_as_a_route_holds), CASE(a_survey_is_done_as_soon_as_it_is_full))
