/* A match in which every team presses buttons at random, and fires about once a second. For benchmarks. */
#pragma once

#include "rules/match.h"

typedef struct Brawl {
    Map map;
    Match match;
    int32_t weapon; /* the one that all use, or NONE for any */
    Random random;
    Inputs inputs;
    Events events; /* of the last tick */
} Brawl;

/* The preset, with all ammunition and no limit of time or score. Both names must be built in. */
Brawl *brawl_create(const char *preset, const char *map, int teams, uint64_t seed);
void brawl_destroy(Brawl *brawl);
void brawl_step(Brawl *brawl);
