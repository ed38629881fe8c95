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

/* For art that is named by a number, such as a hat. */
const char *sprite_number(int number);
