/* A match: the world, and the rules that say whose input counts and who has won. It is a plain struct too. */
#pragma once

#include "rules/rules.h"
#include "sim/world.h"

enum {
    MAX_CRATERS = 256,
    CHART_POINTS = 64,
};

typedef enum Phase {
    PHASE_COUNTDOWN,
    PHASE_PLAY,
    PHASE_RETREAT,
    PHASE_SETTLE,
    PHASE_OVER,
    PHASE_COUNT,
} Phase;

/* A team's health through the match, or its score where units respawn, at even steps of time. */
typedef struct Chart {
    int32_t count;
    int32_t values[CHART_POINTS];
} Chart;

/* How a team is doing. */
typedef struct Standing {
    int32_t unit;          /* the one that it controls, or last did */
    bool has_switched;     /* units, this turn */
    int32_t switch_weapon; /* the tool that it did that with */
    int32_t score;
    int32_t finish_tick; /* from the start of a race; 0 until it finishes */
    int32_t kills, deaths, damage_dealt;
    int32_t friendly_damage, hardest_hit;
    int32_t attacks, hits; /* attacks, and those that hurt an enemy */
    int32_t attack_damage; /* of its latest attack */
    bool has_hit;          /* likewise */
    Chart chart;
    uint8_t touched_zones[MAX_ZONES / 8]; /* a bit for each checkpoint */
} Standing;

typedef struct Crater {
    Shape shape;
    int32_t regrow_tick;
} Crater;

typedef struct Match {
    Rules rules;
    Phase phase;
    int32_t phase_began_tick, phase_ends_tick;
    int32_t start_tick;  /* when the countdown ended */
    int32_t active_team; /* NONE while everyone plays */
    int32_t turn, round;
    int32_t tolled_turn; /* the last one after which poison and sudden death took their toll */
    int32_t quiet_ticks;
    int32_t chart_ticks; /* between points; it doubles whenever the charts are full */
    int32_t winner;      /* an alliance, or NONE */
    Standing standings[MAX_TEAMS];
    int32_t crater_count;
    Crater craters[MAX_CRATERS]; /* waiting to grow back, oldest first */
    World world;
} Match;

typedef struct Lineup {
    int32_t team_count;
    int32_t alliances[MAX_TEAMS];
} Lineup;

/* One for each team. */
typedef struct Inputs {
    Input teams[MAX_TEAMS];
} Inputs;

extern const Field MATCH_FIELDS[], CHART_FIELDS[];

const char *phase_name(int phase);

/* Each team on its own. */
Lineup lineup_of_rivals(int team_count);

/* Places the teams, making room on the map where it must. Fails, with the reason, if the map cannot be played. */
bool match_start(Match *match, Map *map, const Rules *rules, const Lineup *lineup, uint64_t seed, Error *error);

/* Adds a team to a running match, and returns it: NONE if there is no room. */
int match_add_team(Match *match, Map *map, int alliance, Events *events);

/* Advances one tick, and adds what happened to `events`. It reads no clock and allocates nothing. */
void match_step(Match *match, Map *map, const Inputs *inputs, Events *events);

/* Copies only the parts of the pools that are in use. */
void match_copy(Match *copy, const Match *match);

/* The buttons that count for the team on the next tick. */
Buttons match_allowed_buttons(const Match *match, int team);

int match_team_health(const Match *match, int team);

/* The first team of the winning alliance, or NONE. */
int match_winning_team(const Match *match);

/* For a match that was read from outside, with each value in its range: whether they also agree with each other. */
bool match_check(const Match *match, const Terrain *terrain, Error *error);

/* Covers the whole state and the land. */
uint64_t match_hash(const Match *match, Terrain *terrain);
