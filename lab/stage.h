/* The world that a scenario script runs in, and what the script can ask about it. */
#pragma once

#include "rules/rules.h"
#include "sim/world.h"

#include <jansson.h>

enum {
    MAX_ACTOR_NAME = 32
};

/* A named unit or ball. */
typedef struct Actor {
    char name[MAX_ACTOR_NAME];
    Unit *unit;
    Body *body; /* NULL once a ball is gone, since its place in the pool may be used again */
    Body last;  /* of a ball */
} Actor;

typedef struct Stage {
    Rules rules;
    Map map;
    World world;
    Events events;
    Sim sim;
    int64_t event_counts[EVENT_KIND_COUNT];
    int actor_count;
    Actor actors[MAX_UNITS + MAX_BODIES];
} Stage;

/* Starts again with an empty, walled world and default values. */
void stage_reset(Stage *stage, int width, int height);

/* Call after anything that may have changed the world. */
void stage_take_stock(Stage *stage);

/* NULL, with an error, if there is none of that name. */
Actor *stage_find(Stage *stage, const char *name, Error *error);

/* The fields of an actor, or of "world", as a new object. NULL, with an error, if there is none of that name. */
json_t *stage_describe(Stage *stage, const char *name, Error *error);
