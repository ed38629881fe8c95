/* The people in a room, as they come, go and return. */
#pragma once

#include "server/state.h"

bool members_have_room(const Room *room);

/* There must be room. The name is made unique. */
void members_add(Room *room, Session *session, const char *name);

/* NONE if the token is nobody's. */
int members_find_by_token(const Room *room, const Key *token_digest);

/* Gives a member this connection, in place of any that it has. */
void members_attach(Room *room, int member, Session *session, const Key *token);

/* A member with a seat in a running match stays, for a bot to stand in for. Any other goes with its connection. */
void members_detach(Session *session);

/* For good: its seats go to bots, and its address is kept out for a while. */
void members_kick(Room *room, int member);

/* Is a seat being kept for anyone? */
bool members_are_awaited(const Room *room);

/* Between matches. */
void members_drop_absent(Room *room);
