/* The movement modes that fly: thrust and hover. */
#pragma once

#include "sim/motion.h"

MoveReport thrust_step(Motion *motion, Buttons buttons, const Surroundings *around);
MoveReport hover_step(Motion *motion, Buttons buttons, const Surroundings *around);
