#include "support/arena.h"

#include "base/memory.h"
#include "files/grid_map.h"
#include "files/rules_file.h"
#include "rules/mode.h"
#include "terrain/probe.h"

Rules preset(const char *name)
{
    Rules rules;
    Error error;
    assert_ok(rules_from_preset(name, &rules, &error));
    return rules;
}

Map flat_map(void)
{
    Map map = {terrain_create(ARENA_WIDTH, 1000), {.water_level = ARENA_WATER}};
    Stamp floor = stamp_fill(shape_rect((Rect){0, ARENA_FLOOR, ARENA_WIDTH, 400}), MATERIAL_LAND);
    stamp_apply(map.terrain, &floor);
    map_set_backing(&map);
    return map;
}

Arena *arena_on(Map map, const Rules *rules, int teams, uint64_t seed)
{
    Arena *arena = NEW(Arena);
    Lineup lineup = lineup_of_rivals(teams);
    Error error;
    arena->map = map;
    assert_ok(match_start(&arena->match, &arena->map, rules, &lineup, seed, &error));
    return arena;
}

Arena *arena_create(Rules rules, int teams)
{
    rules.gust = rules.mines = rules.barrels = rules.crate_percent = 0;
    Arena *arena = arena_on(flat_map(), &rules, teams, 1);
    for (int i = 0; i < arena->match.world.unit_count; i++)
        arena_place(&arena->match.world.units[i], 200 + 100 * i, ARENA_FLOOR - UNIT_HEIGHT);
    arena_run(arena, 1);
    return arena;
}

void arena_destroy(Arena *arena)
{
    map_destroy(&arena->map);
    free(arena);
}

Sim arena_sim(Arena *arena)
{
    return (Sim){&arena->match.world, &arena->map, &arena->match.rules.physics, &arena->events};
}

Unit *arena_unit(Arena *arena, int team)
{
    return match_unit_of(&arena->match, team);
}

void arena_place(Unit *unit, int x, int y)
{
    unit->motion.position = vec_from_point((Point){x, y});
    unit->is_asleep = false;
}

void arena_run(Arena *arena, int ticks)
{
    for (; ticks > 0; ticks--) {
        arena->events.count = 0;
        match_step(&arena->match, &arena->map, &arena->inputs, &arena->events);
        for (int i = 0; i < arena->events.count; i++)
            arena->counts[arena->events.items[i].kind]++;
    }
}

int arena_run_to_event(Arena *arena, EventKind kind, int most)
{
    int ticks = 0;
    for (int before = arena->counts[kind]; arena->counts[kind] == before; ticks++) {
        assert_between(ticks, 0, most - 1);
        arena_run(arena, 1);
    }
    return ticks;
}

void arena_press(Arena *arena, int team, Buttons buttons, int ticks)
{
    arena->inputs.teams[team].buttons = buttons;
    arena_run(arena, ticks);
    arena->inputs.teams[team].buttons = 0;
    arena_run(arena, 1);
}

int weapon_named(const char *key)
{
    Error error;
    int weapon = weapon_find(key, &error);
    assert_ok(weapon != NONE);
    return weapon;
}

int live_bodies(const World *world)
{
    int count = 0;
    FOR_EACH_BODY (body, world)
        count += body->is_live;
    return count;
}

int64_t land_pixels(const Terrain *terrain)
{
    Shape all = shape_rect(terrain_bounds(terrain));
    return probe_count(terrain, &all);
}

void assert_nothing_is_buried(const World *world, const Terrain *terrain)
{
    FOR_EACH_UNIT (unit, world)
        if (!unit->is_gone && probe_rect(terrain, motion_box(&unit->motion)))
            fail_msg("unit %d is in the land at tick %d, in mode %s", world_unit_index(world, unit), world->tick,
                     move_mode_name((int)unit->motion.mode));
    FOR_EACH_BODY (body, world) {
        Shape shape = shape_circle(body_centre(body), body->radius);
        if (body->is_live && probe_count(terrain, &shape))
            fail_msg("a %s is in the land at tick %d", shell_key(body->shell), world->tick);
    }
}

void assert_same_land(const Terrain *a, const Terrain *b)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    assert_int_equal(a->is_walled, b->is_walled);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        assert_true(memcmp(a->planes[plane], b->planes[plane], terrain_plane_words(a) * sizeof(uint64_t)) == 0);
}

Map course_map(const char *grid)
{
    Map map;
    Error error;
    assert_ok(grid_map_parse("course", grid, &map, &error));
    return map;
}
