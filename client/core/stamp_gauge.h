/* Tells a server or replay that stamps more land than any match does: every stamp must be applied, at any cost. */
#pragma once

#include "link/clock.h"
#include "terrain/stamp.h"

typedef struct StampGauge {
    int64_t pixels; /* stamped lately: it drains with time */
    Millis drained_ms;
} StampGauge;

/* About how many pixels of the land it visits. */
int64_t stamp_pixels(const Stamp *stamp, Rect land);

/* Returns false if the stamp is too much. */
bool stamp_gauge_add(StampGauge *gauge, const Stamp *stamp, Rect land, Millis now);
