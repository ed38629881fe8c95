/* The land on the canvas, as painted tiles that are kept until the land under them changes. */
#pragma once

#include "view/frame.h"
#include "view/land_paint.h"

typedef struct LandTile {
    Point tile;
    bool is_painted;
    int frames_stale; /* 0 unless the land under it has changed since */
    TileCover cover;
    SDL_Texture *texture;
    TileCover texture_cover; /* what the texture was made for */
} LandTile;

/* The tiles form a grid a little larger than the canvas, which wraps round as the camera moves. */
typedef struct LandView {
    LandPainter painter;
    int columns, rows;
    LandTile *tiles;
    Rect visible; /* in tiles */
    bool has_stale_tiles;
    Spot last_centre; /* the camera's */
} LandView;

/* Paints what the camera will show. What lies deep under `water_level` is never seen. */
void land_view_prepare(LandView *land, const Frame *frame, float water_level);
void land_view_draw(const LandView *land, const Frame *frame);

/* Has everything painted again, or what is near this part of the world. */
void land_view_forget(LandView *land);
void land_view_disturb(LandView *land, Rect world);

/* The canvas row from which the land hides all that is behind it. */
int land_view_hides_from(const LandView *land, const Frame *frame);

void land_view_destroy(LandView *land);
