/* Looking for the best thing to do with a turn: following up hunches, and polishing those that come to something. */
#pragma once

#include "bot/hunch.h"
#include "bot/trial.h"

/* The best use so far of one weapon. */
typedef struct Idea {
    Attack attack;
    bool is_tried;
    int worth, harm;
    int fancy; /* added to its worth this time, so that play varies */
} Idea;

typedef struct Search {
    int idea_count;
    Idea ideas[MAX_WEAPONS];
    bool is_scouting; /* light is worth more than harm */

    /* The hunch in hand, which is homed in on shot by shot. */
    int idea;
    Hunch hunch;
    Fixed too_weak, too_strong;
} Search;

void search_begin(Search *search, Mind *mind, bool is_scouting);

/* Starts again from the only stance of a new survey, with the best attack so far as the first thing to try. */
void search_resume(Search *search, Mind *mind, const Survey *survey);

/* Goes on while the mind has work left. `polish_percent` of it goes into varying the better attacks. */
void search_work(Search *search, Mind *mind, const Survey *survey, int polish_percent);

/* NULL if there is nothing to be done. */
const Idea *search_best(const Search *search);
