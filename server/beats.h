/* When rooms tick. A room runs all the ticks of one snapshot together, on its beat: waking, and fetching the room from
 * memory, cost more than a tick does. Rooms share one beat until there are many, and are then spread over both. */
#pragma once

#include "server/state.h"

/* For a new room. */
int beats_choose(const Server *server);
/* Runs those that are due. */
void beats_run(Server *server);
/* When the next is due, while the server is ticking. */
Millis beats_next_ms(const Server *server);
