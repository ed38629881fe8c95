#include "core/lag_gauge.h"

#include <math.h>

static const double LARGEST_RISE_MS = 40;
static const double FORGET_MS = 5000;
static const double FAR_MS = 400;
static const int FAR_SAMPLES = 4;

static const double CATCH_UP_MS = 400;
static const double LARGEST_SLEW = 0.25;
static const double JUMP_TICKS = 25;

void lag_gauge_add(LagGauge *gauge, double lag_ms, Millis now)
{
    double excess = lag_ms - gauge->worst_ms;
    gauge->far_samples = fabs(excess) > FAR_MS ? gauge->far_samples + 1 : 0;
    if (!gauge->is_set || gauge->far_samples >= FAR_SAMPLES)
        *gauge = (LagGauge){.is_set = true, .worst_ms = lag_ms};
    else if (excess > 0)
        gauge->worst_ms += fmin(excess, LARGEST_RISE_MS);
    else
        gauge->worst_ms += excess * fmin((double)(now - gauge->last_ms) / FORGET_MS, 1);
    gauge->last_ms = now;
}

double clock_follow(double tick, double goal_tick, Millis elapsed)
{
    double step = (double)elapsed / TICK_MS;
    double behind = goal_tick - (tick + step);
    if (fabs(behind) > JUMP_TICKS)
        return goal_tick;
    double pull = behind * fmin((double)elapsed / CATCH_UP_MS, 1);
    return tick + step + fmax(-LARGEST_SLEW * step, fmin(pull, LARGEST_SLEW * step));
}
