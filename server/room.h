/* A room's round: lobby, loading, the match, its results, and again. */
#pragma once

#include "server/state.h"

/* Adds it to the server. */
Room *room_create(Server *server, const char *name);

/* Takes it off the server. Nobody may be connected to it. */
void room_destroy(Room *room);

void room_set_password(Room *room, const Key *password);

/* Takes the caller's hold on `upload`, which is zeroed for a built-in map. */
void room_set_setup(Room *room, const Setup *setup, Upload upload);

/* From any phase. */
void room_start_match(Room *room);
void room_return_to_lobby(Room *room);

/* A match with nobody connected is paused. */
static inline bool room_is_ticking(const Room *room)
{
    return room->game && !room->deserted_ms && !room->is_held;
}

/* Runs the ticks up to the next snapshot, and publishes them. */
void room_advance(Room *room);

/* All that is not tied to ticks. The room may be gone afterwards. */
void room_update(Room *room);
