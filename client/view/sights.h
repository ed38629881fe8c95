/* Aids to aiming and flying: the crosshair, the power of a shot, the target, and a flyer's heading. */
#pragma once

#include "view/frame.h"

void sights_draw(const Frame *frame);
