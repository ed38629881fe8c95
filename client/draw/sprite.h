/* Drawing the art. Each size, turn and tint is rasterised once, so keep those that change to a few steps. */
#pragma once

#include "draw/canvas.h"

typedef struct Sprite {
    const char *folder, *name; /* under data/ */
    float scale;
    float radians;
    int turn_steps; /* to a whole turn; 0 for the usual number */
    bool is_mirrored;
    Colour tint;
    float fade; /* 0 is solid and 1 is gone */
} Sprite;

void draw_sprite(Canvas *canvas, Sprite sprite, Spot centre);

/* For art that is slow to rasterise and may soon be drawn. Call it in each frame, after drawing: a frame that has had
 * little else to make rasterises one such sprite. */
void sprite_foresee(Canvas *canvas, Sprite sprite);

/* For art that is named by a number, such as a hat. */
const char *sprite_number(int number);
