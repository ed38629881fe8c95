/* Tells a server that stamps more land than any match does, since every stamp must be applied whatever it costs. */
#pragma once

#include "link/clock.h"
#include "terrain/stamp.h"

typedef struct StampGauge {
    int64_t pixels; /* stamped lately: it drains with time */
    Millis drained_ms;
} StampGauge;

/* Returns false if the stamp is too much. */
bool stamp_gauge_add(StampGauge *gauge, const Stamp *stamp, Rect land, Millis now);
