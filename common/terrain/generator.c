#include "terrain/generator.h"

#include "base/text.h"

enum {
    WATER_DEPTH = 64
};

const Generator GENERATORS[] = {
    {"island", island_shape},
    {"archipelago", archipelago_shape},
    {"caverns", caverns_shape},
    {"rocks", rocks_shape},
    {"forts", forts_shape},
    {"maze", maze_shape, .is_for_race = true},
    {0},
};

const Generator *generator_find(const char *name)
{
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        if (text_same_name(generator->name, name))
            return generator;
    return NULL;
}

Map generator_run(const Generator *generator, uint64_t seed, int width, int height)
{
    Random random = {seed};
    Map map = {.terrain = terrain_create(width, height), .layout = {.water_level = height - WATER_DEPTH}};
    map.layout.scenery_seed = (uint32_t)random_next(&random);
    generator->shape(&map, &random);
    return map;
}
