/* Bots as a whole: what they achieve, and within what budget. */
#include "bot/bot.h"
#include "bot/mind.h"
#include "files/rules_file.h"
#include "lab/bot_match.h"
#include "sim/body.h"
#include "sim/unit.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND
};

static void stamp(Arena *arena, Stamp stamp)
{
    stamp_apply(arena->map.terrain, &stamp);
}

/* One unit a side, with only these weapons. */
static Arena *duel(int own_x, int enemy_x, const char *first_weapon, const char *second_weapon)
{
    Rules rules = rules_default();
    rules.units = 1;
    memset(rules.ammo, 0, sizeof rules.ammo);
    rules.ammo[weapon_named(first_weapon)] = rules.ammo[weapon_named(second_weapon)] = ENDLESS_AMMO;
    Arena *arena = arena_create(rules, 2);
    arena_place(arena_unit(arena, 0), own_x, ARENA_FLOOR - UNIT_HEIGHT);
    arena_place(arena_unit(arena, 1), enemy_x, ARENA_FLOOR - UNIT_HEIGHT);
    return arena;
}

/* Returns the ticks before it first pressed anything. */
static int play_turn(Arena *arena)
{
    Bots *bots = bots_create(&arena->match, &arena->map, 7);
    Workbench *workbench = workbench_create();
    int waited = 0;
    bool has_acted = false;
    while (arena->match.turn == 1 && arena->match.phase != PHASE_OVER) {
        workbench_begin_ticks(workbench, 1);
        arena->inputs.teams[0] = bots_play(bots, 0, BOT_HARD, workbench);
        has_acted |= arena->inputs.teams[0].buttons || arena->inputs.teams[0].elevation;
        waited += !has_acted;
        arena_run(arena, 1);
    }
    workbench_destroy(workbench);
    bots_destroy(bots);
    return waited;
}

TEST(a_bot_can_hurt_an_enemy_with_every_weapon_that_does_harm_and_stay_unhurt)
{
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (!weapon_does_harm(&WEAPONS[weapon]))
            continue;
        Arena *arena = duel(300, 560, WEAPONS[weapon].key, "skip");
        stamp(arena, stamp_erase(shape_rect((Rect){580, 0, 500, 1000})));
        if (WEAPONS[weapon].arc.highest == -ANGLE_QUARTER)
            stamp(arena, stamp_fill(shape_rect((Rect){540, ARENA_FLOOR - 34, 60, 8}), MATERIAL_LAND));
        assert_between(play_turn(arena), 1, 2 * SECOND);
        if ((arena_unit(arena, 1)->health == 100 && !arena_unit(arena, 1)->is_poisoned) ||
            arena_unit(arena, 0)->health < 100)
            fail_msg("with %s: %d left to the bot, %d to its enemy", WEAPONS[weapon].key, arena_unit(arena, 0)->health,
                     arena_unit(arena, 1)->health);
        arena_destroy(arena);
    }
}

TEST(it_allows_for_a_strong_wind)
{
    Arena *arena = duel(300, 1500, "rocket", "rocket");
    arena->match.world.gust = FIXED(-0.06);
    arena->match.rules.physics.walk_speed = 0;
    play_turn(arena);
    assert_between(arena_unit(arena, 1)->health, 0, 60);
    arena_destroy(arena);
}

TEST(it_knocks_an_enemy_into_the_water_rather_than_wound_it)
{
    Arena *arena = duel(400, 560, "shove", "uppercut");
    stamp(arena, stamp_erase(shape_rect((Rect){590, 0, 500, 1000})));
    play_turn(arena);
    assert_int_equal(arena->match.winner, 0);
    arena_destroy(arena);
}

TEST(it_spares_a_friend_who_stands_by_the_enemy)
{
    Arena *arena = duel(300, 900, "rocket", "shotgun");
    Sim sim = arena_sim(arena);
    Unit *friend = unit_add(&sim, 0, (Point){940, ARENA_FLOOR - UNIT_HEIGHT});
    play_turn(arena);
    assert_between(arena_unit(arena, 1)->health, 0, 70);
    assert_between(friend->health, 90, 100);
    arena_destroy(arena);
}

TEST(it_fetches_a_crate_but_not_one_that_a_mine_guards)
{
    Arena *arena = duel(500, 1200, "rocket", "rocket");
    Sim sim = arena_sim(arena);
    body_add(&sim, shell_with_gift(GIFT_HEALTH), NONE, vec_from_point((Point){250, ARENA_FLOOR - 9}), (Vec){0});
    body_add(&sim, shell_with_gift(GIFT_HEALTH), NONE, vec_from_point((Point){600, ARENA_FLOOR - 9}), (Vec){0});
    body_add(&sim, MINE_SHELL, NONE, vec_from_point((Point){590, ARENA_FLOOR - 5}), (Vec){0})->age_ticks =
        MINE_ARMING_TICKS;
    play_turn(arena);
    assert_int_equal(arena_unit(arena, 0)->health, 130);
    arena_destroy(arena);
}

TEST(it_flies_over_a_gulf_and_digs_out_of_a_cell)
{
    Arena *arena = duel(300, 700, "jetpack", "uppercut");
    stamp(arena, stamp_erase(shape_rect((Rect){330, 0, 300, 1000})));
    play_turn(arena);
    assert_between(arena_unit(arena, 1)->health, 0, 70);
    arena_destroy(arena);

    arena = duel(300, 900, "blowtorch", "skip");
    stamp(arena, stamp_fill(shape_rect((Rect){100, 300, 400, 300}), MATERIAL_LAND));
    stamp(arena, stamp_erase(shape_rect((Rect){290, ARENA_FLOOR - 24, 30, 24})));
    play_turn(arena);
    assert_between(motion_centre(&arena_unit(arena, 0)->motion).x, 450, 900);
    arena_destroy(arena);
}

TEST(bots_finish_a_match_in_every_preset)
{
    static const BotLevel levels[] = {BOT_EASY, BOT_NORMAL};
    GameWish wish = {0};
    for (int i = 0; preset_name(i, wish.rules); i++) {
        GamePlan plan;
        Error error;
        assert_ok(game_plan_load(&plan, &wish, &error));
        BotMatch *game = bot_match_create(&plan, 5, levels, COUNT_OF(levels), &error);
        assert_ok(game);
        while (bot_match_step(game))
            assert_between(game->match.world.tick, 0, 30 * 60 * SECOND);
        bot_match_destroy(game);
        game_plan_destroy(&plan);
    }
}

TEST(in_real_time_bots_reach_the_score_limit_and_harm_enemies_far_more_than_themselves)
{
    static const BotLevel levels[] = {BOT_NORMAL, BOT_NORMAL, BOT_NORMAL, BOT_NORMAL};
    GamePlan plan;
    Error error;
    assert_ok(game_plan_load(&plan, &(GameWish){"realtime"}, &error));
    BotMatch *game = bot_match_create(&plan, 21, levels, COUNT_OF(levels), &error);
    assert_ok(game);
    while (bot_match_step(game)) {
    }
    const Match *match = &game->match;
    double dealt = 0;
    double self_inflicted = 0;
    for (int team = 0; team < COUNT_OF(levels); team++) {
        dealt += match->standings[team].damage_dealt;
        self_inflicted += match->standings[team].friendly_damage;
    }
    assert_between(match->world.tick, 60 * SECOND, match->rules.time_limit_ticks - 1);
    assert_between(self_inflicted / dealt, 0, 0.35);
    bot_match_destroy(game);
    game_plan_destroy(&plan);
}

TEST(bots_that_want_more_than_the_budget_get_no_more_and_then_equal_shares)
{
    Workbench *workbench = workbench_create();
    workbench_begin_ticks(workbench, 1);
    int budget = workbench_grant(workbench, INT32_MAX);
    for (int bot = 1; bot < 10; bot++)
        assert_int_equal(workbench_grant(workbench, budget), 0);
    for (int ticks = 1; ticks <= 2; ticks++) {
        workbench_begin_ticks(workbench, ticks);
        for (int bot = 0; bot < 10; bot++)
            assert_int_equal(workbench_grant(workbench, budget), ticks * budget / 10);
    }
    workbench_begin_ticks(workbench, 1);
    assert_int_equal(workbench_grant(workbench, 7), 7);
    workbench_destroy(workbench);
}

TEST(a_bot_simulates_no_more_than_it_is_granted_and_one_trial_on_credit)
{
    enum {
        GRANT = 20,
        TICKS = 60,
        LONGEST_TRIAL_TICKS = 500,
    };
    Arena *arena = duel(300, 900, "rocket", "grenade");
    Bots *bots = bots_create(&arena->match, &arena->map, 7);
    Workbench *workbench = workbench_create();
    int simulated = 0; /* at least: only the last trial of each tick shows */
    for (int tick = 0; tick < TICKS; tick++) {
        workbench_begin_ticks(workbench, 1);
        workbench->work_left = GRANT;
        workbench->world.tick = 0;
        arena->inputs.teams[0] = bots_play(bots, 0, BOT_HARD, workbench);
        simulated += max_int(workbench->world.tick - arena->match.world.tick, 0);
        arena_run(arena, 1);
    }
    assert_between(simulated, 1, GRANT * TICKS + LONGEST_TRIAL_TICKS);
    workbench_destroy(workbench);
    bots_destroy(bots);
    arena_destroy(arena);
}

TEST(thinking_leaves_the_land_and_the_match_as_they_were)
{
    Arena *arena = duel(300, 560, "rocket", "blowtorch");
    Bots *bots = bots_create(&arena->match, &arena->map, 7);
    Workbench *workbench = workbench_create();
    Terrain *land = terrain_copy(arena->map.terrain);
    while (!arena->inputs.teams[0].buttons) {
        uint64_t hash = match_hash(&arena->match, arena->map.terrain);
        workbench_begin_ticks(workbench, 1);
        arena->inputs.teams[0] = bots_play(bots, 0, BOT_HARD, workbench);
        assert_int_equal(match_hash(&arena->match, arena->map.terrain), hash);
        arena_run(arena, 1);
        assert_between(arena->match.world.tick, 0, 5 * SECOND);
    }
    assert_same_land(arena->map.terrain, land);
    terrain_destroy(land);
    workbench_destroy(workbench);
    bots_destroy(bots);
    arena_destroy(arena);
}

/* A digest of all that the bot presses up to its first shot. */
static uint64_t opening_against(int enemy_x, Darkness darkness)
{
    Arena *arena = duel(100, enemy_x, "rocket", "grenade");
    arena->match.rules.physics.darkness = darkness;
    Bots *bots = bots_create(&arena->match, &arena->map, 7);
    Workbench *workbench = workbench_create();
    uint64_t digest = 0;
    while (!live_bodies(&arena->match.world)) {
        workbench_begin_ticks(workbench, 1);
        Input input = arena->inputs.teams[0] = bots_play(bots, 0, BOT_NORMAL, workbench);
        digest = random_mix(random_mix(digest + (uint64_t)input.buttons) + (uint64_t)input.elevation);
        arena_run(arena, 1);
        assert_int_equal(arena->match.turn, 1);
    }
    workbench_destroy(workbench);
    bots_destroy(bots);
    arena_destroy(arena);
    return digest;
}

TEST(in_the_dark_a_bot_plays_the_same_wherever_a_hidden_enemy_is)
{
    assert_int_equal(opening_against(1000, DARKNESS_SPOT), opening_against(1300, DARKNESS_SPOT));
    assert_int_not_equal(opening_against(1000, DARKNESS_OFF), opening_against(1300, DARKNESS_OFF));
}

TEST(a_bot_imagines_only_the_things_that_it_sees_and_an_enemy_where_it_last_saw_it)
{
    Arena *arena = duel(300, 350, "rocket", "rocket");
    arena->match.rules.physics.darkness = DARKNESS_SPOT;
    Sim sim = arena_sim(arena);
    body_add(&sim, MINE_SHELL, NONE, vec_from_point((Point){250, ARENA_FLOOR - 5}), (Vec){0});
    body_add(&sim, MINE_SHELL, NONE, vec_from_point((Point){1200, ARENA_FLOOR - 5}), (Vec){0});
    Mind mind = {&arena->match, &arena->map, 0, skill_of(BOT_HARD), .workbench = workbench_create()};
    int enemy = arena->match.standings[1].unit;
    mind_look(&mind);
    arena_place(arena_unit(arena, 0), 700, ARENA_FLOOR - UNIT_HEIGHT);
    arena_place(arena_unit(arena, 1), 1600, ARENA_FLOOR - UNIT_HEIGHT);
    mind_look(&mind);
    const World *imagined = mind_imagine(&mind);
    assert_int_equal(vec_round(imagined->units[enemy].motion.position).x, 350);
    assert_int_equal(live_bodies(imagined), 0);

    arena_place(arena_unit(arena, 0), 300, ARENA_FLOOR - UNIT_HEIGHT);
    mind_look(&mind);
    imagined = mind_imagine(&mind);
    assert_true(imagined->units[enemy].is_gone);
    assert_int_equal(live_bodies(imagined), 1);
    workbench_destroy(mind.workbench);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_bot_can_hurt_an_enemy_with_every_weapon_that_does_harm_and_stay_unhurt),
          CASE(it_allows_for_a_strong_wind), CASE(it_knocks_an_enemy_into_the_water_rather_than_wound_it),
          CASE(it_spares_a_friend_who_stands_by_the_enemy), CASE(it_fetches_a_crate_but_not_one_that_a_mine_guards),
          CASE(it_flies_over_a_gulf_and_digs_out_of_a_cell), CASE(bots_finish_a_match_in_every_preset),
          CASE(in_real_time_bots_reach_the_score_limit_and_harm_enemies_far_more_than_themselves),
          CASE(bots_that_want_more_than_the_budget_get_no_more_and_then_equal_shares),
          CASE(a_bot_simulates_no_more_than_it_is_granted_and_one_trial_on_credit),
          CASE(thinking_leaves_the_land_and_the_match_as_they_were),
          CASE(in_the_dark_a_bot_plays_the_same_wherever_a_hidden_enemy_is),
          CASE(a_bot_imagines_only_the_things_that_it_sees_and_an_enemy_where_it_last_saw_it))
