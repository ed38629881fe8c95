/* The server's core on a thread of the game, for local play and for hosting. The game talks to it over ENet like any
 * other client. */
#pragma once

#include "server/server.h"

typedef struct LocalServer LocalServer;

/* Takes the server over, even if it fails. */
LocalServer *local_server_start(Server *server, Error *error);
void local_server_stop(LocalServer *local);

uint16_t local_server_port(const LocalServer *local);

/* While it is paused its clock stands still, so nothing moves and nothing times out. */
void local_server_pause(LocalServer *local, bool is_paused);
