/* Every value of a World, for hashing and saving it. Call world_recount_bodies after reading one. */
#pragma once

#include "sim/body_pool.h"

extern const Field WORLD_FIELDS[];
