/* The pool of round bodies, and what sets a shell off. */
#pragma once

#include "sim/world.h"

/* Each body claims room for all that it will spawn, so no shell is ever lost to a full pool: a shot that would not fit
 * is refused before it is fired. */
bool world_has_room_for(const World *world, int body_count);
int shell_body_count(int shell);

/* NULL if there is no room. */
Body *body_add(Sim *sim, int shell, int owner, Vec position, Vec velocity);

/* Removes it without its effect. */
void body_fizzle(Sim *sim, Body *body);

void body_wake(Body *body);
void body_step(Sim *sim, Body *body);

/* Is there nothing about it that a turn should wait for? */
bool body_is_quiet(const Body *body);
