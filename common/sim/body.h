/* A body's life: what it senses, what hurts it and what sets it off. */
#pragma once

#include "sim/body_pool.h"

enum {
    MINE_ARMING_TICKS = 2 * TICKS_PER_SECOND,
    MINE_SENSE = 24, /* pixels */
};

void body_set_off(Sim *sim, Body *body);

/* A solid body goes off a moment after it has taken enough, to the credit of the attacker. */
void body_hurt(Body *body, int damage, int attacker);

void body_wake(Body *body);
void body_step(Sim *sim, Body *body);

/* Is there nothing about it that a turn should wait for? */
bool body_is_quiet(const Body *body);
