/* Rate limits. A zeroed Allowance is full. */
#pragma once

#include "link/clock.h"

typedef struct Rate {
    int64_t interval_us; /* between uses, in the long run */
    int32_t burst;
} Rate;

typedef struct Allowance {
    int64_t full_at_us; /* when all that has been used will have been earned back */
} Allowance;

#define RATE(count, seconds, at_once) ((Rate){(int64_t)(seconds)*1000000 / (count), (at_once)})

static inline bool allowance_has_room(const Allowance *allowance, Rate rate, Millis now)
{
    return allowance->full_at_us - now * 1000 <= rate.interval_us * (rate.burst - 1);
}

/* Returns false, and takes nothing, if it is used up. */
static inline bool allowance_take(Allowance *allowance, Rate rate, Millis now)
{
    if (!allowance_has_room(allowance, rate, now))
        return false;
    allowance->full_at_us = max_int64(allowance->full_at_us, now * 1000) + rate.interval_us;
    return true;
}
