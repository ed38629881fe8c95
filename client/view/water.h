/* The sea, as waves behind and in front of the land. */
#pragma once

#include "view/frame.h"
#include "view/strip.h"

enum {
    WAVES = 4,
    CLEAR_WATER_DEPTH = 34, /* below this, nothing shows through */
};

typedef struct Water {
    Colour colour;
    float scale;
    float level; /* eased */
    Strip waves[WAVES];
} Water;

/* Returns the canvas row from which the water hides the sky. */
float water_prepare(Water *water, const Frame *frame);
void water_draw_behind(const Water *water, const Frame *frame);
void water_draw_in_front(const Water *water, const Frame *frame);
void water_destroy(Water *water);
