/* Maps typed as a grid of characters, each a square tile. */
#pragma once

#include "terrain/map.h"

enum {
    GRID_TILE = 32
};

/* Errors name `source`, the line and the column. */
bool grid_map_parse(const char *source, const char *text, Map *map, Error *error);
