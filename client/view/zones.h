/* Gates, checkpoints and goals, drawn so that a newcomer sees which way to go and how fast. */
#pragma once

#include "view/frame.h"

void zones_draw(const Frame *frame);
