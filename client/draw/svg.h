/* The compiled-in art, rasterised at whatever size it is wanted. */
#pragma once

#include "base/asset.h"
#include "draw/canvas.h"

extern const Asset ART_ASSETS[];

typedef struct SvgStyle {
    float scale;   /* pixels for each unit */
    float radians; /* turned after it is mirrored */
    bool is_mirrored;
    Colour tint; /* takes the place of the placeholder colours, unless it is clear */
} SvgStyle;

/* `name` is a path under data/ without ".svg". The picture's centre is the surface's. NULL if there is no such art. */
SDL_Surface *svg_render(const char *name, SvgStyle style);
