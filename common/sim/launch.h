/* The ways in which a weapon leaves its user. */
#pragma once

#include "sim/world.h"

typedef struct Shot {
    int32_t weapon;
    Angle angle;
    Fixed power; /* 0 to 1 */
    int32_t fuse_seconds;
    Point target;
    int32_t view_lag_ticks;
    bool begins_attack;
} Shot;

/* Fires, whatever the ammunition. A refused shot changes nothing. */
Refusal launch_shot(Sim *sim, Unit *unit, const Shot *shot);

/* Why the shot would be refused, without telling anyone. */
Refusal launch_check(const Sim *sim, const Unit *unit, const Shot *shot);
void launch_refuse(Sim *sim, const Unit *unit, Refusal refusal);

/* The part of that which the land and the range decide. Clients ask too, to show the answer beforehand. */
Refusal launch_check_target(const Terrain *terrain, Point user, const Shot *shot);
