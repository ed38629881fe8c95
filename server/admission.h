/* Who gets in, and into which room. */
#pragma once

#include "server/state.h"

bool admission_allows_connection(Server *server, Address address, uint32_t version, Farewell *refusal);

/* Puts the session in a room, or closes it with the reason. */
void admission_join(Session *session, const Join *join);

/* Sends the list, and closes the session. */
void admission_list_rooms(Session *session, const Key *password);

/* Those who are in a room. */
int server_player_count(const Server *server);

/* Those that are loading or being played. */
int server_match_count(const Server *server);

/* NULL if there is none of that name. */
Room *server_find_room(const Server *server, const char *name);
