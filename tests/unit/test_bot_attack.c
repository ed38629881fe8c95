/* The buttons that a bot presses once its shot has left. */
#include "duel.h"

TEST(a_guided_shell_is_steered_if_it_can_be_and_set_off_once_it_gets_no_closer)
{
    static const struct {
        const char *weapon;
        Point velocity, to_target;
        Buttons buttons;
    } cases[] = {
        {"steered_missile", {4, 0}, {40, 0}, 0},
        {"steered_missile", {4, 0}, {40, 20}, BUTTON_RIGHT},
        {"steered_missile", {4, 0}, {40, -20}, BUTTON_LEFT},
        {"steered_missile", {4, 0}, {-10, 20}, BUTTON_FIRE},
        {"steered_missile", {4, 0}, {-10, -20}, BUTTON_FIRE},
        {"steered_missile", {4, 0}, {-100, 20}, BUTTON_RIGHT},
        {"steered_missile", {0, 4}, {0, 40}, 0},
        {"walking_bomb", {2, 0}, {40, 20}, 0},
        {"walking_bomb", {-2, 0}, {-40, 20}, 0},
        {"walking_bomb", {1, -4}, {30, 20}, 0}, /* a hop takes it away only for a moment */
        {"walking_bomb", {2, 0}, {0, 20}, BUTTON_FIRE},
        {"walking_bomb", {0, -4}, {30, 0}, BUTTON_FIRE}, /* at a wall */
        {"walking_bomb", {2, 0}, {-10, 0}, BUTTON_FIRE},
        {"walking_bomb", {-2, 0}, {10, 0}, BUTTON_FIRE},
        {"walking_bomb", {2, 0}, {-100, 0}, 0},
    };
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Point at = {600, 300};
        Attack attack = {.weapon = weapon_named(cases[i].weapon),
                         .target = {at.x + cases[i].to_target.x, at.y + cases[i].to_target.y}};
        duel->own->arm = (Arm){.weapon = attack.weapon, .is_guiding = true};
        Body *shell = body_add(&duel->sim, WEAPONS[attack.weapon].shell, world_unit_index(duel->sim.world, duel->own),
                               vec_from_point(at), vec_from_point(cases[i].velocity));
        Input input;
        assert_true(attack_follow_up(&attack, duel->sim.world, duel->own, 10, &input));
        if (input.buttons != cases[i].buttons)
            fail_msg("case %d presses %d", i, input.buttons);
        body_remove(duel->sim.world, shell);
    }
    duel_destroy(duel);
}

TEST(a_bot_faces_the_way_that_it_retreats_and_stops_when_it_planned_to)
{
    Duel *duel = duel_create("turns", BOT_HARD, 900);
    Attack attack = {.weapon = weapon_named("rocket"), .retreat = -1, .retreat_ticks = 20};
    int tick = 0;
    for (; attack_follow_up(&attack, duel->sim.world, duel->own, tick, &duel->arena->inputs.teams[0]); tick++) {
        arena_run(duel->arena, 1);
        assert_int_equal(duel->own->motion.facing, tick == 0 ? 1 : -1);
    }
    assert_int_equal(tick, attack.retreat_ticks);
    assert_between(vec_round(duel->own->motion.position).x, 0, OWN_X - 10);
    duel_destroy(duel);
}

TEST(in_real_time_a_bot_sets_off_its_remote_charge_though_it_has_attacked_before)
{
    Duel *duel = duel_create("realtime", BOT_HARD, OWN_X + 150);
    duel_give(duel, "sniper_rifle", 1);
    assert_string_equal(duel_next_shot(duel, 10 * SECOND), "sniper_rifle");
    duel_give(duel, "remote_charge", 1);
    assert_string_equal(duel_next_shot(duel, 20 * SECOND), "remote_charge");
    assert_int_equal(live_bodies(duel->sim.world), 1);
    for (int tick = 0; live_bodies(duel->sim.world); tick++) {
        assert_between(tick, 0, 5 * SECOND);
        duel_step(duel);
    }
    duel_destroy(duel);
}

RUN_TESTS(CASE(a_guided_shell_is_steered_if_it_can_be_and_set_off_once_it_gets_no_closer),
          CASE(a_bot_faces_the_way_that_it_retreats_and_stops_when_it_planned_to),
          CASE(in_real_time_a_bot_sets_off_its_remote_charge_though_it_has_attacked_before))
