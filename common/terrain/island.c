/* Islands: hills whose outline is bent sideways into overhangs, with caves and boulders inside. */
#include "terrain/generator.h"

#include "terrain/noise.h"
#include "terrain/sculpt.h"
#include "terrain/underground.h"

#include <stdlib.h>

enum {
    SHORE_WIDTH = 300,
    OPEN_SEA = 70,
    ROUGHNESS = 190, /* how far from the hills' line the noise can move the outline */
    ISLET_WIDTH = 640,
    AREA_PER_CAVE = 500000,
};

typedef struct Island {
    uint32_t seed;
    int width, water_level; /* the width is that of each, with its sea */
    int count, shore_width;
    int mean_rise, hill_rise;
} Island;

static int hill_top(const Island *island, int x)
{
    int rise = island->mean_rise + noise_scaled(island->seed, (Point){x, 0}, 8, island->hill_rise) +
               noise_scaled(island->seed + 1, (Point){x, 0}, 9, island->hill_rise / 2);
    int shore = island->shore_width;
    int across = clamp_int(x, 0, island->count * island->width) % island->width;
    int inland = clamp_int(min_int(across, island->width - across) - OPEN_SEA * shore / SHORE_WIDTH, 0, shore);
    int sunk = (shore - inland) * (shore - inland) / shore;
    return island->water_level - rise + scale_int(rise + 260, sunk, shore);
}

static Fixed island_depth(const void *context, Point pixel)
{
    const Island *island = context;
    if (pixel.y < island->water_level - island->mean_rise - island->hill_rise * 3 / 2 - ROUGHNESS)
        return -FIXED(ROUGHNESS);
    int bent_x = pixel.x + noise_scaled(island->seed + 2, (Point){pixel.x / 2, pixel.y}, 7, 90);
    int below = pixel.y - hill_top(island, bent_x);
    if (abs(below) > ROUGHNESS)
        return fixed_from_int(below);
    /* Squashed, so that its lumps make ledges. */
    Point ledge = {pixel.x, pixel.y * 3 / 2};
    return fixed_from_int(below) + noise_at(island->seed + 3, ledge, 7) * 130 +
           noise_at(island->seed + 4, ledge, 6) * 34 + noise_at(island->seed + 5, pixel, 5) * 5;
}

static void raise_islands(Map *map, Random *random, int count)
{
    Terrain *terrain = map->terrain;
    Island island = {
        .seed = (uint32_t)random_next(random),
        .width = terrain->width / count,
        .count = count,
        .shore_width = count > 1 ? SHORE_WIDTH / 2 : SHORE_WIDTH,
        .water_level = map->layout.water_level,
        .mean_rise = count > 1 ? min_int(terrain->height / 4, 500) : terrain->height * 32 / 100,
        .hill_rise = min_int(terrain->height * 18 / 100, 300),
    };
    sculpt_land(terrain, island_depth, &island);
    map_set_backing(map);

    int depth = island.mean_rise * 3 / 4;
    Rect inside = {SHORE_WIDTH, island.water_level - 70 - depth, terrain->width - 2 * SHORE_WIDTH, depth};
    int caves = max_int(2, terrain->width * terrain->height / AREA_PER_CAVE);
    for (int tries = 8 * caves; tries > 0 && caves > 0; tries--) {
        Point start = sculpt_random_point(random, inside);
        Angle heading = random_between(random, 0, ANGLE_TURN);
        if (underground_dig_tunnel(terrain, random, start, heading, random_between(random, 200, 520))) {
            underground_add_boulder(terrain, random, sculpt_random_point(random, inside));
            caves--;
        }
    }
}

void island_shape(Map *map, Random *random)
{
    raise_islands(map, random, 1);
}

void archipelago_shape(Map *map, Random *random)
{
    raise_islands(map, random, max_int(map->terrain->width / ISLET_WIDTH, 2));
}
