/* A match between bots, with no network and no clock. */
#pragma once

#include "bot/bot.h"
#include "core/game_plan.h"

typedef struct BotMatch {
    Map map;
    Match match;
    Bots *bots;
    BotLevel levels[MAX_TEAMS];
    Workbench *workbench;
    Inputs inputs; /* of the last tick */
    Events events; /* likewise */
} BotMatch;

/* The seed replaces the plan's. NULL, with an error, if the map cannot be played. */
BotMatch *bot_match_create(const GamePlan *plan, uint64_t seed, const BotLevel *levels, int team_count, Error *error);
void bot_match_destroy(BotMatch *game);

/* One tick. Returns whether the match goes on. */
bool bot_match_step(BotMatch *game);
