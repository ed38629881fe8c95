/* The rope. It is a rigid rod from its last corner, so a swing keeps its speed and can go over the top. */
#pragma once

#include "sim/motion.h"

/* Shoots it along the aim. Returns whether it found land to hold. */
bool rope_attach(Rope *rope, const Motion *motion, Angle aim, const Surroundings *around);

/* Left and right swing, up and down climb, and jump lets go, or shoots again while the unit is still in the air. */
MoveReport rope_step(Motion *motion, Rope *rope, const Input *input, const Surroundings *around);

/* From the anchor to the unit, in pixels. */
int rope_length(const Rope *rope, const Motion *motion);

static inline Point rope_point(const Rope *rope, int index)
{
    return (Point){rope->points[index].x, rope->points[index].y};
}
