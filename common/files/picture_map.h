/* Maps that are pictures: a PNG, or a folder with map.png, mask.png or both. */
#pragma once

#include "terrain/map.h"

/* Takes the bytes over, as the map's art. */
bool picture_map_parse(Buffer *png, Map *map, Error *error);

bool picture_map_read_folder(const char *folder, Map *map, Error *error);
