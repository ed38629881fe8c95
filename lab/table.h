/* A room full of scripted players, the first of whom sets the match up. */
#pragma once

#include "core/game_plan.h"
#include "lab/player.h"

typedef struct Table {
    GamePlan plan; /* its map belongs to the caller */
    ClientConfig config;
    Impairment impairment;
    bool is_metered; /* every link goes through a relay, impaired or not */
    int count;
    Player players[MAX_MEMBERS];
} Table;

/* Takes the first player into `config`'s room, or a fresh one if that has no name. The others follow when it is there.
 */
bool table_open(Table *table, const GamePlan *plan, const ClientConfig *config, Impairment impairment, Millis now,
                Error *error);
void table_close(Table *table);

bool table_add_player(Table *table, Millis now, Error *error);

/* Returns false, with the reason, if a player has been refused or lost for good, or the plan has. */
bool table_update(Table *table, Millis now, Error *error);

/* Whether all who were planned have a match on their screens. */
bool table_is_live(const Table *table);

/* The plan of a match for `players` scripted players: with no bots and no score limit. */
bool table_plan(GamePlan *plan, const GameWish *wish, int players, Error *error);
