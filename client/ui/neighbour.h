/* Where the focus goes when an arrow key, Tab or a gamepad moves it. */
#pragma once

#include "draw/canvas.h"
#include "input/devices.h"

/* The index of the nearest box in that direction that is in line, or else of the next in order. */
int neighbour_of(const Box *boxes, int count, int focused, Nudge nudge);
