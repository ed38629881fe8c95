/* What holds for every weapon, and the rules of ammunition, poison and crates. */
#include "base/text.h"
#include "proto/event_bits.h"
#include "sim/body.h"
#include "sim/rope.h"
#include "sim/unit.h"
#include "support/arena.h"
#include "terrain/generator.h"
#include "terrain/probe.h"

#include <unistd.h>

enum {
    SECOND = TICKS_PER_SECOND
};

static void assert_exists(const char *pattern, const char *key)
{
    char path[512];
    TEXT_FORMAT(path, "%s/%s/%s.%s", SOURCES, pattern, key, strstr(pattern, "art") ? "svg" : "scn");
    if (access(path, R_OK) != 0)
        fail_msg("%s is missing", path);
}

TEST(each_of_at_least_40_weapons_has_a_description_an_icon_and_a_scenario)
{
    assert_between(WEAPON_COUNT, 40, MAX_WEAPONS);
    for (const Weapon *weapon = WEAPONS; weapon < WEAPONS + WEAPON_COUNT; weapon++) {
        assert_between(strlen(weapon->about), 10, 76);
        assert_exists("data/art/icon", weapon->key);
        assert_exists("tests/scenario/weapons", weapon->key);
    }
    for (const Shell *shell = SHELLS + 1; shell < SHELLS + SHELL_COUNT; shell++)
        if (!shell->barrier_half)
            assert_exists("data/art/shell", shell->art ? shell->art : shell->key);
}

static Input random_input(Random *random, const Terrain *terrain, Point near)
{
    Input input = {.buttons = random_between(random, 0, BUTTONS_MOVE)};
    input.buttons &= random_between(random, 0, BUTTONS_MOVE);
    input.buttons |= random_chance(random, 45) ? BUTTON_FIRE : 0;
    input.elevation = random_between(random, -ANGLE_QUARTER, ANGLE_QUARTER);
    input.weapon = random_between(random, 0, WEAPON_COUNT - 1);
    input.fuse_seconds = random_between(random, 0, MAX_FUSE_SECONDS);
    input.target.x = random_chance(random, 50) ? near.x + random_between(random, -150, 150)
                                               : random_between(random, 0, terrain->width);
    input.target.y = near.y + random_between(random, -150, 150);
    return input;
}

/* As a client gets them: through the wire format. */
static void pass_stamps_on(const Events *events, Terrain *copy)
{
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        uint8_t bytes[MAX_EVENT_BYTES];
        BitWriter writer = BIT_WRITER(bytes);
        event_write(event, &writer);
        Event received;
        assert_true(event_read(&received, &(BitReader){bits_written(&writer)}));
        if (received.kind == EVENT_STAMP)
            stamp_apply(copy, &received.stamp);
    }
}

static void play_at_random(const char *rules_name, const Generator *generator, uint64_t seed, bool *was_used)
{
    Rules rules = preset(rules_name);
    rules.turn_ticks = 8 * SECOND;
    rules.physics.health = 400;
    memset(rules.ammo, ENDLESS_AMMO, (size_t)WEAPON_COUNT);
    Arena *arena =
        arena_on(generator_run(generator, seed, MIN_GENERATED_WIDTH, 2 * MIN_GENERATED_HEIGHT), &rules, 4, seed);
    Terrain *clients = terrain_copy(arena->map.terrain);
    Random random = {seed};
    int turn_began = 0;
    while (arena->match.world.tick < 150 * SECOND && arena->match.phase != PHASE_OVER) {
        for (int team = 0; team < 4; team++)
            if (random_chance(&random, 6))
                arena->inputs.teams[team] =
                    random_input(&random, clients, motion_centre(&arena_unit(arena, team)->motion));
        int turn = arena->match.turn;
        arena_run(arena, 1);
        assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
        pass_stamps_on(&arena->events, clients);
        for (int i = 0; i < arena->events.count; i++)
            was_used[arena->events.items[i].weapon] |= arena->events.items[i].kind == EVENT_FIRED;

        /* The turn, a guided shell, the retreat and the settling. */
        turn_began = turn != arena->match.turn || rules.mode == MODE_REALTIME ? arena->match.world.tick : turn_began;
        assert_between(arena->match.world.tick - turn_began, 0, (8 + 8 + 3 + 15) * SECOND);
    }
    assert_same_land(arena->map.terrain, clients);
    terrain_destroy(clients);
    arena_destroy(arena);
}

TEST(random_weapons_on_random_maps_bury_nothing_stall_no_turn_and_give_clients_the_same_land)
{
    static const char *const presets[] = {"turns", "simultaneous", "realtime", "moon"};
    bool was_used[MAX_WEAPONS] = {0};
    uint64_t seed = 1;
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        for (int i = 0; i < 2 * COUNT_OF(presets) && !generator->is_for_race; i++)
            play_at_random(presets[i % COUNT_OF(presets)], generator, seed++, was_used);
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        assert_true(was_used[weapon]);
}

static void assert_rope_is_clear(const Rope *rope, const Motion *motion, const Surroundings *around)
{
    /* It may graze a corner, but never crosses a body of land. */
    for (int i = 0; i < rope->count; i++) {
        Point from = rope_point(rope, i);
        Point to = i + 1 < rope->count ? rope_point(rope, i + 1) : motion_centre(motion);
        for (int along = 0; along < point_distance(from, to); along += 4) {
            Shape around_it = shape_rect(rect_around(point_along(from, point_bearing(from, to), along), 6));
            assert_between(probe_count(around->terrain, &around_it), 0, 13 * 13 - 1);
        }
    }
}

TEST(a_rope_swung_and_climbed_at_random_keeps_itself_and_its_unit_out_of_the_land)
{
    Rules rules = preset("ropes");
    int ticks_on_rope = 0;
    int most_bends = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Arena *arena = arena_on(generator_run(generator_find("caverns"), seed, DEFAULT_MAP_WIDTH, DEFAULT_MAP_HEIGHT),
                                &rules, 2, seed);
        Surroundings around = world_surroundings(&arena->match.world, arena->map.terrain, &rules.physics);
        Motion motion = arena_unit(arena, 0)->motion;
        Rope rope = {0};
        Input input = {0};
        Random random = {seed};
        for (int tick = 0; tick < 6000; tick++) {
            if (random_chance(&random, 3))
                input =
                    (Input){random_between(&random, 0, BUTTONS_STEER) | (random_chance(&random, 15) ? BUTTON_JUMP : 0),
                            .elevation = random_between(&random, 0, ANGLE_QUARTER)};
            motion.mode = MOVE_ROPE;
            motion.footing = FOOTING_AIR;
            motion_step(&motion, &rope, &input, &around);
            assert_false(probe_rect(around.terrain, motion_box(&motion)));
            assert_rope_is_clear(&rope, &motion, &around);
            ticks_on_rope += rope.count > 0;
            most_bends = max_int(most_bends, rope.count - 1);
        }
        arena_destroy(arena);
    }
    assert_between(ticks_on_rope, 20000, 72000);
    assert_between(most_bends, 5, MAX_ROPE_POINTS);
}

TEST(a_refused_teleport_and_a_missed_rope_cost_neither_a_round_nor_the_turn)
{
    Arena *arena = arena_create(rules_default(), 2);
    Team before = arena->match.world.teams[0];
    arena->inputs.teams[0] = (Input){.weapon = weapon_named("teleport"), .target = {900, ARENA_FLOOR + 50}};
    arena_press(arena, 0, BUTTON_FIRE, 2);
    arena->inputs.teams[0] = (Input){.weapon = weapon_named("rope"), .elevation = DEGREES(60)};
    arena_press(arena, 0, BUTTON_FIRE, 2);
    assert_int_equal(arena->counts[EVENT_REFUSED], 2);
    assert_memory_equal(before.ammo, arena->match.world.teams[0].ammo, MAX_WEAPONS);
    assert_int_equal(arena->match.phase, PHASE_PLAY);
    arena_destroy(arena);
}

TEST(any_number_of_switches_in_a_turn_cost_one_round)
{
    Arena *arena = arena_create(rules_default(), 2);
    int tool = weapon_named("switch_unit");
    int rounds = (int)arena->match.world.teams[0].ammo[tool];
    arena->inputs.teams[0].weapon = tool;
    for (int rank = 1; rank <= 3; rank++) {
        arena_press(arena, 0, BUTTON_FIRE, 3);
        assert_int_equal(arena_unit(arena, 0)->rank, rank);
    }
    assert_int_equal(arena->match.turn, 1);
    arena_run(arena, 47 * SECOND);
    assert_int_equal(arena->match.world.teams[0].ammo[tool], rounds - 1);
    arena_destroy(arena);
}

TEST(poison_weakens_after_each_of_its_teams_turns_and_never_kills)
{
    Rules rules = rules_default();
    rules.turn_ticks = 5 * SECOND;
    Arena *arena = arena_create(rules, 2);
    Unit *unit = &arena->match.world.units[0];
    unit->is_poisoned = true;
    unit->health = 2 * rules.poison_damage;
    const int expected[] = {rules.poison_damage, rules.poison_damage, 1, 1, 1};
    for (int turn = 0; turn < COUNT_OF(expected); turn++) {
        arena_run_to_event(arena, EVENT_TURN, 7 * SECOND);
        assert_int_equal(unit->health, expected[turn]);
    }
    arena_destroy(arena);
}

TEST(crates_keep_coming_but_never_pile_up_and_a_weapon_crate_gives_a_round)
{
    Rules rules = preset("scavenger");
    rules.turn_ticks = 5 * SECOND;
    rules.sudden_death_round = 99;
    Arena *arena = arena_create(rules, 2);
    arena->match.rules.crate_percent = 100;
    arena_run(arena, 200 * SECOND);
    assert_int_equal(live_bodies(&arena->match.world), 10);

    Sim sim = arena_sim(arena);
    body_add(&sim, shell_with_gift(GIFT_WEAPON), NONE, vec_from_point(motion_centre(&arena_unit(arena, 0)->motion)),
             (Vec){0});
    arena_run_to_event(arena, EVENT_GIFT, 2);
    int found = arena->events.items[0].weapon;
    assert_true(weapon_does_harm(weapon_get(found)));
    assert_int_equal(sim.world->teams[0].ammo[found], 1);
    assert_int_equal(sim.world->teams[1].ammo[found], 0);
    arena_destroy(arena);
}

TEST(in_simultaneous_play_shots_wait_for_the_last_team_and_leave_together)
{
    Arena *arena = arena_create(preset("simultaneous"), 3);
    for (int team = 0; team < 3; team++) {
        assert_int_equal(arena->counts[EVENT_FIRED], 0);
        Vec before = arena_unit(arena, team)->motion.position;
        arena->inputs.teams[team].elevation = DEGREES(60);
        arena_press(arena, team, BUTTON_LEFT, 10);
        assert_true(arena_unit(arena, team)->motion.position.x < before.x);
        arena_press(arena, team, BUTTON_FIRE, 30);
    }
    arena_run(arena, 1);
    assert_int_equal(arena->counts[EVENT_FIRED], 3);
    assert_int_equal(arena->match.phase, PHASE_RETREAT);
    arena_destroy(arena);
}

TEST(and_those_who_are_ready_fire_when_time_is_up)
{
    Rules rules = preset("simultaneous");
    Arena *arena = arena_create(rules, 3);
    arena->inputs.teams[1].elevation = DEGREES(60);
    arena_press(arena, 1, BUTTON_FIRE, 30);
    arena_run_to_event(arena, EVENT_FIRED, rules.turn_ticks);
    assert_between(arena->match.world.tick, rules.turn_ticks, rules.turn_ticks + 2);
    arena_run_to_event(arena, EVENT_TURN, 20 * SECOND);
    assert_int_equal(arena->counts[EVENT_FIRED], 1);
    assert_int_equal(arena->match.round, 2);
    arena_destroy(arena);
}

TEST(a_unit_that_dies_in_mid_burst_and_never_lands_does_not_hold_the_turn_up)
{
    Rules rules = preset("simultaneous");
    Arena *arena = arena_create(rules, 2);
    arena->inputs.teams[0] = (Input){.elevation = DEGREES(60), .weapon = weapon_named("machine_gun")};
    arena_press(arena, 0, BUTTON_FIRE, 1);
    arena_run_to_event(arena, EVENT_FIRED, rules.turn_ticks + 2);
    Unit *unit = arena_unit(arena, 0);
    assert_true(unit->arm.burst_left > 0);
    arena->match.rules.physics.gravity = 0;
    unit_hurt(unit, unit->health, NONE);
    unit_throw(unit, (Vec){0, FIXED(-0.1)});
    arena_run_to_event(arena, EVENT_TURN, 20 * SECOND);
    arena_destroy(arena);
}

RUN_TESTS(CASE(each_of_at_least_40_weapons_has_a_description_an_icon_and_a_scenario),
          CASE(random_weapons_on_random_maps_bury_nothing_stall_no_turn_and_give_clients_the_same_land),
          CASE(a_rope_swung_and_climbed_at_random_keeps_itself_and_its_unit_out_of_the_land),
          CASE(a_refused_teleport_and_a_missed_rope_cost_neither_a_round_nor_the_turn),
          CASE(any_number_of_switches_in_a_turn_cost_one_round),
          CASE(poison_weakens_after_each_of_its_teams_turns_and_never_kills),
          CASE(crates_keep_coming_but_never_pile_up_and_a_weapon_crate_gives_a_round),
          CASE(in_simultaneous_play_shots_wait_for_the_last_team_and_leave_together),
          CASE(and_those_who_are_ready_fire_when_time_is_up),
          CASE(a_unit_that_dies_in_mid_burst_and_never_lands_does_not_hold_the_turn_up))
