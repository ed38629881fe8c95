/* What lies inside a hill: tunnels and boulders. */
#pragma once

#include "base/random.h"
#include "terrain/terrain.h"

/* Digs a winding tunnel of changing width, starting along `heading`, within the backing. Returns false if the start
 * is not deep enough inside that. */
bool underground_dig_tunnel(Terrain *terrain, Random *random, Point start, Angle heading, int length);

/* Turns a lump of the land into rock, if there is land all round the place. */
void underground_add_boulder(Terrain *terrain, Random *random, Point centre);
