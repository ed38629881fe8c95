/* Finds places for things to start. */
#pragma once

#include "sim/world.h"

/* A place for a unit's corner: on the ground, dry, and as far from other units and bodies as is easy to find. Where the
 * map has none, a platform is built. Returns false if even that cannot be done. */
bool spawn_find(Sim *sim, Point *corner);

/* The same, but only on ground that is there already, and at least `least_room` from any unit. */
bool spawn_find_ground(Sim *sim, int least_room, Point *corner);
