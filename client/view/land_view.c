#include "view/land_view.h"

#include "base/memory.h"
#include "view/water.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Painting is spread over frames: ahead of the camera, and after a blast while its fireball hides the crater. */
enum {
    MARGIN_TILES = 4,
    MOST_STALE_FRAMES = 5,
    /* A frame paints ahead of need until it has done this many tiles that hold some land. */
    QUIET_TILES = 2,
    TILES_AFTER_A_BLAST = 6,
    MOST_TILES_OF_A_PAN = 15,
};

static int divide_down(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

static LandTile *place_of(const LandView *land, Point tile)
{
    int column = tile.x - divide_down(tile.x, land->columns) * land->columns;
    int row = tile.y - divide_down(tile.y, land->rows) * land->rows;
    return &land->tiles[row * land->columns + column];
}

static void free_tiles(LandView *land)
{
    for (int i = 0; i < land->columns * land->rows; i++)
        if (land->tiles[i].texture)
            SDL_DestroyTexture(land->tiles[i].texture);
    free(land->tiles);
}

void land_view_destroy(LandView *land)
{
    free_tiles(land);
    land_painter_destroy(&land->painter);
    *land = (LandView){0};
}

void land_view_forget(LandView *land)
{
    for (int i = 0; i < land->columns * land->rows; i++)
        land->tiles[i].is_painted = false;
}

void land_view_disturb(LandView *land, Rect world)
{
    land->has_stale_tiles = true;
    for (LandTile *tile = land->tiles; tile < land->tiles + (ptrdiff_t)land->columns * land->rows; tile++)
        if (tile->is_painted && rect_overlaps(land_tile_area(land->painter.scale, tile->tile), world))
            tile->frames_stale = max_int(tile->frames_stale, 1);
}

static void paint(LandView *land, const Frame *frame, LandTile *place, Point tile)
{
    uint32_t pixels[LAND_TILE * LAND_TILE];
    place->tile = tile;
    place->is_painted = true;
    place->frames_stale = 0;
    place->cover = land_paint_tile(&land->painter, frame->scene, tile, pixels);
    if (place->cover == TILE_CLEAR)
        return;
    effort_count_picture(&frame->canvas->effort, LAND_TILE, LAND_TILE);
    if (place->texture_cover != place->cover) {
        if (place->texture)
            SDL_DestroyTexture(place->texture);
        place->texture = canvas_texture(frame->canvas, LAND_TILE, LAND_TILE,
                                        place->cover == TILE_OPAQUE ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        place->texture_cover = place->cover;
    }
    SDL_UpdateTexture(place->texture, NULL, pixels, LAND_TILE * sizeof(uint32_t));
}

static void fit_canvas(LandView *land, const Frame *frame)
{
    int columns = frame->canvas->width / LAND_TILE + 2 + 2 * MARGIN_TILES;
    int rows = frame->canvas->height / LAND_TILE + 2 + 2 * MARGIN_TILES;
    if (columns != land->columns || rows != land->rows) {
        free_tiles(land);
        land->columns = columns;
        land->rows = rows;
        land->tiles = NEW_ARRAY(LandTile, columns * rows);
    }
    if (land->painter.scale != frame->camera->scale || strcmp(land->painter.theme.folder, frame->theme->folder) != 0) {
        land_painter_set_style(&land->painter, frame->theme, frame->camera->scale);
        land_view_forget(land);
    }
}

/* Paints tiles that are missing, or stale for at least so many frames, up to `most` that hold some land. Returns how
 * many of those it did. */
static int paint_area(LandView *land, const Frame *frame, Rect tiles, int frames_stale, int most)
{
    int painted = 0;
    for (int i = 0; i < tiles.width * tiles.height && painted < most; i++) {
        Point tile = {tiles.x + i % tiles.width, tiles.y + i / tiles.width};
        LandTile *place = place_of(land, tile);
        if (!place->is_painted || !point_equals(place->tile, tile) || place->frames_stale >= frames_stale) {
            paint(land, frame, place, tile);
            painted += place->cover != TILE_CLEAR;
        }
    }
    return painted;
}

/* What cannot wait, then what has waited longest. */
static int paint_in_sight(LandView *land, const Frame *frame)
{
    int painted = paint_area(land, frame, land->visible, MOST_STALE_FRAMES, INT_MAX);
    for (int frames = MOST_STALE_FRAMES - 1; frames > 0 && land->has_stale_tiles; frames--)
        painted += paint_area(land, frame, land->visible, frames, TILES_AFTER_A_BLAST - painted);
    return painted;
}

/* The margin that the camera is heading into, at the pace that it comes into sight. Returns the frame's new total. */
static int paint_ahead(LandView *land, const Frame *frame, int painted)
{
    Spot move = spot_scale(spot_sub(frame->camera->centre, land->last_centre), frame->camera->scale / LAND_TILE);
    float pace = fabsf(move.x) * (float)land->visible.height + fabsf(move.y) * (float)land->visible.width;
    int most = (int)fminf(pace, MOST_TILES_OF_A_PAN);
    Point heading = spot_round(spot_scale(move, 1 / fmaxf(spot_length(move), 0.01F)));
    Rect ahead = land->visible;
    for (int margin = 1; margin <= MARGIN_TILES; margin++) {
        ahead.x += heading.x;
        ahead.y += heading.y;
        painted += paint_area(land, frame, ahead, 1, most - painted);
    }
    return painted;
}

static void age_stale_tiles(LandView *land)
{
    land->has_stale_tiles = false;
    for (LandTile *tile = land->tiles; tile < land->tiles + (ptrdiff_t)land->columns * land->rows; tile++) {
        tile->frames_stale += tile->frames_stale && tile->frames_stale < MOST_STALE_FRAMES;
        land->has_stale_tiles |= tile->frames_stale > 0;
    }
}

void land_view_prepare(LandView *land, const Frame *frame, float water_level)
{
    fit_canvas(land, frame);
    Point origin = frame->camera->origin;
    float deep = frame_place(frame, (Spot){0, water_level + CLEAR_WATER_DEPTH}).y;
    int height = (int)clamp_float(deep, 1, (float)frame->canvas->height);
    land->visible = rect_spanning((Point){divide_down(origin.x, LAND_TILE), divide_down(origin.y, LAND_TILE)},
                                  (Point){divide_down(origin.x + frame->canvas->width - 1, LAND_TILE),
                                          divide_down(origin.y + height - 1, LAND_TILE)});
    int painted = paint_ahead(land, frame, paint_in_sight(land, frame));
    for (int margin = 1; margin <= MARGIN_TILES; margin++)
        painted += paint_area(land, frame, rect_grow(land->visible, margin), 1, QUIET_TILES - painted);
    land->last_centre = frame->camera->centre;
    age_stale_tiles(land);
}

int land_view_hides_from(const LandView *land, const Frame *frame)
{
    int row = land->visible.y + land->visible.height;
    for (bool is_opaque = true; is_opaque && row > land->visible.y; row -= is_opaque)
        for (int column = land->visible.x; column < land->visible.x + land->visible.width; column++)
            is_opaque &= place_of(land, (Point){column, row - 1})->cover == TILE_OPAQUE;
    return min_int(row * LAND_TILE - frame->camera->origin.y, frame->canvas->height);
}

void land_view_draw(const LandView *land, const Frame *frame)
{
    Point origin = frame->camera->origin;
    for (int i = 0; i < land->visible.width * land->visible.height; i++) {
        Point tile = {land->visible.x + i % land->visible.width, land->visible.y + i / land->visible.width};
        const LandTile *place = place_of(land, tile);
        if (place->cover != TILE_CLEAR)
            SDL_RenderCopy(
                frame->canvas->renderer, place->texture, NULL,
                &(SDL_Rect){tile.x * LAND_TILE - origin.x, tile.y * LAND_TILE - origin.y, LAND_TILE, LAND_TILE});
    }
}
