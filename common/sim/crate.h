/* What is in a crate. */
#pragma once

#include "sim/world.h"

/* A finder who can carry no more of the gift gets health instead. */
void crate_open(Sim *sim, Gift gift, Unit *finder);
