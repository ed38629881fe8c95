/* What a unit wears or hangs from. */
#pragma once

#include "view/frame.h"

/* `at` is where that unit is drawn, in the world. */
void gear_draw(const Frame *frame, int index, Spot at);

void gear_draw_jet(const Frame *frame, Spot at, float radians);
