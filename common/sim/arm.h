/* From the fire button to a shot: choosing a weapon, charging, ammunition and reloading. */
#pragma once

#include "sim/world.h"

void arm_step(Sim *sim, Unit *unit);

/* Ends whatever the arm was doing, without firing. A trigger that is down must be let go before it counts again. */
void arm_stand_down(Arm *arm);

static inline bool arm_is_idle(const Arm *arm)
{
    return !arm->charge_ticks && !arm->reload_ticks && !arm->is_trigger_held;
}
