/* Why a connection was refused or closed. The reason travels in ENet's closing code together with the sender's protocol
 * version, and these numbers never change, so that any two versions can tell each other why they cannot talk. */
#pragma once

#include "base/basics.h"

typedef enum Farewell {
    FAREWELL_LOST = 0, /* nothing was said */
    FAREWELL_OTHER_VERSION = 1,
    FAREWELL_QUIT = 2,
    FAREWELL_MALFORMED = 3,
    FAREWELL_SERVER_FULL = 4,
    FAREWELL_ROOM_FULL = 5,
    FAREWELL_NO_MORE_ROOMS = 6,
    FAREWELL_ADDRESS_FULL = 7,
    FAREWELL_BANNED = 8,
    FAREWELL_KICKED = 9,
    FAREWELL_SERVER_PASSWORD = 10,
    FAREWELL_ROOM_PASSWORD = 11,
    FAREWELL_TOO_MANY_GUESSES = 12,
    FAREWELL_TOO_FAST = 13,
    FAREWELL_TOO_SLOW = 14,
    FAREWELL_BAD_NAME = 15,
    FAREWELL_REPLACED = 16,
    FAREWELL_DRAINING = 17,
    FAREWELL_STOPPING = 18,
    FAREWELL_RESTARTING = 19, /* the match is saved, so keep trying */
    FAREWELL_DONE = 20,
    FAREWELL_COUNT,
} Farewell;

uint32_t farewell_code(Farewell farewell);
Farewell farewell_of_code(uint32_t code);

/* For logs and metrics. */
const char *farewell_name(Farewell farewell);

/* For the player: what happened and what to do. */
void farewell_explain(uint32_t code, char *out, size_t size);
