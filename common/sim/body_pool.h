/* How bodies come into the world and leave it. */
#pragma once

#include "sim/world.h"

/* Each body claims room for all that it will spawn, so no shell is ever lost to a full pool: a shot that would not fit
 * is refused before it is fired. */
bool world_has_room_for(const World *world, int body_count);
int shell_body_count(int shell);

/* NULL if there is no room. */
Body *body_add(Sim *sim, int shell, int owner, Vec position, Vec velocity);

/* Both remove it without its effect; the second tells of that. */
void body_remove(World *world, Body *body);
void body_fizzle(Sim *sim, Body *body);

/* Works `body_claims` and `solids` out afresh for a world that was read, since shells change between versions. */
void world_recount_bodies(World *world);
