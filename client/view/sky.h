/* All that is behind the land: the gradient, clouds and two ranges of hills, and the motes that show the wind. */
#pragma once

#include "view/frame.h"
#include "view/strip.h"

typedef struct Sky {
    char theme[MEMBER_SIZE(Theme, folder)];
    float scale;
    bool is_night;
    Strip far, near;
    float wind;  /* eased, in world pixels a second */
    float drift; /* how far that has carried things */
} Sky;

/* Down to the canvas row `bottom`. */
void sky_draw(Sky *sky, const Frame *frame, float bottom);
void sky_draw_motes(const Sky *sky, const Frame *frame);

/* The wind as it is being shown, in the simulation's unit. */
float sky_wind(const Sky *sky);

void sky_destroy(Sky *sky);
