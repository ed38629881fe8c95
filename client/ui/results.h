/* The end of a match: standings, awards and a graph. */
#pragma once

#include "ui/hud.h"

/* Starts a layer. `charts` may be NULL. Returns the room that is left for buttons. */
Box results_draw(Ui *ui, const Frame *frame, const Chart *charts);
