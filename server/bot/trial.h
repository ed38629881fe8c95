/* Trying an attack out: the real simulation, on a copy of the world and land that is put back afterwards. */
#pragma once

#include "bot/survey.h"

typedef struct Attack {
    int stance;
    int weapon;
    Angle angle;
    int charge_ticks;
    int fuse_seconds;
    Point target;
    int retreat; /* the direction to run in afterwards, or 0 */
} Attack;

typedef struct Outcome {
    int worth;    /* in tenths of a point of health */
    int harm;     /* the part of that which was done to enemies */
    Point impact; /* where it first took effect, or was lost */
    bool is_refused;
} Outcome;

/* The input that aims the attack, with no button pressed. */
Input attack_input(const Attack *attack);

/* The input for a tick after the attack has been made, counted from 0. */
Input attack_follow_up(const Attack *attack, int tick);

Outcome trial_run(Mind *mind, const Stance *stance, const Attack *attack);
