/* What a parser lets through must also be safe to play. */
#pragma once

#include "rules/match.h"

/* Quick to make, to pack and to search. It can be raced on too. */
Map small_map(void);

/* Every weapon, and little waiting. */
Rules lively_rules(const char *preset_name);

/* Steps the match as a server would: the teams press anything, and with some seeds a bot has the second. */
void work_out(Match *match, Map *map, int ticks, uint64_t seed);

/* Starts a match and does the same, unless the map cannot be played or is so large that it would hold the fuzzer up. */
void work_out_map(Map *map, const Rules *rules, int ticks, uint64_t seed);

/* Under the rules that suit the map. Destroys it. */
void try_map(Map *map);
