/* What a bot knows, guesses and imagines. */
#include "duel.h"

#include "sim/box.h"
#include "terrain/probe.h"

enum {
    OUT_OF_SIGHT = 1500
};

static Sighting *sighting_of(Duel *duel, const Unit *unit)
{
    return &duel->mind.sightings[world_unit_index(duel->sim.world, unit)];
}

static Unit *imagined(Duel *duel, const Unit *unit)
{
    return &mind_imagine(&duel->mind)->units[world_unit_index(duel->sim.world, unit)];
}

TEST(an_enemy_that_dies_out_of_sight_is_forgotten)
{
    Duel *duel = duel_create("night", BOT_HARD, OWN_X + 100);
    Point centre = {0};
    arena_place(duel->own, OUT_OF_SIGHT, STANDING);
    mind_look(&duel->mind);
    assert_true(mind_pick_enemy(&duel->mind, (Point){0}, &centre));
    assert_int_equal(centre.x, motion_centre(&duel->enemy->motion).x);

    unit_kill(&duel->sim, duel->enemy, CAUSE_WATER);
    mind_look(&duel->mind);
    assert_false(mind_pick_enemy(&duel->mind, (Point){0}, &centre));
    duel_destroy(duel);
}

TEST(a_bot_that_knows_of_no_enemy_guesses_anew_each_time_at_dark_dry_ground_with_room_to_stand)
{
    static const Rect lake = {700, ARENA_FLOOR, 300, ARENA_WATER + 50 - ARENA_FLOOR};
    static const Rect cliff = {1100, 0, 300, ARENA_FLOOR};
    static const Rect ledge = {1600, 200, 400, 10};
    Duel *duel = duel_create("night", BOT_HARD, OUT_OF_SIGHT);
    const Terrain *terrain = duel->arena->map.terrain;
    const Sighting *guess = sighting_of(duel, duel->enemy);
    duel_stamp(duel, stamp_erase(shape_rect(lake)));
    duel_stamp(duel, stamp_fill(shape_rect(cliff), MATERIAL_LAND));
    duel_stamp(duel, stamp_fill(shape_rect(ledge), MATERIAL_LAND));
    int on_ledge = 0;
    int under_ledge = 0;
    for (int i = 0; i < 400; i++) {
        assert_true(mind_guess(&duel->mind));
        assert_int_equal(guess->knowledge, KNOWS_GUESS);
        assert_false(mind_sees(&duel->mind, guess->corner));
        assert_false(probe_rect(terrain, unit_box_at(guess->corner)));
        assert_true(box_is_supported(terrain, guess->corner));
        assert_between(guess->corner.y, 0, STANDING);
        on_ledge += guess->corner.y < ledge.y;
        under_ledge += guess->corner.y > ledge.y && guess->corner.x > ledge.x;
    }
    assert_between(on_ledge, 20, 200);
    assert_between(under_ledge, 20, 200);
    duel_destroy(duel);
}

TEST(a_guess_stands_for_a_living_enemy_and_is_made_only_if_there_is_one_and_ground_for_it)
{
    Duel *duel = duel_create("night", BOT_HARD, OUT_OF_SIGHT);
    Unit *dead = unit_add(&duel->sim, 1, (Point){OUT_OF_SIGHT + 100, STANDING});
    Unit *friend = unit_add(&duel->sim, 0, (Point){OWN_X + 50, STANDING});
    unit_kill(&duel->sim, dead, CAUSE_WATER);
    mind_look(&duel->mind);
    assert_true(mind_guess(&duel->mind));
    assert_int_equal(sighting_of(duel, duel->enemy)->knowledge, KNOWS_GUESS);
    assert_int_equal(sighting_of(duel, dead)->knowledge, KNOWS_NOTHING);
    assert_int_equal(sighting_of(duel, friend)->knowledge, KNOWS_NOW);

    duel->match->world.water_level = ARENA_FLOOR - 100;
    assert_true(mind_guess(&duel->mind));
    assert_int_equal(sighting_of(duel, duel->enemy)->knowledge, KNOWS_NOTHING);

    duel->match->world.water_level = ARENA_WATER;
    unit_kill(&duel->sim, duel->enemy, CAUSE_WATER);
    Random before = duel->mind.random;
    assert_true(mind_guess(&duel->mind));
    assert_int_equal(duel->mind.random.state, before.state);
    duel_destroy(duel);
}

TEST(a_bot_that_sees_an_enemy_does_not_guess)
{
    Duel *duel = duel_create("night", BOT_HARD, OWN_X + 100);
    assert_false(mind_guess(&duel->mind));
    assert_int_equal(sighting_of(duel, duel->enemy)->knowledge, KNOWS_NOW);
    duel_destroy(duel);
}

TEST(an_unknown_enemy_is_imagined_dead_and_a_remembered_one_stays_where_it_was_seen)
{
    Duel *duel = duel_create("night", BOT_HARD, OUT_OF_SIGHT);
    assert_false(unit_is_alive(imagined(duel, duel->enemy)));

    arena_place(duel->enemy, OWN_X, STANDING - 100);
    mind_look(&duel->mind);
    arena_place(duel->own, OUT_OF_SIGHT, STANDING);
    mind_look(&duel->mind);
    const Unit *enemy = imagined(duel, duel->enemy);
    Sim sim = duel->sim;
    sim.world = &duel->mind.workbench->world;
    for (int tick = 0; tick < SECOND; tick++)
        world_step(&sim);
    assert_true(unit_is_alive(enemy));
    assert_int_equal(vec_round(enemy->motion.position).y, STANDING - 100);
    duel_destroy(duel);
}

TEST(a_bot_imagines_that_its_own_shot_leaves_at_once_and_does_not_know_the_held_shots_of_others)
{
    Duel *duel = duel_create("simultaneous", BOT_HARD, 900);
    duel->match->world.teams[1].ammo[weapon_named("rocket")] = 1;
    arena_press(duel->arena, 1, BUTTON_FIRE, 10);
    assert_true(duel->enemy->arm.is_cocked);
    assert_false(imagined(duel, duel->enemy)->arm.is_cocked);
    assert_false(mind_imagine(&duel->mind)->holds_fire);
    duel_destroy(duel);
}

TEST(only_in_real_time_does_a_bot_leave_out_the_shots_that_are_about_to_go_off)
{
    static const struct {
        const char *preset, *weapon;
        int imagined;
    } cases[] = {
        {"turns", "rocket", 1},      {"turns", "dynamite", 1}, {"realtime", "rocket", 0},
        {"realtime", "dynamite", 0}, {"realtime", "mine", 1},  {"realtime", "flare", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Duel *duel = duel_create(cases[i].preset, BOT_HARD, 900);
        Body *spent = duel_lay(duel, "grenade", 500);
        duel_lay(duel, cases[i].weapon, 600);
        body_remove(duel->sim.world, spent);
        const World *world = mind_imagine(&duel->mind);
        assert_int_equal(live_bodies(world), cases[i].imagined);
        assert_int_equal(world->body_claims, cases[i].imagined);
        duel_destroy(duel);
    }
}

RUN_TESTS(CASE(an_enemy_that_dies_out_of_sight_is_forgotten),
          CASE(a_bot_that_knows_of_no_enemy_guesses_anew_each_time_at_dark_dry_ground_with_room_to_stand),
          CASE(a_guess_stands_for_a_living_enemy_and_is_made_only_if_there_is_one_and_ground_for_it),
          CASE(a_bot_that_sees_an_enemy_does_not_guess),
          CASE(an_unknown_enemy_is_imagined_dead_and_a_remembered_one_stays_where_it_was_seen),
          CASE(a_bot_imagines_that_its_own_shot_leaves_at_once_and_does_not_know_the_held_shots_of_others),
          CASE(only_in_real_time_does_a_bot_leave_out_the_shots_that_are_about_to_go_off))
