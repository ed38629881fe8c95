/* Bots are players: they press buttons through the same inputs, see what their team sees, and plan by running the real
 * simulation on a copy, a little each tick. */
#pragma once

#include "proto/roster.h"
#include "rules/match.h"

/* The bots of one match. */
typedef struct Bots Bots;

/* Scratch space and a budget of work for each tick, shared by all the bots on one thread. */
typedef struct Workbench Workbench;

Workbench *workbench_create(void);
void workbench_destroy(Workbench *workbench);
/* Grants the budget for the next so many ticks. */
void workbench_begin_ticks(Workbench *workbench, int ticks);

/* Both must outlive the bots, which leave them as they find them. May be slow. */
Bots *bots_create(const Match *match, Map *map, uint64_t seed);
void bots_destroy(Bots *bots);

/* The team's input for the next tick. A bot can take over a team at any moment. */
Input bots_play(Bots *bots, int team, BotLevel level, Workbench *workbench);
