/* What one bot knows, and how good it is. */
#pragma once

#include "bot/workbench.h"

typedef struct Skill {
    int think_ticks, work_per_tick;
    int travel_ticks;   /* how far it will go for a better shot */
    int weapon_percent; /* the chance that it thinks of a weapon whose ammunition is limited */
    int wind_percent;   /* how much of the wind it allows for */
    bool holds_fire;    /* rather than waste a shot */
    Angle aim_error;
    int power_error_percent;
    Fixed race_speed;
    int race_reaction_ticks;
    int race_lapse_seconds; /* between moments of carelessness, on average; 0 for none */
} Skill;

typedef enum Knowledge {
    KNOWS_NOTHING,
    KNOWS_GUESS,
    KNOWS_PAST,
    KNOWS_NOW,
} Knowledge;

typedef struct Sighting {
    Knowledge knowledge;
    Point corner;
} Sighting;

typedef struct Mind {
    const Match *match;
    Map *map;
    int team;
    const Skill *skill;
    Random random;
    Workbench *workbench;
    int work_left;
    Sighting sightings[MAX_UNITS];
} Mind;

const Skill *skill_of(BotLevel level);

bool mind_sees(const Mind *mind, Point point);

/* Notes what the team can see now. */
void mind_look(Mind *mind);

/* If no enemy's place is known, makes up one to search or shoot at. Returns whether it had to. */
bool mind_guess(Mind *mind);

/* Copies the world to the workbench as the bot believes it to be, with nobody pressing anything and other random
 * numbers. */
World *mind_imagine(Mind *mind);

/* The centre of an enemy, nearer ones more often. False if none is known. */
bool mind_pick_enemy(Mind *mind, Point from, Point *centre);

/* To the nearest known enemy. */
int mind_enemy_distance(const Mind *mind, Point from);

static inline const Unit *mind_unit(const Mind *mind)
{
    return &mind->match->world.units[mind->match->standings[mind->team].unit];
}

/* In real time, nobody waits for it. */
static inline bool mind_is_hasty(const Mind *mind)
{
    return mind->match->rules.physics.respawn;
}

static inline bool mind_is_enemy(const Mind *mind, const Unit *unit)
{
    return !world_are_allies(&mind->match->world, mind->team, unit->team);
}

static inline Surroundings mind_surroundings(const Mind *mind)
{
    return world_surroundings(&mind->match->world, mind->map->terrain, &mind->match->rules.physics);
}

/* From -size to size, and more often small. */
static inline int mind_wobble(Mind *mind, int size)
{
    int first = random_between(&mind->random, -size, size);
    return (first + random_between(&mind->random, -size, size)) / 2;
}
