#include "view/land_view.h"

#include "base/memory.h"
#include "view/water.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPARE_TILES = 6
}; /* so that a camera that swings to and fro does not paint the same ones again and again */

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
    for (LandTile *tile = land->tiles; tile < land->tiles + (ptrdiff_t)land->columns * land->rows; tile++)
        if (tile->is_painted && rect_overlaps(land_tile_area(land->painter.scale, tile->tile), world))
            tile->is_painted = false;
}

static void paint(LandView *land, const Frame *frame, LandTile *place, Point tile)
{
    uint32_t pixels[LAND_TILE * LAND_TILE];
    place->tile = tile;
    place->is_painted = true;
    place->cover = land_paint_tile(&land->painter, frame->scene, tile, pixels);
    if (place->cover == TILE_CLEAR)
        return;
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
    int columns = frame->canvas->width / LAND_TILE + 2 + SPARE_TILES;
    int rows = frame->canvas->height / LAND_TILE + 2 + SPARE_TILES;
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

void land_view_prepare(LandView *land, const Frame *frame)
{
    fit_canvas(land, frame);
    Point origin = frame->camera->origin;
    /* What lies deep under the water is never seen. */
    float deep =
        frame_place(frame,
                    (Spot){0, (float)min_int(frame_status(frame)->water_level, frame->scene->map.terrain->height) +
                                  CLEAR_WATER_DEPTH})
            .y;
    int height = (int)clamp_float(deep, 1, (float)frame->canvas->height);
    land->visible = rect_spanning((Point){divide_down(origin.x, LAND_TILE), divide_down(origin.y, LAND_TILE)},
                                  (Point){divide_down(origin.x + frame->canvas->width - 1, LAND_TILE),
                                          divide_down(origin.y + height - 1, LAND_TILE)});
    for (int i = 0; i < land->visible.width * land->visible.height; i++) {
        Point tile = {land->visible.x + i % land->visible.width, land->visible.y + i / land->visible.width};
        LandTile *place = place_of(land, tile);
        if (!place->is_painted || !point_equals(place->tile, tile))
            paint(land, frame, place, tile);
    }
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
