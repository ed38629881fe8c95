/* How a walking bomb hops over the land, tries walls and gets through tunnels. */
#pragma once

#include "sim/world.h"

/* Before each move: sends it on along its heading, at this speed unless land holds it up. */
void hopper_press_on(const Sim *sim, Body *body, Fixed speed);

/* After a move that met land: hops if it has a footing, and may turn it round. */
void hopper_hop(const Sim *sim, Body *body);
