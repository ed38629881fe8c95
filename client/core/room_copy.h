/* The client's copy of its room: the roster, and what has been said. All text in it has been cleaned. */
#pragma once

#include "core/chat_log.h"

typedef struct RoomCopy {
    bool is_known;  /* the whole roster has come */
    int32_t member; /* the player */
    char server_name[NAME_BYTES];
    Roster roster;
    bool is_muted[MAX_MEMBERS];
    ChatLog chat;
} RoomCopy;

/* Returns whether the message was one about the room. */
bool room_copy_take(RoomCopy *copy, const Message *message, Millis now);
