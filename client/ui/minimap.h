/* The whole map in a corner of the HUD. Dragging on it moves the camera. */
#pragma once

#include "ui/hud.h"

/* Returns its bottom. */
float minimap_draw(Hud *hud, Ui *ui, WorldView *view, const Frame *frame);
