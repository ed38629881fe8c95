/* Compares every client's land with the server's, pixel for pixel, at one agreed tick, while the match goes on.
 *
 * A witness joins the room for nothing but a keyframe, which is the server's own land at some tick. Meanwhile each
 * client's stamps are noted, so that its land can be brought to exactly that tick. */
#pragma once

#include "lab/player.h"

typedef struct Ledger {
    Terrain *land;
    int32_t map_serial;
    Buffer stamps; /* TimedEvents, since `land` was copied */
} Ledger;

typedef struct Audit {
    Player *players;
    int count;
    Ledger *ledgers;
    ClientConfig witness_config;
    Dial witness;
    int32_t tick;
    Buffer keyframe;
    Map server_map;
} Audit;

typedef enum AuditState {
    AUDIT_RUNNING,
    AUDIT_DONE,
    AUDIT_FAILED, /* it could not be carried out */
} AuditState;

Audit audit_begin(Player *players, int count, Address server);

/* Call after each update of the players. */
AuditState audit_update(Audit *audit, Millis now, Error *error);

/* Once it is done: how many clients' land differs from the server's. */
int audit_mismatches(const Audit *audit);

void audit_destroy(Audit *audit);
