/* The window. All drawing is in its output pixels, so it is sharp at any pixel density. */
#pragma once

#include "core/scene.h"
#include "draw/colour.h"
#include "draw/effort.h"

#include <SDL.h>

typedef struct Atlas Atlas;
typedef struct Labels Labels;

typedef struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    int width, height;
    float density; /* output pixels for each pixel that SDL reports the pointer in */
    Palette palette;
    int64_t frame;
    Effort effort;          /* of this frame */
    int32_t texture_serial; /* when it changes, whoever keeps a texture must make it again */
    Atlas *atlas;
    Labels *labels;
} Canvas;

/* A rectangle on the canvas. */
typedef struct Box {
    float x, y, width, height;
} Box;

bool canvas_open(Canvas *canvas, int width, int height, Error *error);
void canvas_close(Canvas *canvas);

/* For when the graphics device has lost its textures. */
void canvas_renew_textures(Canvas *canvas);

void canvas_begin(Canvas *canvas);
void canvas_present(Canvas *canvas);

/* Lets what follows cover the canvas many times over. Past that, shapes, sprites and labels are left out, until the
 * next ration begins or rationing ends. */
void canvas_begin_ration(Canvas *canvas);
void canvas_end_rationing(Canvas *canvas);

/* Counts the part of the area that is on the canvas, and returns whether to draw it. */
bool canvas_spend(Canvas *canvas, SDL_Rect area);

/* NULL lifts the limit. */
void canvas_clip(Canvas *canvas, const Box *box);

/* Of 0xAARRGGBB pixels, to be filled with SDL_UpdateTexture. */
SDL_Texture *canvas_texture(Canvas *canvas, int width, int height, SDL_BlendMode blend);

/* Frees the surface. */
SDL_Texture *canvas_texture_from(Canvas *canvas, SDL_Surface *surface, SDL_BlendMode blend);

static inline SDL_Rect box_pixels(Box box)
{
    int x = (int)lroundf(box.x);
    int y = (int)lroundf(box.y);
    return (SDL_Rect){x, y, (int)lroundf(box.x + box.width) - x, (int)lroundf(box.y + box.height) - y};
}

static inline Box box_grown(Box box, float margin)
{
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline Box box_around(Spot centre, float width, float height)
{
    return (Box){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline Spot box_centre(Box box)
{
    return (Spot){box.x + box.width / 2, box.y + box.height / 2};
}

static inline bool box_holds(Box box, Spot spot)
{
    return spot.x >= box.x && spot.x < box.x + box.width && spot.y >= box.y && spot.y < box.y + box.height;
}

static inline Box canvas_box(const Canvas *canvas)
{
    return (Box){0, 0, (float)canvas->width, (float)canvas->height};
}

static inline uint32_t *surface_row(const SDL_Surface *surface, int y)
{
    return (uint32_t *)((uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch);
}

static inline SDL_Surface *surface_create(int width, int height)
{
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}

static const float TURN = 6.28318531F; /* in radians */

static inline float radians_of(float angle)
{
    return angle * TURN / ANGLE_TURN;
}

static inline Spot spot_along(Spot from, float radians, float distance)
{
    return (Spot){from.x + cosf(radians) * distance, from.y + sinf(radians) * distance};
}

static inline float spot_heading(Spot spot)
{
    return atan2f(spot.y, spot.x);
}
