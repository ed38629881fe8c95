/* Asks a home router, by UPnP, to pass a UDP port on to this machine. It works on a thread of its own. */
#pragma once

#include "link/address.h"

typedef struct PortMap PortMap;

typedef enum PortMapState {
    PORT_MAP_ASKING,
    PORT_MAP_OPEN,
    PORT_MAP_FAILED,
} PortMapState;

PortMap *port_map_open(uint16_t port);

/* `text` is the address to share once it is open, or why it failed and what to do. */
PortMapState port_map_state(const PortMap *map, const char **text);

/* Takes the mapping off the router again. It waits a moment for that; a router that is slower lets the lease run out.
 */
void port_map_close(PortMap *map);
