/* The busiest world that the pools allow for: 128 units and 300 shells, all in the air. For benchmarks and tests. */
#pragma once

#include "rules/match.h"

enum {
    CROWD_SHELLS = 300
};

typedef struct Crowd {
    Map map;
    Match match;
    Events events;
} Crowd;

Crowd *crowd_create(uint64_t seed);
void crowd_destroy(Crowd *crowd);

/* Throws again whatever has landed or gone, and steps one tick. */
void crowd_step(Crowd *crowd);
