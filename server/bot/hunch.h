/* First guesses at how a weapon might be used. They go by its behaviours alone, so a new weapon needs no code here. */
#pragma once

#include "bot/attack.h"
#include "bot/survey.h"

/* A range of attacks, from one that falls short to one that goes too far. If they are the same, there is one to try. */
typedef struct Hunch {
    Attack weakest, strongest;
    int shots; /* that it is worth; 0 if the weapon is plainly of no use */
} Hunch;

Hunch hunch_for(Mind *mind, const Survey *survey, int weapon);

/* `share` runs from 0 to 1. */
Attack hunch_attack(const Hunch *hunch, Fixed share);

/* A little different, as the next thing to try. */
Attack hunch_vary(Mind *mind, Attack attack);
