/* How a round body flies, bounces, rolls and comes to rest. */
#pragma once

#include "sim/world.h"

typedef struct Contact {
    bool hit_land;
    bool hit_thing; /* a unit or a solid body */
    int32_t unit;   /* that was hit, or NONE */
    Vec velocity;   /* of the move, before anything changed it */
} Contact;

typedef enum Stops {
    STOPS_AT_UNITS = 1 << 0, /* and at solid bodies */
    STOPS_AT_LAND = 1 << 1,  /* unless that is bouncy */
} Stops;

/* Moves the body through one tick. It bounces off land, and passes through all else, unless `stops` says otherwise. */
Contact rolling_step(const Sim *sim, Body *body, Vec acceleration, int stops);
