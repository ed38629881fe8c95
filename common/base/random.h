/* A seeded generator whose whole state is one number, so that it can live inside a match. Not for secrets. */
#pragma once

#include "base/basics.h"

typedef struct Random {
    uint64_t state; /* any value is a good seed */
} Random;

/* Spreads every bit of the value over the whole result (the finisher of SplitMix64). */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return random_mix(random->state);
}

/* From low to high, both included. C leaves the order of a call's arguments and of an initialiser's members open, so
 * draw each number in a statement of its own. */
static inline int32_t random_between(Random *random, int32_t low, int32_t high)
{
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(((random_next(random) >> 32) * span) >> 32));
}

static inline bool random_chance(Random *random, int percent)
{
    return random_between(random, 0, 99) < percent;
}
