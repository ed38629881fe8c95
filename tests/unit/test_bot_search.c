/* Which attacks a bot thinks of, and how it ranks them. */
#include "duel.h"

#include <stdio.h>

/* `weapons` has a space after each key. */
static void assert_thinks_of(Duel *duel, bool is_scouting, const char *weapons)
{
    Search *search = &duel->fighter.search;
    char keys[200] = "";
    search_begin(search, &duel->mind, is_scouting);
    for (int i = 0; i < search->idea_count; i++)
        snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "%s ", weapon_key(search->ideas[i].attack.weapon));
    assert_string_equal(keys, weapons);
}

/* Makes the attack the search's only idea, and tries it from where the unit stands. */
static const Idea *weigh(Duel *duel, const char *weapon, Attack attack)
{
    Fighter *fighter = &duel->fighter;
    duel_give(duel, weapon, ENDLESS_AMMO);
    attack.weapon = weapon_named(weapon);
    fighter->search.idea_count = 1;
    fighter->search.ideas[0] = (Idea){attack, .is_tried = true};
    mind_look(&duel->mind);
    survey_begin(&fighter->survey, &duel->mind, 0);
    search_resume(&fighter->search, &duel->mind, &fighter->survey);
    return search_best(&fighter->search);
}

static Attack lob(int charge_ticks)
{
    return (Attack){.angle = DEGREES(-45), .charge_ticks = charge_ticks};
}

TEST(only_a_hard_bot_thinks_of_skipping_and_only_in_turns)
{
    static const struct {
        const char *preset;
        BotLevel level;
        const char *weapons;
    } cases[] = {
        {"turns", BOT_HARD, "rocket teleport skip "},
        {"turns", BOT_NORMAL, "rocket teleport "},
        {"turns", BOT_EASY, "rocket teleport "},
        {"realtime", BOT_HARD, "rocket teleport "},
    };
    static const char *const on_hand[] = {"rocket", "dirt_ball", "rope", "teleport", "skip", "low_gravity", "flare"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Duel *duel = duel_create(cases[i].preset, cases[i].level, 900);
        for (int j = 0; j < COUNT_OF(on_hand); j++)
            duel_give(duel, on_hand[j], ENDLESS_AMMO);
        assert_thinks_of(duel, false, cases[i].weapons);
        duel_destroy(duel);
    }
}

TEST(a_scout_thinks_only_of_light_unless_it_has_none)
{
    Duel *duel = duel_create("night", BOT_EASY, 900);
    assert_thinks_of(duel, true, "");
    duel_give(duel, "rocket", ENDLESS_AMMO);
    assert_thinks_of(duel, true, "rocket ");
    assert_false(duel->fighter.search.is_scouting);
    duel_give(duel, "flare", 1);
    for (int i = 0; i < 20; i++)
        assert_thinks_of(duel, true, "flare ");
    assert_true(duel->fighter.search.is_scouting);
    duel_destroy(duel);
}

TEST(with_a_barrel_left_of_its_last_round_a_bot_thinks_only_of_that)
{
    Duel *duel = duel_create("turns", BOT_EASY, 900);
    duel_give(duel, "rocket", ENDLESS_AMMO);
    duel->own->arm = (Arm){.weapon = weapon_named("shotgun"), .uses_left = 1};
    assert_thinks_of(duel, false, "shotgun ");
    duel_destroy(duel);
}

TEST(a_first_barrel_is_worth_more_than_the_second_for_the_shot_that_is_still_to_come)
{
    Duel *duel = duel_create("turns", BOT_HARD, 500);
    Idea first = *weigh(duel, "shotgun", (Attack){0});
    duel->own->arm = (Arm){.weapon = weapon_named("shotgun"), .uses_left = 1};
    Idea second = *weigh(duel, "shotgun", (Attack){0});
    assert_true(first.harm > 0);
    assert_int_equal(first.harm, second.harm);
    assert_between(first.worth - second.worth, first.harm / 2.0, first.harm);
    duel_destroy(duel);
}

TEST(a_hit_that_leaves_no_mark_is_worth_as_much_from_far_as_from_very_far)
{
    Duel *duel = duel_create("turns", BOT_HARD, OWN_X + 500);
    Idea far = *weigh(duel, "rail_gun", (Attack){0});
    arena_place(duel->enemy, OWN_X + 850, STANDING);
    assert_true(far.harm > 0);
    assert_int_equal(weigh(duel, "rail_gun", (Attack){0})->worth, far.worth);
    duel_destroy(duel);
}

TEST(skipping_is_better_than_a_wide_miss_or_a_blow_at_the_air)
{
    Duel *duel = duel_create("turns", BOT_HARD, 1900);
    int skip = weigh(duel, "skip", (Attack){0})->worth;
    assert_true(skip > weigh(duel, "rocket", lob(duel->match->rules.physics.charge_ticks / 2))->worth);
    assert_true(skip > weigh(duel, "shove", (Attack){0})->worth);
    duel_destroy(duel);
}

TEST(a_flare_is_the_better_the_closer_it_lands_to_where_the_enemy_may_be)
{
    Duel *duel = duel_create("turns", BOT_HARD, 1900);
    int full = duel->match->rules.physics.charge_ticks;
    duel->fighter.search.is_scouting = true;
    int short_throw = weigh(duel, "flare", lob(full / 4))->worth;
    assert_true(weigh(duel, "flare", lob(full / 2))->worth > short_throw);
    duel_destroy(duel);
}

TEST(an_attack_that_would_be_refused_is_never_the_best)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    assert_non_null(weigh(duel, "teleport", (Attack){.target = {600, CHEST}}));
    assert_null(weigh(duel, "teleport", (Attack){.target = {600, ARENA_FLOOR + 100}}));
    duel_destroy(duel);
}

TEST(no_work_goes_into_a_search_without_ideas_and_no_trial_into_polishing_a_skip)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    Fighter *fighter = &duel->fighter;
    survey_begin(&fighter->survey, &duel->mind, 0);
    search_begin(&fighter->search, &duel->mind, false);
    duel->mind.work_left = 100;
    search_work(&fighter->search, &duel->mind, &fighter->survey, 50);
    assert_int_equal(duel->mind.work_left, 100);
    assert_null(search_best(&fighter->search));

    weigh(duel, "skip", (Attack){0});
    duel->mind.work_left = 100;
    duel->mind.workbench->world.tick = 0;
    search_work(&fighter->search, &duel->mind, &fighter->survey, 100);
    assert_int_equal(duel->mind.workbench->world.tick, 0);
    duel_destroy(duel);
}

TEST(a_varied_attack_stays_within_a_full_charge_and_the_time_to_retreat)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    int full = duel->match->rules.physics.charge_ticks;
    duel->match->rules.retreat_ticks = SECOND / 2;
    int longest_retreat = 0;
    for (int i = 0; i < 200; i++) {
        Attack attack = hunch_vary(&duel->mind, lob(i % 2 ? 1 : full));
        assert_between(attack.charge_ticks, 1, full);
        longest_retreat = max_int(longest_retreat, attack.retreat_ticks);
    }
    assert_between(longest_retreat, 1, duel->match->rules.retreat_ticks);
    duel_destroy(duel);
}

RUN_TESTS(CASE(only_a_hard_bot_thinks_of_skipping_and_only_in_turns),
          CASE(a_scout_thinks_only_of_light_unless_it_has_none),
          CASE(with_a_barrel_left_of_its_last_round_a_bot_thinks_only_of_that),
          CASE(a_first_barrel_is_worth_more_than_the_second_for_the_shot_that_is_still_to_come),
          CASE(a_hit_that_leaves_no_mark_is_worth_as_much_from_far_as_from_very_far),
          CASE(skipping_is_better_than_a_wide_miss_or_a_blow_at_the_air),
          CASE(a_flare_is_the_better_the_closer_it_lands_to_where_the_enemy_may_be),
          CASE(an_attack_that_would_be_refused_is_never_the_best),
          CASE(no_work_goes_into_a_search_without_ideas_and_no_trial_into_polishing_a_skip),
          CASE(a_varied_attack_stays_within_a_full_charge_and_the_time_to_retreat))
