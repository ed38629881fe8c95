/* Tells a room's members what has changed. */
#pragma once

#include "server/state.h"

/* The roster, and the next pieces of keyframes. Any time but in room_advance. */
void publish_room(Room *room);

/* Events and snapshots. On each snapshot's tick. */
void publish_game(Room *room);
