/* Trying an attack out: the real simulation, on a copy of the world and land that is put back afterwards. */
#pragma once

#include "bot/attack.h"
#include "bot/survey.h"

typedef struct Outcome {
    int worth;    /* in tenths of a point of health */
    int harm;     /* the part of that which was done to enemies */
    Point impact; /* where it first took effect, or was lost */
    int ticks;    /* until then, or until the unit was free to move again if that is later */
    Point stands_at;
    bool is_refused;
} Outcome;

Outcome trial_run(Mind *mind, const Stance *stance, const Attack *attack);
