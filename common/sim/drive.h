/* How each kind of shell gets about. */
#pragma once

#include "sim/rolling.h"

/* Moves it through one tick, by its drives, gravity and the wind. */
Contact drive_step(Sim *sim, Body *body);
