/* Rocks that float over open water: flat on top, and tapering below. There is one to each cell of a staggered grid. */
#include "terrain/generator.h"

#include "terrain/noise.h"
#include "terrain/sculpt.h"

#include <stdlib.h>

enum {
    CELL_WIDTH = 400,
    CELL_HEIGHT = 250,
    SKY = 170,
};

typedef struct Rocks {
    uint32_t seed;
    int columns, rows;
    Point corner;
} Rocks;

static Fixed rocks_depth(const void *context, Point pixel)
{
    const Rocks *rocks = context;
    int row = (pixel.y - rocks->corner.y + CELL_HEIGHT) / CELL_HEIGHT - 1;
    int left = rocks->corner.x + row % 2 * CELL_WIDTH / 2;
    int column = (pixel.x - left + 2 * CELL_WIDTH) / CELL_WIDTH - 2;
    if (row < 0 || row >= rocks->rows || column < 0 || column >= rocks->columns - row % 2)
        return -FIXED(40);

    Random random = {random_mix(rocks->seed + (uint64_t)(row * rocks->columns + column))};
    int half_width = random_between(&random, 105, 165);
    int depth = random_between(&random, 85, 135);
    int slack = CELL_WIDTH / 2 - 28 - half_width;
    int x = pixel.x - left - column * CELL_WIDTH - CELL_WIDTH / 2 - random_between(&random, -slack, slack);
    int y = pixel.y - rocks->corner.y - row * CELL_HEIGHT - random_between(&random, 45, CELL_HEIGHT - 35 - depth);
    int top = y + 10 - x * x / (half_width * 9) + noise_scaled(rocks->seed, (Point){pixel.x, row * 512}, 7, 28);
    int underside = (depth - y - depth * x * x / (half_width * half_width)) * 2 / 3 +
                    noise_scaled(rocks->seed + 1, (Point){pixel.x, pixel.y / 2}, 5, 15);
    return fixed_from_int(min_int(min_int(top, underside), half_width - abs(x)));
}

void rocks_shape(Map *map, Random *random)
{
    Rocks rocks = {(uint32_t)random_next(random), map->terrain->width / CELL_WIDTH,
                   max_int((map->layout.water_level - SKY) / CELL_HEIGHT, 1)};
    rocks.corner = (Point){(map->terrain->width - rocks.columns * CELL_WIDTH) / 2,
                           map->layout.water_level - 20 - rocks.rows * CELL_HEIGHT};
    sculpt_land(map->terrain, rocks_depth, &rocks);
    map_set_backing(map);
}
