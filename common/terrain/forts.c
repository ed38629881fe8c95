/* Towers of many floors on low hills. The right half mirrors the left, so neither side has the better ground. */
#include "terrain/generator.h"

#include "terrain/noise.h"
#include "terrain/sculpt.h"
#include "terrain/stamp.h"

enum {
    SHORE = 150,
    GROUND = 130, /* above the water */
    STOREY = 76,
    WALL = 16,
    SLAB = 12,
    DOOR = 38,
    HATCH = 44,
    MERLON = 16,
};

typedef struct Plain {
    uint32_t seed;
    int width, level;
} Plain;

static Fixed plain_depth(const void *context, Point pixel)
{
    const Plain *plain = context;
    int x = min_int(pixel.x, plain->width - pixel.x);
    int seaward = max_int(SHORE - x, 0);
    int sunk = seaward * seaward / 60;
    return fixed_from_int(pixel.y - plain->level - sunk) + noise_at(plain->seed, (Point){x, 0}, 8) * 26;
}

static void stamp_both(Terrain *terrain, Rect area, Stamp stamp)
{
    stamp.shape = shape_rect(area);
    stamp_apply(terrain, &stamp);
    area.x = terrain->width - area.x - area.width;
    stamp.shape = shape_rect(area);
    stamp_apply(terrain, &stamp);
}

static void fill_both(Terrain *terrain, Rect area, Material material)
{
    stamp_both(terrain, area, (Stamp){.action = STAMP_FILL, .material = material});
}

static void erase_both(Terrain *terrain, Rect area)
{
    stamp_both(terrain, area, (Stamp){.action = STAMP_ERASE});
}

static void raise_tower(Terrain *terrain, Rect tower)
{
    fill_both(terrain, (Rect){tower.x, tower.y, tower.width, tower.height + 50}, MATERIAL_LAND);
    fill_both(terrain, (Rect){tower.x - 8, tower.y + tower.height + SLAB, tower.width + 16, 22}, MATERIAL_ROCK);
    for (int x = tower.x - WALL / 2; x < tower.x + tower.width; x += tower.width - MERLON + WALL)
        fill_both(terrain, (Rect){x, tower.y - MERLON, MERLON, MERLON + SLAB}, MATERIAL_LAND);
}

/* Rooms, with a door at each end, a balcony, and a hatch in the ceiling. */
static void furnish_tower(Terrain *terrain, Rect tower)
{
    for (int y = tower.y, floor = 0; y < tower.y + tower.height; y += STOREY, floor++) {
        int hatch = floor % 2 ? tower.x + WALL : tower.x + tower.width - WALL - HATCH;
        erase_both(terrain, (Rect){tower.x + WALL, y + SLAB, tower.width - 2 * WALL, STOREY - SLAB});
        erase_both(terrain, (Rect){tower.x - WALL, y + STOREY - DOOR, tower.width + 2 * WALL, DOOR});
        erase_both(terrain, (Rect){hatch, y, HATCH, SLAB});
        fill_both(terrain, (Rect){floor % 2 ? tower.x + tower.width : tower.x - HATCH, y + STOREY, HATCH, 8},
                  MATERIAL_GIRDER);
    }
}

void forts_shape(Map *map, Random *random)
{
    Terrain *terrain = map->terrain;
    Plain plain = {(uint32_t)random_next(random), terrain->width, map->layout.water_level - GROUND};
    sculpt_land(terrain, plain_depth, &plain);

    Rect towers[MAX_GENERATED_WIDTH / 2 / (3 * HATCH)];
    int count = 0;
    int most_storeys = clamp_int((plain.level - 160) / STOREY, 2, 8);
    for (int x = SHORE + 40; x + 200 < terrain->width / 2 - HATCH;
         x += towers[count++].width + random_between(random, 110, 190)) {
        int height = STOREY * random_between(random, 2, most_storeys);
        towers[count] = (Rect){x, plain.level - 14 - height, random_between(random, 140, 200), height};
        raise_tower(terrain, towers[count]);
    }
    map_set_backing(map);
    for (int i = 0; i < count; i++)
        furnish_tower(terrain, towers[i]);
}
