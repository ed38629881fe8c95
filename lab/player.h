/* A scripted player: the real client core, with simple hands on the controls and, if asked for, a poor link. */
#pragma once

#include "core/client.h"
#include "link/relay.h"

typedef struct Hands {
    Random random;
    Input controls;
    Millis next_move_ms, next_shot_ms, release_ms, aimed_ms;
    bool has_turn;
    int32_t aim_drift;
} Hands;

typedef struct Player {
    Client *client;
    Relay *relay;    /* NULL on a clean link */
    bool is_passive; /* the script leaves the controls alone */
    bool holds_fire;
    bool only_aims; /* and stands still */
    Hands hands;
} Player;

/* `impairment` may be NULL. */
bool player_start(Player *player, ClientConfig config, const Impairment *impairment, uint64_t seed, Millis now,
                  Error *error);
void player_destroy(Player *player);

void player_update(Player *player, Millis now);
