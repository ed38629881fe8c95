/* Every value of a World, for hashing and saving it. */
#pragma once

#include "sim/world.h"

extern const Field WORLD_FIELDS[];

/* Call after reading one. What follows from its bodies is worked out afresh, since shells change between versions. */
void world_recount_bodies(World *world);
