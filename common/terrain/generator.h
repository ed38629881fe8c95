/* Generators make a map from a seed. The same seed and size always give the same map. */
#pragma once

#include "base/random.h"
#include "terrain/map.h"

enum {
    DEFAULT_MAP_WIDTH = 2048,
    DEFAULT_MAP_HEIGHT = 1024,
    MIN_GENERATED_WIDTH = 1024,
    MIN_GENERATED_HEIGHT = 512,
    MAX_GENERATED_WIDTH = 8192,
    MAX_GENERATED_HEIGHT = 4096,
};

typedef struct Generator {
    const char *name;
    void (*shape)(Map *map, Random *random); /* given empty terrain and the usual water level */
    bool is_for_race;
} Generator;

/* Ends with a nameless entry. */
extern const Generator GENERATORS[];

/* NULL if there is none of that name. */
const Generator *generator_find(const char *name);

Map generator_run(const Generator *generator, uint64_t seed, int width, int height);

void island_shape(Map *map, Random *random);
void archipelago_shape(Map *map, Random *random);
void caverns_shape(Map *map, Random *random);
void rocks_shape(Map *map, Random *random);
void forts_shape(Map *map, Random *random);
void maze_shape(Map *map, Random *random);
