/* A bot that takes a team over. */
#include "bot/bot.h"
#include "support/arena.h"

static void let_bot_play(Arena *arena, Bots *bots, Workbench *workbench, int ticks)
{
    for (; ticks > 0; ticks--) {
        workbench_begin_ticks(workbench, 1);
        arena->inputs.teams[0] = bots_play(bots, 0, BOT_EASY, workbench);
        arena_run(arena, 1);
    }
}

TEST(a_bot_that_gets_a_team_back_starts_afresh_and_cancels_the_shot_that_was_being_charged)
{
    Arena *arena = arena_create(rules_default(), 2);
    Bots *bots = bots_create(&arena->match, &arena->map, 7);
    Workbench *workbench = workbench_create();
    let_bot_play(arena, bots, workbench, 5);

    arena->inputs.teams[0] = (Input){.buttons = BUTTON_FIRE, .weapon = weapon_named("rocket")};
    arena_run(arena, 10);
    assert_true(arena_unit(arena, 0)->arm.charge_ticks > 0);

    let_bot_play(arena, bots, workbench, 3);
    assert_int_equal(arena_unit(arena, 0)->arm.charge_ticks, 0);
    assert_int_equal(live_bodies(&arena->match.world), 0);
    workbench_destroy(workbench);
    bots_destroy(bots);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_bot_that_gets_a_team_back_starts_afresh_and_cancels_the_shot_that_was_being_charged))
