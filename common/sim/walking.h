/* The movement mode of a unit on its own feet: walking, jumping, falling and tumbling. */
#pragma once

#include "sim/motion.h"

MoveReport walking_step(Motion *motion, Buttons buttons, const Surroundings *around);
