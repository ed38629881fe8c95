/* Points the camera at what matters: the player's unit, a shell in flight, whoever has been thrown. */
#pragma once

#include "view/frame.h"

typedef struct Director {
    bool has_begun;
    int32_t slot; /* what it is following, or NONE */
    Spot goal;
    float holds_until; /* seconds: it lingers on an explosion */
    bool is_free;      /* the player has moved the camera, and it stays put */
    int32_t favourite; /* a team to follow where all play at once, for someone who has none */
} Director;

void director_update(Director *director, Camera *camera, const Frame *frame);

/* The player moves the camera, until something new happens. */
void director_pan(Director *director, Camera *camera, Spot world_offset);
