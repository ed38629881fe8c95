/* Who sees what in the dark. */
#include "range.h"
#include "sim/light.h"

static Arena *range_in_the_dark(Darkness darkness, int teams)
{
    Rules rules = range_rules();
    rules.physics.darkness = darkness;
    return range_with(rules, teams);
}

static TeamSet seen_by(const Arena *arena, int x, int y)
{
    return light_seen_by(&arena->match.world, &arena->match.rules.physics, (Point){x, y});
}

TEST(allies_share_their_light_and_the_dead_give_none)
{
    Arena *arena = range_in_the_dark(DARKNESS_SPOT, 3);
    Sim sim = arena_sim(arena);
    sim.world->teams[2].alliance = 0;
    assert_int_equal(seen_by(arena, 100, CHEST), team_set(0) | team_set(2));
    assert_int_equal(seen_by(arena, 250, CHEST), team_set(0) | team_set(1) | team_set(2));
    unit_kill(&sim, arena_unit(arena, 0), CAUSE_WOUNDS);
    assert_int_equal(seen_by(arena, 100, CHEST), 0);
    arena_destroy(arena);
}

TEST(a_beam_follows_the_aim_on_foot_and_the_heading_in_the_air_and_has_a_halo)
{
    Arena *arena = range_in_the_dark(DARKNESS_BEAM, 1);
    arena->inputs.teams[0] = (Input){BUTTON_LEFT, .face = 1};
    arena_run(arena, 1);
    assert_true(seen_by(arena, 590, CHEST) && seen_by(arena, 170, CHEST));
    assert_false(seen_by(arena, 620, CHEST) || seen_by(arena, 150, CHEST) || seen_by(arena, 205, 400));
    unit_throw(arena_unit(arena, 0), (Vec){0, FIXED(-8)});
    assert_true(seen_by(arena, 205, 400) && !seen_by(arena, 590, CHEST));
    assert_int_equal(light_beam_angle(FOOTING_AIR, (Vec){0}, ANGLE_HALF), ANGLE_HALF);
    arena_destroy(arena);
}

TEST(a_shot_and_then_its_explosion_light_their_surroundings_for_everyone_for_a_moment)
{
    Arena *arena = range_in_the_dark(DARKNESS_SPOT, 1);
    Sim sim = arena_sim(arena);
    Body *rocket = put_shell(arena, "rocket", 900, 300);
    put_shell(arena, "mine", 1500, 300);
    assert_int_equal(seen_by(arena, 940, 300), EVERY_TEAM);
    assert_false(seen_by(arena, 1000, 300) || seen_by(arena, 1500, 300));
    body_set_off(&sim, rocket);
    arena_run(arena, FLASH_TICKS - 1);
    assert_true(seen_by(arena, 1000, 300) == EVERY_TEAM && !seen_by(arena, 1200, 300));
    arena_run(arena, 1);
    assert_int_equal(seen_by(arena, 900, 300), 0);
    arena_destroy(arena);
}

TEST(in_daylight_everyone_sees_everything)
{
    Arena *arena = range_create(1);
    assert_int_equal(seen_by(arena, 1900, 0), EVERY_TEAM);
    arena_destroy(arena);
}

TEST(past_16_flashes_the_oldest_goes_out)
{
    Arena *arena = range_in_the_dark(DARKNESS_SPOT, 1);
    Sim sim = arena_sim(arena);
    for (int i = 0; i < MAX_FLASHES + 2; i++) {
        light_flash(&sim, (Point){100 * i, 100}, 0);
        arena_run(arena, 1);
    }
    for (int i = 0; i < MAX_FLASHES + 2; i++)
        assert_int_equal(seen_by(arena, 100 * i, 100) == EVERY_TEAM, i >= 2);
    arena_destroy(arena);
}

TEST(a_dark_map_overrides_the_rules_and_a_light_one_does_not)
{
    for (Darkness darkness = DARKNESS_OFF; darkness <= DARKNESS_SPOT; darkness++) {
        Rules rules = range_rules();
        Map map = flat_map();
        rules.physics.darkness = DARKNESS_BEAM;
        map.layout.darkness = darkness;
        Arena *arena = arena_on(map, &rules, 1, 1);
        assert_int_equal(arena->match.rules.physics.darkness, darkness ? darkness : DARKNESS_BEAM);
        arena_destroy(arena);
    }
}

TEST(a_beam_lights_its_very_edge)
{
    Arena *arena = range_in_the_dark(DARKNESS_BEAM, 1);
    arena->match.rules.physics.beam_degrees = 180;
    assert_true(seen_by(arena, 205, 400) && !seen_by(arena, 204, 400));
    arena_destroy(arena);
}

TEST(a_new_flash_takes_the_place_of_one_that_has_just_gone_out)
{
    Arena *arena = range_in_the_dark(DARKNESS_SPOT, 1);
    Sim sim = arena_sim(arena);
    light_flash(&sim, (Point){900, 100}, 0);
    arena_run(arena, FLASH_TICKS);
    light_flash(&sim, (Point){1500, 100}, 0);
    assert_int_equal(sim.world->flash_count, 1);
    arena_destroy(arena);
}

RUN_TESTS(CASE(allies_share_their_light_and_the_dead_give_none),
          CASE(a_beam_follows_the_aim_on_foot_and_the_heading_in_the_air_and_has_a_halo),
          CASE(a_shot_and_then_its_explosion_light_their_surroundings_for_everyone_for_a_moment),
          CASE(in_daylight_everyone_sees_everything), CASE(past_16_flashes_the_oldest_goes_out),
          CASE(a_dark_map_overrides_the_rules_and_a_light_one_does_not), CASE(a_beam_lights_its_very_edge),
          CASE(a_new_flash_takes_the_place_of_one_that_has_just_gone_out))
