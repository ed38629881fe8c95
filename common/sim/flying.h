/* The movement modes that fly: thrust, hover and the parachute. */
#pragma once

#include "sim/motion.h"

MoveReport thrust_step(Motion *motion, Buttons buttons, const Surroundings *around);
MoveReport hover_step(Motion *motion, Buttons buttons, const Surroundings *around);

/* It opens by itself in a fall, and is put away on landing. Until then the unit walks and jumps as usual. */
MoveReport parachute_step(Motion *motion, Buttons buttons, const Surroundings *around);
