/* A match that a test steps by hand. */
#pragma once

#include "rules/match.h"
#include "support/check.h"

enum {
    ARENA_WIDTH = 2000,
    ARENA_FLOOR = 600,
    ARENA_WATER = 900,
};

typedef struct Arena {
    Map map;
    Match match;
    Inputs inputs;
    Events events; /* of the last tick */
    int counts[EVENT_KIND_COUNT];
} Arena;

Rules preset(const char *name);

/* Flat land from edge to edge. */
Map flat_map(void);

/* From the text of a grid. */
Map course_map(const char *grid);

/* Takes the map over. */
Arena *arena_on(Map map, const Rules *rules, int teams, uint64_t seed);

/* On a flat map with no wind and nothing lying about, with units 100 pixels apart from x = 200. */
Arena *arena_create(Rules rules, int teams);
void arena_destroy(Arena *arena);

Sim arena_sim(Arena *arena);
Unit *arena_unit(Arena *arena, int team);
void arena_place(Unit *unit, int x, int y);

void arena_run(Arena *arena, int ticks);

/* Returns how many ticks it took. Fails if that is more than `most`. */
int arena_run_to_event(Arena *arena, EventKind kind, int most);

/* Holds the buttons for that many ticks, then lets go for one. */
void arena_press(Arena *arena, int team, Buttons buttons, int ticks);

int weapon_named(const char *key);
int live_bodies(const World *world);
int64_t land_pixels(const Terrain *terrain);

/* No unit or body overlaps land. */
void assert_nothing_is_buried(const World *world, const Terrain *terrain);
void assert_same_land(const Terrain *a, const Terrain *b);
