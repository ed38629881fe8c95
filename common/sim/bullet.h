/* Shots that arrive at once. */
#pragma once

#include "sim/world.h"

typedef struct Bullet {
    Point from;
    Angle angle;
    int32_t range;
    const Effect *effect;
    int32_t owner; /* a unit, or NONE */
    int32_t view_lag_ticks;
    int32_t far_damage, bore; /* as in a Weapon */
} Bullet;

/* It passes through whatever it starts inside. */
void bullet_fire(Sim *sim, const Bullet *bullet);
