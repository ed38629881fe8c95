/* Every value of a World, for hashing and saving it. */
#pragma once

#include "base/field.h"

extern const Field WORLD_FIELDS[];
