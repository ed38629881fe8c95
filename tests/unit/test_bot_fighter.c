/* How a bot goes through a round: when it waits, where it goes, and whether and how well it fires. */
#include "duel.h"

enum {
    TRIES = 200
};

/* Plays the last tick of a stage with no work to spare, so that the ideas stay as the test gave them. */
static Stage finish_stage(Duel *duel, Stage stage)
{
    duel->fighter.turn = duel->match->turn;
    duel->fighter.stage = stage;
    duel->fighter.stage_ticks = 2 * SECOND;
    workbench_begin_ticks(duel->mind.workbench, 0);
    fighter_play(&duel->fighter, &duel->mind);
    return duel->fighter.stage;
}

static void suggest(Duel *duel, Attack attack, int harm)
{
    duel->fighter.search.idea_count = 1;
    duel->fighter.search.ideas[0] = (Idea){attack, .is_tried = true, .harm = harm};
}

static void lay_crate(Duel *duel, int x)
{
    body_add(&duel->sim, shell_with_gift(GIFT_HEALTH), NONE, vec_from_point((Point){x, ARENA_FLOOR - 9}), (Vec){0});
}

TEST(a_bot_that_takes_over_in_the_middle_of_a_charge_cancels_until_it_is_dropped)
{
    Duel *duel = duel_create("turns", BOT_EASY, 900);
    duel_give(duel, "rocket", 1);
    duel->arena->inputs.teams[0].buttons = BUTTON_FIRE;
    arena_run(duel->arena, 5);
    assert_int_equal(fighter_play(&duel->fighter, &duel->mind).buttons, BUTTON_CANCEL);
    assert_int_equal(duel_step(duel).buttons, BUTTON_CANCEL);
    assert_int_equal(duel_step(duel).buttons, 0);
    assert_int_equal(duel->own->arm.charge_ticks, 0);
    assert_int_equal(duel->arena->counts[EVENT_FIRED], 0);
    duel_destroy(duel);
}

TEST(a_bot_that_is_short_of_time_leaves_a_crate_and_thinks_less_so_as_to_fire)
{
    static const int turn_ticks[] = {SECOND, 3 * SECOND};
    for (int i = 0; i < COUNT_OF(turn_ticks); i++) {
        Duel *duel = duel_create("turns", BOT_HARD, 900);
        duel_give(duel, "sniper_rifle", 1);
        lay_crate(duel, OWN_X - 250);
        duel->match->phase_ends_tick = duel->match->world.tick + turn_ticks[i];
        assert_string_equal(duel_next_shot(duel, turn_ticks[i]), "sniper_rifle");
        assert_int_equal(vec_round(duel->own->motion.position).x, OWN_X);
        duel_destroy(duel);
    }
}

TEST(a_bot_without_a_weapon_fetches_a_crate_and_never_fires)
{
    Duel *duel = duel_create("turns", BOT_NORMAL, 900);
    lay_crate(duel, OWN_X + 60);
    for (int tick = 0; tick < 6 * SECOND; tick++)
        assert_false(duel_step(duel).buttons & BUTTON_FIRE);
    assert_true(duel->own->health > 100);
    duel_destroy(duel);
}

TEST(a_dead_bot_neither_thinks_nor_presses_anything)
{
    Duel *duel = duel_create("realtime", BOT_EASY, 900);
    duel_give(duel, "rocket", ENDLESS_AMMO);
    duel->match->rules.physics.respawn_ticks = 20 * SECOND;
    unit_kill(&duel->sim, duel->own, CAUSE_WOUNDS);
    while (duel->own->is_gone) {
        assert_int_equal(duel_step(duel).buttons, 0);
        assert_int_equal(duel->mind.workbench->thinkers, 0);
    }
    duel_destroy(duel);
}

TEST(in_real_time_a_bot_roams_farther_when_it_knows_of_no_enemy)
{
    Duel *duel = duel_create("realtime", BOT_EASY, 1500);
    finish_stage(duel, STAGE_WAITING);
    int by_day = duel->fighter.survey.longest_ticks;
    duel->match->rules.physics.darkness = DARKNESS_SPOT;
    memset(duel->mind.sightings, 0, sizeof duel->mind.sightings);
    finish_stage(duel, STAGE_WAITING);
    assert_between(by_day, 1, duel->fighter.survey.longest_ticks - 1);
    duel_destroy(duel);
}

/* Its throws are feeble, so that a flare shows nothing, and it has no retreat to keep it busy. */
static Duel *blind_duel(void)
{
    Duel *duel = duel_create("night", BOT_EASY, 1900);
    duel->match->rules.physics.shot_speed /= 8;
    duel->match->rules.retreat_ticks = 0;
    duel_give(duel, "flare", ENDLESS_AMMO);
    duel_give(duel, "rocket", ENDLESS_AMMO);
    return duel;
}

TEST(a_blind_bot_throws_one_flare_and_takes_time_to_look_before_it_attacks)
{
    Duel *duel = blind_duel();
    assert_string_equal(duel_next_shot(duel, 10 * SECOND), "flare");
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        duel_step(duel);
        assert_int_equal(duel->mind.workbench->thinkers, 0);
    }
    assert_string_equal(duel_next_shot(duel, 15 * SECOND), "rocket");
    duel_destroy(duel);
}

TEST(a_bot_that_is_still_blind_throws_another_flare_in_its_next_turn)
{
    Duel *duel = blind_duel();
    assert_string_equal(duel_next_shot(duel, 10 * SECOND), "flare");
    for (int turn = duel->match->turn; duel->match->turn < turn + 2; arena_run(duel->arena, 1))
        duel->match->phase_ends_tick = min_int(duel->match->phase_ends_tick, duel->match->world.tick);
    assert_string_equal(duel_next_shot(duel, 10 * SECOND), "flare");
    duel_destroy(duel);
}

TEST(in_turns_a_bot_lets_the_world_settle_before_its_second_barrel)
{
    Duel *duel = duel_create("turns", BOT_EASY, 500);
    duel_give(duel, "shotgun", ENDLESS_AMMO);
    duel_next_shot(duel, 10 * SECOND);
    const Body *dynamite = duel_lay(duel, "dynamite", 1500);
    duel_next_shot(duel, 15 * SECOND);
    assert_false(dynamite->is_live);
    duel_destroy(duel);
}

TEST(a_bot_takes_a_painful_way_only_for_a_hit_and_in_real_time_does_not_stand_idle)
{
    enum {
        NO_IDEA = -1,
        PAINFUL = -250,
    };
    static const struct {
        const char *preset;
        int way_worth;    /* to the second of two stances */
        int stance, harm; /* of its best idea */
        int fewest_goes, most_goes;
    } cases[] = {
        {"turns", 0, 1, 0, TRIES, TRIES},
        {"turns", PAINFUL, 1, 0, 0, 0},
        {"turns", PAINFUL, 1, 300, TRIES, TRIES},
        {"turns", 0, NO_IDEA, 0, 0, 0},
        {"realtime", 0, 0, 300, 0, 0},
        {"realtime", 0, 0, 0, TRIES / 4, TRIES},
        {"realtime", 0, NO_IDEA, 0, TRIES / 4, TRIES},
        {"realtime", PAINFUL, NO_IDEA, 0, 0, 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Duel *duel = duel_create(cases[i].preset, BOT_HARD, 900);
        Survey *survey = &duel->fighter.survey;
        survey_begin(survey, &duel->mind, 0);
        survey->stances[survey->count++] = (Stance){.move = {MOVE_LEAP, 1}, .depth = 1, .worth = cases[i].way_worth};
        if (cases[i].stance != NO_IDEA)
            suggest(duel, (Attack){.stance = cases[i].stance}, cases[i].harm);
        int goes = 0;
        for (int j = 0; j < TRIES; j++) {
            assert_int_equal(finish_stage(duel, STAGE_SEARCHING), STAGE_TRAVELLING);
            goes += duel->fighter.route.count;
        }
        assert_between(goes, cases[i].fewest_goes, cases[i].most_goes);
        duel_destroy(duel);
    }
}

/* For how many ticks it puts off its last look, while the world stays as it is. */
static int ticks_watched(Duel *duel)
{
    Fighter *fighter = &duel->fighter;
    *fighter = (Fighter){STAGE_WATCHING, .turn = duel->match->turn};
    int ticks = -1;
    for (; fighter->stage == STAGE_WATCHING && ticks < 10 * SECOND; ticks++)
        fighter_play(fighter, &duel->mind);
    return ticks;
}

TEST(where_all_fire_together_a_bot_waits_a_while_for_those_that_it_sees_to_stop)
{
    Duel *duel = duel_create("simultaneous", BOT_HARD, 1500);
    assert_int_equal(ticks_watched(duel), 0);
    duel->enemy->motion.footing = FOOTING_AIR;
    assert_between(ticks_watched(duel), SECOND, 5 * SECOND);

    duel->match->rules.physics.darkness = DARKNESS_SPOT;
    assert_int_equal(ticks_watched(duel), 0);
    duel->match->rules.physics.darkness = DARKNESS_OFF;

    duel->enemy->health = 0;
    assert_int_equal(ticks_watched(duel), 0);
    duel->enemy->health = 100;

    duel->match->phase_ends_tick = duel->match->world.tick + 2 * SECOND;
    assert_int_equal(ticks_watched(duel), 0);
    duel_destroy(duel);
}

TEST(in_turns_a_bot_waits_for_nobody_and_in_real_time_only_for_its_reload)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    duel->enemy->motion.footing = FOOTING_AIR;
    duel->own->arm.reload_ticks = SECOND;
    assert_int_equal(ticks_watched(duel), 0);
    duel_destroy(duel);

    duel = duel_create("realtime", BOT_HARD, 900);
    duel->enemy->motion.footing = FOOTING_AIR;
    assert_int_equal(ticks_watched(duel), 0);
    duel->own->arm.reload_ticks = SECOND;
    assert_true(ticks_watched(duel) >= SECOND);
    duel_destroy(duel);
}

TEST(only_in_real_time_does_a_bot_hold_back_most_wild_shots)
{
    static const struct {
        const char *preset, *weapon;
        int harm;
        bool is_scouting;
        int fewest, most;
    } cases[] = {
        {"realtime", "rocket", 0, false, 1, TRIES / 2},    {"realtime", "rocket", 300, false, TRIES, TRIES},
        {"realtime", "flare", 0, true, TRIES, TRIES},      {"realtime", "teleport", 0, false, TRIES, TRIES},
        {"realtime", "blowtorch", 0, false, TRIES, TRIES}, {"turns", "rocket", 0, false, TRIES, TRIES},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Duel *duel = duel_create(cases[i].preset, BOT_HARD, 900);
        suggest(duel, (Attack){.weapon = weapon_named(cases[i].weapon)}, cases[i].harm);
        duel->fighter.search.is_scouting = cases[i].is_scouting;
        int shots = 0;
        for (int j = 0; j < TRIES; j++)
            shots += finish_stage(duel, STAGE_CHECKING) == STAGE_AIMING;
        assert_between(shots, cases[i].fewest, cases[i].most);
        duel_destroy(duel);
    }
}

typedef struct Errors {
    double angle, charge, target;
} Errors;

/* Summed over many attacks at full charge. */
static Errors errors_of(BotLevel level, const char *weapon)
{
    Duel *duel = duel_create("turns", level, 900);
    Attack plan = {.weapon = weapon_named(weapon), .charge_ticks = duel->match->rules.physics.charge_ticks};
    const Attack *made = &duel->fighter.attack;
    Errors errors = {0};
    suggest(duel, plan, 300);
    for (int i = 0; i < 5 * TRIES; i++) {
        assert_int_equal(finish_stage(duel, STAGE_CHECKING), STAGE_AIMING);
        assert_between(made->charge_ticks, 1, plan.charge_ticks);
        errors.angle += abs(made->angle);
        errors.charge += plan.charge_ticks - made->charge_ticks;
        errors.target += abs(made->target.x);
    }
    duel_destroy(duel);
    return errors;
}

TEST(a_normal_bot_errs_half_as_much_as_an_easy_one_a_hard_one_never_and_none_in_a_teleport)
{
    Errors easy = errors_of(BOT_EASY, "homing_missile");
    Errors normal = errors_of(BOT_NORMAL, "homing_missile");
    Errors hard = errors_of(BOT_HARD, "homing_missile");
    assert_true(easy.angle > 0 && easy.charge > 0 && easy.target > 0);
    assert_between(normal.angle / easy.angle, 0.4, 0.6);
    assert_between(normal.charge / easy.charge, 0.4, 0.6);
    assert_between(normal.target / easy.target, 0.4, 0.6);
    assert_between(hard.angle + hard.charge + hard.target, 0, 0);
    assert_between(errors_of(BOT_EASY, "teleport").target, 0, 0);
}

RUN_TESTS(CASE(a_bot_that_takes_over_in_the_middle_of_a_charge_cancels_until_it_is_dropped),
          CASE(a_bot_that_is_short_of_time_leaves_a_crate_and_thinks_less_so_as_to_fire),
          CASE(a_bot_without_a_weapon_fetches_a_crate_and_never_fires),
          CASE(a_dead_bot_neither_thinks_nor_presses_anything),
          CASE(in_real_time_a_bot_roams_farther_when_it_knows_of_no_enemy),
          CASE(a_blind_bot_throws_one_flare_and_takes_time_to_look_before_it_attacks),
          CASE(a_bot_that_is_still_blind_throws_another_flare_in_its_next_turn),
          CASE(in_turns_a_bot_lets_the_world_settle_before_its_second_barrel),
          CASE(a_bot_takes_a_painful_way_only_for_a_hit_and_in_real_time_does_not_stand_idle),
          CASE(where_all_fire_together_a_bot_waits_a_while_for_those_that_it_sees_to_stop),
          CASE(in_turns_a_bot_waits_for_nobody_and_in_real_time_only_for_its_reload),
          CASE(only_in_real_time_does_a_bot_hold_back_most_wild_shots),
          CASE(a_normal_bot_errs_half_as_much_as_an_easy_one_a_hard_one_never_and_none_in_a_teleport))
