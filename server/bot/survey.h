/* The places that a bot's unit can get to, found by trying moves with the real movement code. */
#pragma once

#include "bot/mind.h"
#include "bot/move.h"

enum {
    MAX_STANCES = 160,
    MAX_ROUTE = 24,
    MAX_FINDS = 32,
};

typedef struct Stance {
    Motion motion;
    int from; /* the stance that `move` starts at; NONE for the first */
    Move move;
    int depth, ticks;
    int worth;      /* gained or lost on the way, in tenths of a point of health */
    uint32_t finds; /* a bit for each that it has come upon */
} Stance;

/* Something that happens to whoever comes close: a crate, or a mine. */
typedef struct Find {
    Point at;
    int reach, worth;
} Find;

typedef struct Survey {
    int longest_ticks;
    int count, explored;
    int richest; /* the stance of the greatest worth */
    int find_count;
    Find finds[MAX_FINDS];
    Stance stances[MAX_STANCES];
} Survey;

typedef struct Route {
    int count;
    Move moves[MAX_ROUTE];
} Route;

/* The first stance is where the unit is now. */
void survey_begin(Survey *survey, const Mind *mind, int longest_ticks);

/* Goes on while the mind has work left. Returns whether it is done. */
bool survey_explore(Survey *survey, Mind *mind);

Route survey_route(const Survey *survey, int stance);
