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
} Shot;

/* Fires, whatever the ammunition. A refused shot changes nothing. */
Refusal launch_shot(Sim *sim, Unit *unit, const Shot *shot);

/* Whether the land and the range allow a weapon to be placed. Clients ask too, to show the answer beforehand. */
Refusal launch_check_place(const Terrain *terrain, Point user, const Shot *shot);
