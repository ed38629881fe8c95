/* Tracks how late things come: close to the worst of the last few seconds, without being thrown by one straggler. */
#pragma once

#include "link/clock.h"

typedef struct LagGauge {
    bool is_set;
    double worst_ms;
    Millis last_ms;
    int far_samples; /* in a row that were far from `worst_ms` */
} LagGauge;

void lag_gauge_add(LagGauge *gauge, double lag_ms, Millis now);

/* Moves a clock toward where it should be, by running it a little fast or slow unless it is far out. */
double clock_follow(double tick, double goal_tick, Millis elapsed);
