/* Turns a generator's smooth function into land. */
#pragma once

#include "base/random.h"
#include "terrain/map.h"

/* Roughly how far inside the land a pixel is, in pixels: negative in the air. It must change smoothly. */
typedef Fixed Depth(const void *context, Point pixel);

/* Adds land wherever the depth is positive. It is sampled on a coarse grid, and crumbs too small to stand on are left
 * out. */
void sculpt_land(Terrain *terrain, Depth *depth, const void *context);

Point sculpt_random_point(Random *random, Rect area);
