/* A saved match comes from outside. With each value in its range, its parts can still disagree. */
#include "base/memory.h"
#include "base/text.h"
#include "rules/mode.h"
#include "sim/body.h"
#include "support/kept.h"

static Arena *arena_with_shell(const char *rules)
{
    Arena *arena = arena_create(preset(rules), 2);
    Sim sim = arena_sim(arena);
    body_add(&sim, weapon_get(weapon_named("cluster_bomb"))->shell, 0, vec_from_point((Point){900, 100}), (Vec){0});
    body_add(&sim, BARREL_SHELL, 0, vec_from_point((Point){950, 100}), (Vec){0});
    return arena;
}

static SavedRoom room_for(const Match *match)
{
    SavedRoom room = {.roster = {{"test", .seat_count = 2}, {match->rules}}};
    room.roster.seats[0].member = room.roster.seats[1].member = NONE;
    return room;
}

/* NULL, with an error, if it is refused. */
static SavedMatch *read_back(const SavedRoom *room, const Match *match, const Map *map, Error *error)
{
    Buffer file = {0};
    saved_match_begin(&file);
    saved_match_add_room(&file, room);
    saved_match_add_checkpoint(&file, match, map);
    SavedMatch *saved = NEW(SavedMatch);
    bool is_read = saved_match_read(saved, buffer_bytes(&file), error);
    buffer_destroy(&file);
    if (!is_read)
        free(saved);
    return is_read ? saved : NULL;
}

#define MEMBER(member) #member, offsetof(Match, member)

TEST(a_match_whose_parts_disagree_is_refused)
{
    static const struct {
        const char *name;
        size_t offset;
        int32_t value;
    } cases[] = {
        {MEMBER(active_team), NONE},
        {MEMBER(active_team), 2},
        {MEMBER(chart_ticks), INT32_MAX / 2},
        {MEMBER(standings[0].unit), 1},
        {MEMBER(standings[0].unit), MAX_UNITS - 2},
        {MEMBER(standings[1].chart.count), CHART_POINTS},
        {MEMBER(world.tick), MAX_TICK - 1},
        {MEMBER(world.team_count), 0},
        {MEMBER(world.units[2].team), 5},
        {MEMBER(world.units[2].rank), 0},
        {MEMBER(world.units[0].last_attacker), MAX_UNITS - 1},
        {MEMBER(world.units[0].arm.weapon), MAX_WEAPONS - 1},
        {MEMBER(world.units[0].motion.position.x), FIXED(32704)},
        {MEMBER(world.units[0].home.y), INT16_MAX},
        {MEMBER(world.units[0].home.y), INT16_MIN},
        {MEMBER(world.units[0].home.x), INT16_MIN},
        {MEMBER(world.bodies[0].shell), MAX_SHELLS - 1},
        {MEMBER(world.bodies[0].owner), MAX_UNITS - 1},
        {MEMBER(world.bodies[0].carrier), MAX_UNITS - 1},
        {MEMBER(world.bodies[0].position.y), FIXED(32704)},
        {MEMBER(world.bodies[0].velocity.x), FIXED(128)},
    };
    Arena *arena = arena_with_shell("turns");
    SavedRoom room = room_for(&arena->match);
    Match *match = NEW(Match);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        *match = arena->match;
        memcpy((char *)match + cases[i].offset, &cases[i].value, sizeof(int32_t));
        if (read_back(&room, match, &arena->map, &error))
            fail_msg("%s = %d was let through", cases[i].name, cases[i].value);
        assert_contains(error.message, "do not fit together");
    }
    free(match);
    arena_destroy(arena);
}

TEST(so_is_a_rope_that_is_tied_far_from_its_unit_or_to_one_that_is_gone)
{
    Arena *arena = arena_with_shell("ropes");
    Unit *unit = arena_unit(arena, 0);
    Error error;
    unit->motion.mode = MOVE_ROPE;
    unit->rope = (Rope){.count = 1, .points = {{300, 300}}};
    assert_ok(match_check(&arena->match, arena->map.terrain, &error));
    unit->is_gone = true;
    assert_false(match_check(&arena->match, arena->map.terrain, &error));
    unit->is_gone = false;
    unit->rope.points[0].y = INT16_MIN;
    assert_false(match_check(&arena->match, arena->map.terrain, &error));
    arena_destroy(arena);
}

TEST(so_is_a_room_that_does_not_fit_its_match)
{
    Arena *arena = arena_with_shell("turns");
    SavedRoom rooms[4];
    for (int i = 0; i < COUNT_OF(rooms); i++)
        rooms[i] = room_for(&arena->match);
    rooms[0].roster.room.seat_count = 1;
    rooms[1].roster.seats[1].member = 3;
    rooms[2].roster.room.name[0] = '\0';
    TEXT_COPY(rooms[3].replay, "../server.key");
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        Error error;
        assert_fails_with(read_back(&rooms[i], &arena->match, &arena->map, &error), "its seats do not fit");
    }
    arena_destroy(arena);
}

TEST(so_is_a_unit_of_no_team_and_a_match_of_none)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    World *world = &arena->match.world;
    Error error;
    world->team_count = 1;
    assert_false(match_check(&arena->match, arena->map.terrain, &error));
    world->team_count = world->unit_count = 0;
    assert_false(match_check(&arena->match, arena->map.terrain, &error));
    arena_destroy(arena);
}

TEST(a_copy_of_a_match_is_the_same_match)
{
    Arena *arena = arena_with_shell("turns");
    Match *copy = NEW(Match);
    match_copy(copy, &arena->match);
    assert_int_equal(match_hash(copy, arena->map.terrain), match_hash(&arena->match, arena->map.terrain));
    free(copy);
    arena_destroy(arena);
}

TEST(a_match_that_is_over_needs_no_active_team)
{
    Arena *arena = arena_with_shell("turns");
    Error error;
    match_end(&arena->match, 0);
    assert_ok(match_check(&arena->match, arena->map.terrain, &error));
    arena_destroy(arena);
}

TEST(claims_and_solids_are_worked_out_from_the_bodies_whatever_was_saved)
{
    Arena *arena = arena_with_shell("turns");
    World *world = &arena->match.world;
    Sim sim = arena_sim(arena);
    body_remove(world, body_add(&sim, BARREL_SHELL, NONE, vec_from_point((Point){990, 100}), (Vec){0}));
    uint64_t hash = match_hash(&arena->match, arena->map.terrain);
    assert_true(world->body_claims > 2 && world->solids[0]);
    world->body_claims = 2;
    world->solids[0] = ~world->solids[0];
    SavedRoom room = room_for(&arena->match);
    Error error;
    SavedMatch *saved = read_back(&room, &arena->match, &arena->map, &error);
    assert_ok(saved);
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), hash);
    saved_match_free(saved);
    arena_destroy(arena);
}

TEST(each_value_may_reach_its_limit_but_not_pass_it)
{
    enum {
        UNITS = 8,
        FAR = 4000,
    };
    const struct {
        const char *name;
        size_t offset;
        int32_t limit, step;
    } cases[] = {
        {MEMBER(chart_ticks), TICKS_PER_SECOND, 1},
        {MEMBER(world.tick), MAX_TICK / 2 - 1, 1},
        {MEMBER(world.body_claims), MAX_BODIES, 1},
        {MEMBER(world.units[0].last_attacker), UNITS - 1, 1},
        {MEMBER(world.units[0].arm.weapon), WEAPON_COUNT - 1, 1},
        {MEMBER(world.units[0].home.x), -FAR, -1},
        {MEMBER(world.units[0].home.x), ARENA_WIDTH + FAR, 1},
        {MEMBER(world.units[0].home.y), -SKY_HEIGHT - FAR, -1},
        {MEMBER(world.units[0].home.y), 1000 + FAR, 1},
        {MEMBER(world.bodies[0].shell), SHELL_COUNT - 1, 1},
        {MEMBER(world.bodies[0].owner), UNITS - 1, 1},
        {MEMBER(world.bodies[0].carrier), UNITS - 1, 1},
        {MEMBER(world.bodies[0].velocity.x), FIXED(120), 1},
    };
    Arena *arena = arena_with_shell("turns");
    Match *match = NEW(Match);
    Error error;
    assert_int_equal(arena->match.world.unit_count, UNITS);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int is_past = 0; is_past <= 1; is_past++) {
            int32_t value = cases[i].limit + is_past * cases[i].step;
            *match = arena->match;
            memcpy((char *)match + cases[i].offset, &value, sizeof value);
            if (match_check(match, arena->map.terrain, &error) == is_past)
                fail_msg("%s = %d was %s", cases[i].name, value, is_past ? "let through" : "refused");
        }
    }
    free(match);
    arena_destroy(arena);
}

TEST(on_the_longest_maps_nothing_may_lie_beyond_the_margin)
{
    Arena *arena = arena_with_shell("turns");
    Error error;
    for (int is_tall = 0; is_tall <= 1; is_tall++) {
        Terrain *terrain = terrain_create(is_tall ? 64 : MAX_TERRAIN_SIDE, is_tall ? MAX_TERRAIN_SIDE : 64);
        for (int is_past = 0; is_past <= 1; is_past++) {
            int far = MAX_TERRAIN_SIDE + SIDE_MARGIN + is_past;
            arena_unit(arena, 0)->home = is_tall ? (Point){0, far} : (Point){far, 0};
            assert_int_equal(match_check(&arena->match, terrain, &error), !is_past);
        }
        terrain_destroy(terrain);
    }
    arena_destroy(arena);
}

TEST(a_team_cannot_control_a_unit_past_the_last)
{
    Arena *arena = arena_with_shell("turns");
    Error error;
    arena->match.standings[0].unit = arena->match.world.unit_count;
    assert_false(match_check(&arena->match, arena->map.terrain, &error));
    arena_destroy(arena);
}

TEST(what_is_left_of_a_spent_shell_or_an_old_rope_is_not_held_against_a_match)
{
    Arena *arena = arena_with_shell("ropes");
    Body *spent = &arena->match.world.bodies[0];
    Error error;
    body_remove(&arena->match.world, spent);
    spent->shell = MAX_SHELLS - 1;
    spent->position.y = FIXED(32704);
    arena_unit(arena, 0)->rope = (Rope){.count = 1, .points = {{300, INT16_MIN}}};
    assert_ok(match_check(&arena->match, arena->map.terrain, &error));
    arena_destroy(arena);
}

TEST(a_long_match_is_sound_each_time_that_its_charts_have_been_thinned_out)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Error error;
    while (arena->match.chart_ticks < 4 * TICKS_PER_SECOND) {
        arena_run(arena, 1);
        assert_ok(match_check(&arena->match, arena->map.terrain, &error));
    }
    arena_destroy(arena);
}

TEST(a_charts_step_is_no_longer_than_the_match_so_far_could_have_made_it)
{
    Arena *arena = arena_with_shell("turns");
    Error error;
    arena->match.chart_ticks = 2 * TICKS_PER_SECOND;
    for (int is_early = 0; is_early <= 1; is_early++) {
        arena->match.world.tick = CHART_POINTS * TICKS_PER_SECOND - is_early;
        assert_int_equal(match_check(&arena->match, arena->map.terrain, &error), !is_early);
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_match_whose_parts_disagree_is_refused),
          CASE(so_is_a_rope_that_is_tied_far_from_its_unit_or_to_one_that_is_gone),
          CASE(so_is_a_room_that_does_not_fit_its_match), CASE(so_is_a_unit_of_no_team_and_a_match_of_none),
          CASE(a_copy_of_a_match_is_the_same_match), CASE(a_match_that_is_over_needs_no_active_team),
          CASE(claims_and_solids_are_worked_out_from_the_bodies_whatever_was_saved),
          CASE(each_value_may_reach_its_limit_but_not_pass_it),
          CASE(on_the_longest_maps_nothing_may_lie_beyond_the_margin), CASE(a_team_cannot_control_a_unit_past_the_last),
          CASE(what_is_left_of_a_spent_shell_or_an_old_rope_is_not_held_against_a_match),
          CASE(a_long_match_is_sound_each_time_that_its_charts_have_been_thinned_out),
          CASE(a_charts_step_is_no_longer_than_the_match_so_far_could_have_made_it))
