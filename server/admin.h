/* What an operator can do to a running server. Call these between two updates that are close together: the first sets
 * the server's time, and the second sends the results. */
#pragma once

#include "server/state.h"

/* Rooms and players that are there stay, even above a lowered limit. max_players is capped at what was reserved. */
void admin_set_policy(Server *server, const Policy *policy);

/* Takes the bans over, closes the connections that they cover, and returns how many. */
int admin_set_bans(Server *server, Bans *bans);

/* Returns how many players were told. */
int admin_say(Server *server, const char *text);

/* `who` is a name, an address, or an address with its port. NULL unless it means exactly one player. */
Session *admin_find_player(const Server *server, const char *who, Error *error);
void admin_kick(Session *session);

/* Takes nobody new, and starts no more matches. */
void admin_drain(Server *server);

/* Whether it is draining, every match is over, and the players have had a moment with the results. */
bool admin_is_drained(const Server *server);

/* "serving", "draining" or "stopping". */
const char *admin_state_name(const Server *server);
