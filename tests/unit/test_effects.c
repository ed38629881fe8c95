/* The parts of an effect at their limits, and strikes from the sky. */
#include "range.h"
#include "sim/effect.h"

static void apply(Arena *arena, Effect effect, Point at)
{
    Sim sim = arena_sim(arena);
    effect_apply(&sim, &effect, &(Site){at, .owner = NONE});
}

TEST(the_weakest_blast_that_throws_a_unit_has_an_impulse_of_two_fifths)
{
    Arena *arena = range_create(1);
    const Motion *motion = &arena_unit(arena, 0)->motion;
    apply(arena, (Effect){.blast = {.reach = 10, .impulse = FIXED(0.4) - 1}}, motion_centre(motion));
    assert_false(motion->is_tumbling);
    apply(arena, (Effect){.blast = {.reach = 10, .impulse = FIXED(0.4)}}, motion_centre(motion));
    assert_true(motion->is_tumbling);
    arena_destroy(arena);
}

TEST(with_craters_turned_off_a_blast_takes_no_pixel_of_land)
{
    Arena *arena = range_create(1);
    int64_t whole = land_pixels(arena->map.terrain);
    arena->match.rules.physics.crater_size = 0;
    apply(arena, (Effect){.blast = {.reach = 100, .crater_radius = 50}}, (Point){900, ARENA_FLOOR});
    assert_int_equal(land_pixels(arena->map.terrain), whole);
    arena_destroy(arena);
}

TEST(an_effect_spawns_only_the_shells_that_the_pool_has_room_for)
{
    Arena *arena = range_create(1);
    for (int i = 0; i < MAX_BODIES - 2; i++)
        put_shell(arena, "flare", 1500, 100);
    apply(arena, (Effect){.spawn = {shell_named("fragment"), .count = 5}}, (Point){900, 100});
    assert_int_equal(count_shells(arena, "fragment"), 2);
    arena_destroy(arena);
}

TEST(low_gravity_outlasts_the_shots_that_are_fired_in_it)
{
    Arena *arena = range_create(1);
    shoot(arena, 0, "low_gravity", 0);
    arena_run(arena, SECOND);
    shoot(arena, 0, "bat", 0);
    assert_int_equal(arena->counts[EVENT_FIRED], 2);
    assert_between(arena->match.world.low_gravity_ticks, 28 * SECOND, 29 * SECOND);
    arena_destroy(arena);
}

TEST(a_turn_waits_for_a_leap_from_its_first_tick)
{
    Arena *arena = range_create(1);
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, .weapon = weapon_named("uppercut")};
    arena_run_to_event(arena, EVENT_FIRED, 1);
    assert_false(arena->match.world.is_quiet);
    arena_destroy(arena);
}

static Event call_air_strike(Arena *arena, Point target)
{
    arena->inputs.teams[0] = (Input){BUTTON_FIRE, 1, .weapon = weapon_named("air_strike"), .target = target};
    return await_event(arena, EVENT_FLYOVER, 1);
}

TEST(a_strike_without_gravity_still_starts_within_the_margins_of_the_world)
{
    Arena *arena = range_create(1);
    arena->match.rules.physics.gravity = 0;
    assert_int_equal(call_air_strike(arena, (Point){0, ARENA_FLOOR}).at.x, -SIDE_MARGIN / 2);
    assert_int_equal(count_shells(arena, "strike_bomb"), 5);
    arena_destroy(arena);
}

TEST(a_strike_on_a_caves_very_top_starts_there_and_does_not_pass_through_its_caller)
{
    Arena *arena = range_create(1);
    Unit *caller = arena_unit(arena, 0);
    arena->map.terrain->is_walled = true;
    arena_place(caller, 895, 0);
    assert_int_equal(call_air_strike(arena, (Point){900, 0}).at.x, 900);
    assert_int_equal(caller->health, 75);
    arena_destroy(arena);
}

RUN_TESTS(CASE(the_weakest_blast_that_throws_a_unit_has_an_impulse_of_two_fifths),
          CASE(with_craters_turned_off_a_blast_takes_no_pixel_of_land),
          CASE(an_effect_spawns_only_the_shells_that_the_pool_has_room_for),
          CASE(low_gravity_outlasts_the_shots_that_are_fired_in_it), CASE(a_turn_waits_for_a_leap_from_its_first_tick),
          CASE(a_strike_without_gravity_still_starts_within_the_margins_of_the_world),
          CASE(a_strike_on_a_caves_very_top_starts_there_and_does_not_pass_through_its_caller))
