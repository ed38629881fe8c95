/* Looking for the best attack. It knows weapons only by their behaviours, so a new weapon needs no code here. */
#pragma once

#include "bot/trial.h"

/* One line of thought: an attack whose power is homed in on, shot by shot. */
typedef struct Ranging {
    Attack attack;
    int too_weak, too_strong; /* charges */
    int shots_left;
} Ranging;

typedef struct Search {
    int weapon_count;
    int weapons[MAX_WEAPONS];
    int fancy[MAX_WEAPONS]; /* added to a weapon's worth this time, so that play varies */
    bool is_scouting;       /* light is worth more than harm */
    Ranging ranging;

    bool has_best;
    Attack best;
    int best_worth, best_harm;
} Search;

void search_begin(Search *search, Mind *mind, bool is_scouting);

/* Starts again from the only stance of a new survey, with the best attack so far as the first thing to try. */
void search_resume(Search *search, Mind *mind, const Survey *survey);

/* Goes on while the mind has work left. `polish_percent` of it goes into varying the best attack. */
void search_work(Search *search, Mind *mind, const Survey *survey, int polish_percent);
