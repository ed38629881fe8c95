/* Dark rock, set back behind the inner corners of a course, so that its steps read as the slopes of a cave. Like the
 * wall behind a crater, it is only drawn: the land stays exact tiles. */
#pragma once

#include "view/frame.h"

void recesses_draw(const Frame *frame);
