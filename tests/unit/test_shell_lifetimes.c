/* What holds for every row of the table of shells: how it ends, and how long a turn waits for it. */
#include "range.h"
#include "sim/effect.h"

enum {
    FAR_X = 1200, /* from every unit */
    LONGEST_WAIT_TICKS = 15 * SECOND,
};

static const Shell *const FIRST_SHELL = &SHELLS[NO_SHELL + 1];

/* Bots and sounds go by the trigger, and the body by the ticks. */
TEST(a_shell_with_a_fuse_of_its_own_has_that_trigger_and_lasts_just_so_long)
{
    for (const Shell *shell = FIRST_SHELL; shell < SHELLS + SHELL_COUNT; shell++) {
        if (!shell->fuse_ticks)
            continue;
        if (!(shell->triggers & TRIGGER_FUSE))
            fail_msg("%s has a fuse, but not its trigger", shell->key);
        Arena *arena = range_create(1);
        Body *body = put_shell(arena, shell->key, FAR_X, 100);
        int ticks = 0;
        for (; count_shells(arena, shell->key) && ticks <= shell->fuse_ticks; ticks++) {
            body->position = vec_from_point((Point){FAR_X, 100});
            body->velocity = (Vec){0};
            arena_run(arena, 1);
        }
        if (ticks != shell->fuse_ticks)
            fail_msg("%s lasted %d ticks, not %d", shell->key, ticks, shell->fuse_ticks);
        arena_destroy(arena);
    }
}

TEST(a_shell_that_flies_point_first_goes_off_on_the_unit_that_it_hits)
{
    for (const Shell *shell = FIRST_SHELL; shell < SHELLS + SHELL_COUNT; shell++) {
        if (shell->look != LOOK_POINTS_AHEAD)
            continue;
        Arena *arena = range_create(1);
        put_shell(arena, shell->key, 200, STANDING - 15)->velocity = (Vec){0, FIXED(4)};
        arena_run(arena, SECOND / 3);
        if (count_shells(arena, shell->key))
            fail_msg("%s is still there", shell->key);
        arena_destroy(arena);
    }
}

TEST(a_shell_that_nothing_triggers_can_be_shot_to_pieces)
{
    for (const Shell *shell = FIRST_SHELL; shell < SHELLS + SHELL_COUNT; shell++) {
        if (shell->triggers)
            continue;
        Arena *arena = range_create(1);
        Sim sim = arena_sim(arena);
        Point at = body_centre(put_shell(arena, shell->key, FAR_X, ARENA_FLOOR - 10));
        blast_strike(&sim, &(Blast){.damage = 50, .reach = 20}, at, 0);
        arena_run(arena, SECOND / 2);
        if (count_shells(arena, shell->key))
            fail_msg("%s is still there", shell->key);
        arena_destroy(arena);
    }
}

TEST(no_shell_that_is_left_alone_holds_up_a_turn_for_long)
{
    for (const Shell *shell = FIRST_SHELL; shell < SHELLS + SHELL_COUNT; shell++) {
        Arena *arena = range_create(1);
        put_shell(arena, shell->key, FAR_X, ARENA_FLOOR - 50);
        int ticks = 0;
        do {
            arena_run(arena, 1);
            if (++ticks > LONGEST_WAIT_TICKS)
                fail_msg("the world is still not quiet after %s", shell->key);
        } while (!arena->match.world.is_quiet);
        arena_destroy(arena);
    }
}

TEST(the_bombs_of_a_napalm_strike_drift_with_the_wind_and_those_of_an_air_strike_do_not)
{
    Arena *arena = range_create(1);
    arena->match.rules.physics.wind = FIXED(0.1);
    const Body *napalm = put_shell(arena, "napalm_bomb", FAR_X, 0);
    const Body *plain = put_shell(arena, "strike_bomb", FAR_X + 100, 0);
    arena_run(arena, SECOND / 2);
    assert_true(body_centre(napalm).x > FAR_X);
    assert_int_equal(body_centre(plain).x, FAR_X + 100);
    arena_destroy(arena);
}

TEST(a_shell_that_waits_to_lie_still_goes_off_40_ticks_after_it_does)
{
    Arena *arena = range_create(1);
    const Body *bomb = put_shell(arena, "huge_bomb", 900, CHEST);
    for (int tick = 0; tick < SECOND && !bomb->is_asleep; tick++)
        arena_run(arena, 1);
    assert_int_equal(arena_run_to_event(arena, EVENT_EXPLOSION, SECOND), 40);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_shell_with_a_fuse_of_its_own_has_that_trigger_and_lasts_just_so_long),
          CASE(a_shell_that_flies_point_first_goes_off_on_the_unit_that_it_hits),
          CASE(a_shell_that_nothing_triggers_can_be_shot_to_pieces),
          CASE(no_shell_that_is_left_alone_holds_up_a_turn_for_long),
          CASE(the_bombs_of_a_napalm_strike_drift_with_the_wind_and_those_of_an_air_strike_do_not),
          CASE(a_shell_that_waits_to_lie_still_goes_off_40_ticks_after_it_does))
