/* PNG files that tests paint for themselves. */
#pragma once

#include "files/png_file.h"

typedef Rgba Painter(int x, int y);

/* In the scratch folder; returns the path. `format` is one of libpng's PNG_FORMAT_ values of 8 bits. */
const char *easel_paint(const char *name, int width, int height, uint32_t format, Painter *painter);
/* Speckled ground from row 300 down, under a clear sky. It packs poorly, so its file is large. */
Rgba speckled_ground(int x, int y);
