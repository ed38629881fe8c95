/* The cases of craterfall-lab bench, in groups. */
#pragma once

#include "link/clock.h"

/* A list of them ends with a nameless one. */
typedef struct Case {
    const char *name, *unit;
    double (*measure)(const char *subject, uint64_t seed);
    const char *subject;
} Case;

extern const Case LAND_CASES[], MATCH_CASES[], STORED_CASES[];

static inline double microseconds_since(int64_t start_ns)
{
    return (double)(clock_now_ns() - start_ns) / 1e3;
}
