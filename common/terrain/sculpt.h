/* The tools that generators share. */
#pragma once

#include "base/random.h"
#include "terrain/map.h"

/* Roughly how far inside the land a pixel is, in pixels: negative in the air. It must change smoothly. */
typedef Fixed Depth(const void *shape, Point pixel);

/* Adds land wherever the depth is positive. It is sampled on a coarse grid, and crumbs too small to stand on are left
 * out. */
void sculpt_land(Terrain *terrain, Depth *depth, const void *shape);

/* Digs a winding tunnel of changing width, starting along `heading`, within the backing. Returns false if the start
 * is not deep enough inside that. */
bool sculpt_tunnel(Terrain *terrain, Random *random, Point start, Angle heading, int length);

/* Turns a lump of the land into another material, if there is land all round the place. */
void sculpt_lump(Terrain *terrain, Random *random, Point centre, Material material);

Point sculpt_random_point(Random *random, Rect area);
