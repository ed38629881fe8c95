/* From the fire button to a shot: choosing a weapon, charging, bursts, guiding, ammunition and reloading. */
#pragma once

#include "sim/world.h"

void arm_step(Sim *sim, Unit *unit);

/* Does at once what a press of the fire button comes to, with a charge of `power` if the weapon takes one. */
void arm_use(Sim *sim, Unit *unit, Fixed power);

/* Ends whatever the arm was doing, without firing. A trigger that is down must be let go before it counts again. */
void arm_stand_down(Arm *arm);

/* While a burst lasts or a shell is steered, the buttons do not move the unit. */
bool arm_has_legs(const Unit *unit);
void arm_take_over_legs(const Unit *unit, Input *input);

/* The shell that a press of the fire button would set off, or NULL. */
const Body *arm_remote_shell(const World *world, const Unit *unit);

/* It is part of the way through an attack. */
static inline bool arm_is_engaged(const Arm *arm)
{
    return arm->uses_left || arm->burst_left || arm->is_guiding;
}

static inline bool arm_is_idle(const Arm *arm)
{
    return !arm->charge_ticks && !arm->reload_ticks && !arm->is_trigger_held && !arm->is_cocked && !arm->is_guiding;
}
