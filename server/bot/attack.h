/* An attack as a bot plans it, and the buttons that carry it out. The same code presses them in a trial and for real.
 */
#pragma once

#include "sim/world.h"

typedef struct Attack {
    int stance;
    int weapon;
    Angle angle;
    int charge_ticks;
    int fuse_seconds;
    Point target;
    int straight_ticks; /* for which a steered shell is left alone */
    int burst_ticks;    /* after which a burst is stopped; 0 lets it run */
    int retreat;        /* the direction to run in afterwards, or 0 */
    int retreat_ticks;
    bool retreats_by_leaps;
} Attack;

/* The input that aims the attack, with no button pressed. */
Input attack_input(const Attack *attack);

/* The input for a tick after the attack has been made, counted from 0. Returns whether there is more to do. */
bool attack_follow_up(const Attack *attack, const World *world, const Unit *unit, int tick, Input *input);
