/* What a bot learns by trying an attack out. */
#include "duel.h"

static Outcome try_out(Duel *duel, Attack attack)
{
    mind_look(&duel->mind);
    return trial_run(&duel->mind, &(Stance){.motion = duel->own->motion}, &attack);
}

/* Straight to the right. */
static Outcome try_weapon(Duel *duel, const char *weapon)
{
    duel_give(duel, weapon, 1);
    return try_out(duel, (Attack){.weapon = weapon_named(weapon), .charge_ticks = 1});
}

TEST(a_refused_attack_is_told_apart_and_not_played_out)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    duel_give(duel, "teleport", 1);
    duel_lay(duel, "dynamite", 1500);
    Attack attack = {.weapon = weapon_named("teleport"), .target = {600, CHEST}};
    Outcome outcome = try_out(duel, attack);
    assert_false(outcome.is_refused);
    assert_int_equal(outcome.stands_at.x, 600);

    attack.target.y = ARENA_FLOOR + 100;
    assert_true(try_out(duel, attack).is_refused);
    assert_int_equal(duel->mind.workbench->world.tick, duel->match->world.tick + 1);
    duel_destroy(duel);
}

TEST(a_shell_that_a_gate_stops_is_lost_there_whatever_goes_off_later)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    Layout *layout = &duel->arena->map.layout;
    layout->zones[layout->zone_count++] = (Zone){ZONE_SPEED, {400, 0, 10, ARENA_FLOOR}, .min_speed = MAX_SPEED};
    duel_lay(duel, "dynamite", 1500);
    duel_give(duel, "mortar", 1);
    Outcome outcome = try_out(duel, (Attack){.weapon = weapon_named("mortar"), .angle = DEGREES(-45)});
    assert_between(outcome.impact.x, 390, 420);
    duel_destroy(duel);
}

static void lay_gas(Duel *duel, const Unit *unit)
{
    int gas = shell_get(WEAPONS[weapon_named("gas_bomb")].shell)->effect.spawn.shell;
    body_add(&duel->sim, gas, NONE, unit->motion.position, (Vec){0});
}

TEST(poison_counts_as_harm_only_if_it_is_new_and_for_no_more_than_it_can_take)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    lay_gas(duel, duel->enemy);
    assert_between(try_weapon(duel, "skip").harm, 10 * duel->match->rules.poison_damage, 10 * duel->enemy->health);
    duel->enemy->health = 3;
    assert_int_equal(try_weapon(duel, "skip").harm, 10 * 2);
    duel->enemy->is_poisoned = true;
    assert_int_equal(try_weapon(duel, "skip").harm, 0);
    duel_destroy(duel);
}

TEST(a_kill_is_worth_the_same_if_the_victim_is_poisoned_first)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    duel->enemy->health = 10;
    duel_lay(duel, "dynamite", 920);
    int harm = try_weapon(duel, "skip").harm;
    assert_true(harm > 10 * duel->enemy->health);
    lay_gas(duel, duel->enemy);
    assert_int_equal(try_weapon(duel, "skip").harm, harm);
    duel_destroy(duel);
}

TEST(a_place_is_the_worse_for_a_living_friend_close_by)
{
    Duel *duel = duel_create("turns", BOT_HARD, OWN_X + 40);
    assert_int_equal(try_weapon(duel, "skip").worth, 0);
    Unit *friend = unit_add(&duel->sim, 0, (Point){OWN_X - 40, STANDING});
    assert_true(try_weapon(duel, "skip").worth < 0);
    unit_kill(&duel->sim, friend, CAUSE_WOUNDS);
    assert_int_equal(try_weapon(duel, "skip").worth, 0);
    duel_destroy(duel);
}

TEST(low_ground_is_the_worse_from_the_round_of_sudden_death_on)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    duel->match->rules.water_rise = 40;
    duel->match->world.water_level = ARENA_FLOOR + 100;
    duel->match->rules.sudden_death_round = duel->match->round + 1;
    assert_int_equal(try_weapon(duel, "skip").worth, 0);
    duel->match->round++;
    assert_true(try_weapon(duel, "skip").worth < 0);
    duel->match->world.water_level = ARENA_WATER;
    assert_int_equal(try_weapon(duel, "skip").worth, 0);
    duel_destroy(duel);
}

TEST(a_lagging_enemys_bullets_do_not_find_the_bot_at_a_place_that_it_imagines_it_has_left)
{
    Duel *duel = duel_create("realtime", BOT_HARD, OWN_X + 100);
    int gun = weapon_named("machine_gun");
    duel->match->world.teams[1].ammo[gun] = 1;
    duel->arena->inputs.teams[1] = (Input){.face = -1, .weapon = gun, .view_lag_ticks = MAX_REWIND_TICKS};
    arena_press(duel->arena, 1, BUTTON_FIRE, 1);
    assert_true(try_weapon(duel, "skip").worth < 0);

    Stance behind = {.motion = {.position = vec_from_point((Point){OWN_X + 300, STANDING}), .facing = 1}};
    assert_int_equal(trial_run(&duel->mind, &behind, &(Attack){.weapon = weapon_named("skip")}).worth, 0);
    duel_destroy(duel);
}

RUN_TESTS(CASE(a_refused_attack_is_told_apart_and_not_played_out),
          CASE(a_shell_that_a_gate_stops_is_lost_there_whatever_goes_off_later),
          CASE(poison_counts_as_harm_only_if_it_is_new_and_for_no_more_than_it_can_take),
          CASE(a_kill_is_worth_the_same_if_the_victim_is_poisoned_first),
          CASE(a_place_is_the_worse_for_a_living_friend_close_by),
          CASE(low_ground_is_the_worse_from_the_round_of_sudden_death_on),
          CASE(a_lagging_enemys_bullets_do_not_find_the_bot_at_a_place_that_it_imagines_it_has_left))
