/* What making, digging and sending land costs. Each subject is a map. */
#include "files/map_file.h"
#include "lab/bench.h"
#include "proto/keyframe.h"
#include "terrain/sculpt.h"
#include "terrain/stamp.h"

#include <stdlib.h>

static Map make_map(const char *name, uint64_t seed)
{
    Map map;
    Error error;
    if (!map_from_builtin(name, seed, &map, &error))
        abort();
    return map;
}

/* Craters at random, all wholly inside the map. Returns microseconds for each. */
static double dig(Terrain *terrain, uint64_t seed, int craters)
{
    Random random = {seed};
    int64_t start = clock_now_ns();
    for (int i = 0; i < craters; i++) {
        Stamp stamp =
            stamp_erase(shape_circle(sculpt_random_point(&random, rect_grow(terrain_bounds(terrain), -50)), 50));
        stamp_apply(terrain, &stamp);
    }
    return microseconds_since(start) / craters;
}

/* In short bursts on fresh land, since erasing what is already gone could be cheaper. */
static double time_crater(const char *name, uint64_t seed)
{
    enum {
        BURSTS = 50
    };
    Map map = make_map(name, seed);
    double total = 0;
    for (uint64_t burst = 0; burst < BURSTS; burst++) {
        Terrain *fresh = terrain_copy(map.terrain);
        total += dig(fresh, seed + burst, 100);
        terrain_destroy(fresh);
    }
    map_destroy(&map);
    return total / BURSTS;
}

static double time_generation(const char *name, uint64_t seed)
{
    int64_t start = clock_now_ns();
    Map map = make_map(name, seed);
    double taken = microseconds_since(start) / 1e3;
    map_destroy(&map);
    return taken;
}

typedef struct KeyframeCost {
    double pack_ms, unpack_ms, bytes;
} KeyframeCost;

static KeyframeCost keyframe_cost(const char *name, uint64_t seed)
{
    Map map = make_map(name, seed);
    Rules rules = rules_default();
    dig(map.terrain, seed, map.terrain->width * map.terrain->height / 30000);
    Buffer packed = {0};
    int64_t start = clock_now_ns();
    keyframe_pack(&rules, &map, &packed);
    KeyframeCost cost = {.pack_ms = microseconds_since(start) / 1e3, .bytes = (double)packed.size};
    map_destroy(&map);
    start = clock_now_ns();
    if (!keyframe_unpack(buffer_bytes(&packed), &rules, &map, &(Error){0}))
        abort();
    cost.unpack_ms = microseconds_since(start) / 1e3;
    map_destroy(&map);
    buffer_destroy(&packed);
    return cost;
}

static double time_packing(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).pack_ms;
}

static double time_unpacking(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).unpack_ms;
}

static double keyframe_size(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).bytes;
}

const Case LAND_CASES[] = {
    {"crater of radius 50", "us", time_crater, "island"},
    {"crater of radius 50, 16 times the map", "us", time_crater, "island:8192x4096"},
    {"keyframe, size", "bytes", keyframe_size, "island"},
    {"keyframe, packing", "ms", time_packing, "island"},
    {"keyframe, unpacking", "ms", time_unpacking, "island"},
    {"keyframe, size, 16 times the map", "bytes", keyframe_size, "island:8192x4096"},
    {"keyframe, packing, 16 times the map", "ms", time_packing, "island:8192x4096"},
    {"generating 2048 x 1024", "ms", time_generation, "island"},
    {"generating 4096 x 2048", "ms", time_generation, "island:4096x2048"},
    {"generating 8192 x 4096", "ms", time_generation, "island:8192x4096"},
    {"generating 4096 x 2048, archipelago", "ms", time_generation, "archipelago:4096x2048"},
    {"generating 4096 x 2048, caverns", "ms", time_generation, "caverns:4096x2048"},
    {"generating 4096 x 2048, rocks", "ms", time_generation, "rocks:4096x2048"},
    {"generating 4096 x 2048, forts", "ms", time_generation, "forts:4096x2048"},
    {"generating 4096 x 2048, maze", "ms", time_generation, "maze:4096x2048"},
    {0},
};
