/* The pool of round bodies, and what sets a shell off. */
#pragma once

#include "sim/world.h"

enum {
    MINE_ARMING_TICKS = 2 * TICKS_PER_SECOND,
    MINE_SENSE = 24, /* pixels */
};

/* Each body claims room for all that it will spawn, so no shell is ever lost to a full pool: a shot that would not fit
 * is refused before it is fired. */
bool world_has_room_for(const World *world, int body_count);
int shell_body_count(int shell);

/* NULL if there is no room. */
Body *body_add(Sim *sim, int shell, int owner, Vec position, Vec velocity);

void body_set_off(Sim *sim, Body *body);

/* A solid body goes off a moment after it has taken enough, to the credit of the attacker. */
void body_hurt(Body *body, int damage, int attacker);

/* Both remove it without its effect; the second tells of that. */
void body_remove(World *world, Body *body);
void body_fizzle(Sim *sim, Body *body);

void body_wake(Body *body);
void body_step(Sim *sim, Body *body);

/* Is there nothing about it that a turn should wait for? */
bool body_is_quiet(const Body *body);
