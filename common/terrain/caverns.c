/* One great walled cave, with pillars, hanging teeth and lumps in mid-air to swing from. */
#include "terrain/generator.h"

#include "base/text.h"
#include "terrain/noise.h"
#include "terrain/sculpt.h"

enum {
    WALL = 70,
    FLOOR = 110, /* above the water */
};

typedef struct Cavern {
    uint32_t seed;
    int width, water_level;
} Cavern;

static Fixed cavern_depth(const void *context, Point pixel)
{
    const Cavern *cavern = context;
    int teeth = noise_scaled(cavern->seed, (Point){pixel.x, pixel.y / 4}, 6, 90);
    int roof = WALL + 20 + teeth - pixel.y;
    int floor = pixel.y - cavern->water_level + FLOOR + noise_scaled(cavern->seed + 1, (Point){pixel.x, 0}, 8, 190);
    int side = WALL - min_int(pixel.x, cavern->width - pixel.x) + noise_scaled(cavern->seed + 2, pixel, 7, 50);
    int edge = max_int(max_int(max_int(roof, 12 - pixel.y), floor), side);
    Point flattened = {pixel.x, pixel.y * 7 / 4};
    Fixed lumps =
        noise_at(cavern->seed + 3, flattened, 8) * 150 + noise_at(cavern->seed + 4, flattened, 7) * 60 - FIXED(42);
    return max_int(fixed_from_int(edge), lumps) + noise_at(cavern->seed + 5, pixel, 5) * 6;
}

void caverns_shape(Map *map, Random *random)
{
    Cavern cavern = {(uint32_t)random_next(random), map->terrain->width, map->layout.water_level};
    sculpt_land(map->terrain, cavern_depth, &cavern);
    map->terrain->is_walled = true;
    map_set_backing(map);
    TEXT_COPY(map->layout.theme, "grotto");
}
