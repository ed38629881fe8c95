/* Arrows at the edge of the screen, for the units, crates, shots and goal that are beyond it. */
#pragma once

#include "ui/hud.h"

void markers_draw(const Hud *hud, Ui *ui, const Frame *frame);
