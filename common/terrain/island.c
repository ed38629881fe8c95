/* One island: hills whose outline is bent sideways into overhangs, with caves and boulders inside. */
#include "terrain/generator.h"

#include "terrain/noise.h"
#include "terrain/sculpt.h"

#include <stdlib.h>

enum {
    SHORE_WIDTH = 300,
    OPEN_SEA = 70,
    ROUGHNESS = 190, /* how far from the hills' line the noise can move the outline */
    AREA_PER_CAVE = 500000,
};

typedef struct Island {
    uint32_t seed;
    int width, water_level;
    int mean_rise, hill_rise;
} Island;

static int hill_top(const Island *island, int x)
{
    int rise = island->mean_rise + noise_scaled(island->seed, (Point){x, 0}, 8, island->hill_rise) +
               noise_scaled(island->seed + 1, (Point){x, 0}, 9, island->hill_rise / 2);
    int inland = clamp_int(min_int(x, island->width - x) - OPEN_SEA, 0, SHORE_WIDTH);
    int sunk = (SHORE_WIDTH - inland) * (SHORE_WIDTH - inland) / SHORE_WIDTH;
    return island->water_level - rise + scale_int(rise + 260, sunk, SHORE_WIDTH);
}

static Fixed island_depth(const void *shape, Point pixel)
{
    const Island *island = shape;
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

void island_shape(Map *map, Random *random)
{
    Terrain *terrain = map->terrain;
    Island island = {
        .seed = (uint32_t)random_next(random),
        .width = terrain->width,
        .water_level = map->layout.water_level,
        .mean_rise = terrain->height * 32 / 100,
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
        if (sculpt_tunnel(terrain, random, start, heading, random_between(random, 200, 520))) {
            sculpt_lump(terrain, random, sculpt_random_point(random, inside), MATERIAL_ROCK);
            caves--;
        }
    }
}
