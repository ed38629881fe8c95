/* Players' words, and the server's own. */
#pragma once

#include "server/state.h"

void chat_relay(Session *sender, const Chat *chat);

/* To everyone in the room: news, and things that went wrong. */
void chat_announce(Room *room, const char *format, ...) PRINTF_LIKE(2);
void chat_warn(Room *room, const char *format, ...) PRINTF_LIKE(2);
