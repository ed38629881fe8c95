/* The parts of an effect at their limits, and strikes from the sky. */
#include "range.h"
#include "sim/effect.h"
#include "sim/launch.h"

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

TEST(an_explosion_is_announced_with_its_radius)
{
    Arena *arena = range_create(1);
    put_shell(arena, "fragment", 900, CHEST);
    assert_int_equal(await_event(arena, EVENT_EXPLOSION, SECOND).amount,
                     shell_get(shell_named("fragment"))->effect.blast.crater_radius);
    arena_destroy(arena);
}

TEST(a_flyover_heads_level_the_way_that_its_caller_faces)
{
    Arena *arena = range_create(1);
    Event flyover = call_air_strike(arena, (Point){900, ARENA_FLOOR});
    assert_true(flyover.to.x > flyover.at.x && flyover.to.y == flyover.at.y);
    arena_destroy(arena);
}

TEST(a_strike_in_a_cave_starts_clear_of_the_roof)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    arena->map.terrain->is_walled = true;
    Shot shot = {.weapon = weapon_named("mine_drop"), .target = {900, 500}};
    assert_int_equal(launch_shot(&sim, arena_unit(arena, 0), &shot), REFUSAL_NONE);
    FOR_EACH_BODY (mine, sim.world)
        assert_true(body_box(mine).y >= 0);
    assert_int_equal(count_shells(arena, "mine"), 4);
    arena_destroy(arena);
}

TEST(a_strike_is_refused_to_its_caller_unless_the_pool_has_room_for_all_its_bombs)
{
    Arena *arena = range_create(2);
    for (int i = 0; i < MAX_BODIES - 4; i++)
        put_shell(arena, "flare", 1500, 100);
    arena->inputs.teams[1] = (Input){BUTTON_FIRE, 1, .weapon = weapon_named("air_strike"), .target = {900, 500}};
    Event refused = await_event(arena, EVENT_REFUSED, 1);
    assert_true(refused.unit == 1 && refused.refusal == REFUSAL_CROWDED);
    arena_destroy(arena);
}

TEST(a_girders_tips_may_rest_in_the_land_but_not_its_middle_two_thirds)
{
    Arena *arena = range_create(1);
    const Build *girder = &weapon_get(weapon_named("girder"))->effect.build;
    int reach = girder->length / 3 + girder->radius;
    for (int is_clear = 0; is_clear <= 1; is_clear++) {
        Shot shot = {
            .weapon = weapon_named("girder"), .angle = ANGLE_QUARTER, .target = {250, ARENA_FLOOR - reach - is_clear}};
        assert_int_equal(launch_check_target(arena->map.terrain, (Point){205, CHEST}, &shot),
                         is_clear ? REFUSAL_NONE : REFUSAL_BLOCKED);
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(the_weakest_blast_that_throws_a_unit_has_an_impulse_of_two_fifths),
          CASE(with_craters_turned_off_a_blast_takes_no_pixel_of_land),
          CASE(an_effect_spawns_only_the_shells_that_the_pool_has_room_for),
          CASE(low_gravity_outlasts_the_shots_that_are_fired_in_it), CASE(a_turn_waits_for_a_leap_from_its_first_tick),
          CASE(a_strike_without_gravity_still_starts_within_the_margins_of_the_world),
          CASE(a_strike_on_a_caves_very_top_starts_there_and_does_not_pass_through_its_caller),
          CASE(an_explosion_is_announced_with_its_radius), CASE(a_flyover_heads_level_the_way_that_its_caller_faces),
          CASE(a_strike_in_a_cave_starts_clear_of_the_roof),
          CASE(a_strike_is_refused_to_its_caller_unless_the_pool_has_room_for_all_its_bombs),
          CASE(a_girders_tips_may_rest_in_the_land_but_not_its_middle_two_thirds))
