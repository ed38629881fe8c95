/* Paints the land, a tile of the canvas at a time and at the canvas's own resolution. */
#pragma once

#include "draw/canvas.h"
#include "view/relief.h"
#include "view/theme.h"

enum {
    LAND_TILE = 64
}; /* canvas pixels */

typedef enum TileCover {
    TILE_CLEAR,
    TILE_PARTIAL,
    TILE_OPAQUE,
} TileCover;

typedef struct LandPainter {
    Theme theme;
    float scale;
    SDL_Surface *patterns[MATERIAL_COUNT]; /* each is made when it is first needed */
    Relief relief;
} LandPainter;

void land_painter_set_style(LandPainter *painter, const Theme *theme, float scale);
void land_painter_destroy(LandPainter *painter);

/* The pixels of the world that a tile's picture depends on. */
Rect land_tile_area(float scale, Point tile);

/* The pixels are left as they are if the tile is clear. */
TileCover land_paint_tile(LandPainter *painter, const Scene *scene, Point tile, uint32_t pixels[LAND_TILE * LAND_TILE]);
