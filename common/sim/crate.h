/* What is in a crate. */
#pragma once

#include "sim/world.h"

enum {
    CRATE_HEALTH = 30
};

void crate_open(Sim *sim, Gift gift, Unit *finder);
