/* What on a map can kill. Gates judge the whole of a move, so that nothing is fast enough to skip one. */
#pragma once

#include "sim/events.h"
#include "sim/motion.h"

/* Does a box that moves in a straight line touch the area on its way? */
bool path_touches(Rect from, Rect to, Rect area);

/* Returns whether a gate kills what made this move at this velocity, and why. */
bool gates_bar(const Layout *layout, Rect from, Rect to, Vec velocity, Cause *cause);

/* The same for a unit, which land can kill too. */
bool hazard_kills_unit(const Map *map, const Physics *physics, Rect from, Rect to, const MoveReport *move,
                       Cause *cause);
