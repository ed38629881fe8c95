/* One-way walls of force, which shots can leave by but not come in through. */
#pragma once

#include "sim/world.h"

/* If the body's move from `start` ran into the face of one, it is put back and sent the other way. */
bool barrier_turn_back(const Sim *sim, Body *body, Vec start);

/* How far a bullet gets along its line, if that is less than `range`. */
int barrier_limit_range(const World *world, Point from, Angle angle, int range);
