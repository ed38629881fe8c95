/* Laying out, by cutting pieces off a box. */
#pragma once

#include "draw/canvas.h"

/* These cut a piece off a box, with a gap, and return the piece. */
Box cut_top(Box *box, float height, float gap);
Box cut_bottom(Box *box, float height, float gap);
Box cut_left(Box *box, float width, float gap);
Box cut_right(Box *box, float width, float gap);
