/* What weapons do where they take effect. */
#pragma once

#include "sim/world.h"

typedef struct Site {
    Point at;
    Angle heading; /* of what arrived there */
    int32_t owner; /* a unit, or NONE */
} Site;

void effect_apply(Sim *sim, const Effect *effect, const Site *site);

/* The damage and the impulse of a blast, without its crater. */
void blast_strike(Sim *sim, const Blast *blast, Point at, int attacker);

void blow_strike_unit(Sim *sim, const Blow *blow, Unit *unit, Angle angle, int attacker);

Shape build_shape(const Build *build, Point centre, Angle tilt);
