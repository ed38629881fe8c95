/* Questions about the land. Any coordinates may be asked about: outside the map is air, or land if it is walled. */
#pragma once

#include "terrain/shape.h"
#include "terrain/terrain.h"

/* Outside the map no plane holds anything. */
static inline bool probe_plane_pixel(const Terrain *terrain, int plane, Point pixel)
{
    return rect_contains(terrain_bounds(terrain), pixel) &&
           *terrain_word(terrain, plane, pixel.x >> 6, pixel.y) >> (pixel.x & 63) & 1;
}

static inline bool probe_pixel(const Terrain *terrain, Point pixel)
{
    return rect_contains(terrain_bounds(terrain), pixel) ? probe_plane_pixel(terrain, PLANE_LAND, pixel)
                                                         : terrain->is_walled;
}

bool probe_plane_rect(const Terrain *terrain, int plane, Rect rect);

/* Bit i says whether row `area.y + i` of the area holds land. The area lies inside the map, in one row of tiles. */
uint64_t probe_rows(const Terrain *terrain, Rect area);
/* Is there any land in it? */
bool probe_rect(const Terrain *terrain, Rect rect);
bool probe_circle(const Terrain *terrain, Point centre, int radius);
bool probe_shape(const Terrain *terrain, const Shape *shape);

/* How many pixels of the map's land it holds. */
int64_t probe_count(const Terrain *terrain, const Shape *shape);

/* The special material in the rectangle that matters most to what touches it, or else MATERIAL_LAND. */
Material probe_material(const Terrain *terrain, Rect rect);

/* The unit vector from the mean of the circle's land pixels to its centre; zero if they balance or there are none. */
Vec probe_normal(const Terrain *terrain, Point centre, int radius);

/* Follows a line, which cannot slip between pixels that meet at a corner. Returns whether it met land, and in `end` the
 * last free pixel. */
bool probe_line(const Terrain *terrain, Point from, Point to, Point *end);
