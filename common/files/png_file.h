/* PNG images. */
#pragma once

#include "terrain/terrain.h"

/* Writes the land as an image in which land is opaque and air is clear. */
bool png_write_land(const char *path, const Terrain *terrain, Error *error);
