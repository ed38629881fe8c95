/* How a round body flies, bounces, rolls and comes to rest. */
#pragma once

#include "sim/world.h"

typedef struct Contact {
    bool hit_land, hit_unit;
    Vec velocity; /* of the move, before anything changed it */
} Contact;

/* Moves the body through one tick. One that `stops_on_impact` ends where it first meets a unit, or land that is not
 * bouncy; others pass through units. */
Contact rolling_step(const Sim *sim, Body *body, Vec acceleration, bool stops_on_impact);
