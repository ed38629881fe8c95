/* A picture that repeats across the whole canvas, such as a range of hills or a wave. */
#pragma once

#include "draw/canvas.h"

/* Its clear top is left out, and its opaque foot is kept apart, since that needs no blending. */
typedef struct Strip {
    SDL_Texture *ragged, *solid;
    int width, height;
    int ragged_from, solid_from; /* rows */
    Colour foot;                 /* of its last row */
} Strip;

/* Frees the surface, and whatever the strip held before. */
void strip_set(Strip *strip, Canvas *canvas, SDL_Surface *surface);
void strip_destroy(Strip *strip);

/* Moved `scroll` to the left, with its top at `y`, and its last row's colour going on down to `bottom`. */
void strip_draw(const Strip *strip, Canvas *canvas, float scroll, float y, float bottom);
