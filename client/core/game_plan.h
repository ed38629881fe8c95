/* Sets a match up without a visit to the lobby: what `--play` and the lab do. */
#pragma once

#include "core/client.h"
#include "files/file.h"

/* A match as asked for on a command line. Empty text stands for the default. */
typedef struct GameWish {
    char rules[MAX_PATH_LENGTH];
    char map[MAX_PATH_LENGTH];
    int32_t seed; /* NONE for a fresh one */
} GameWish;

typedef enum PlanStep {
    PLAN_JOINING,
    PLAN_GATHERING,
    PLAN_STARTING,
    PLAN_DONE,
} PlanStep;

typedef struct GamePlan {
    Setup setup;
    Map map;         /* to upload, unless the setup names a built-in one */
    int32_t players; /* to wait for */
    int32_t bots;
    BotLevel bot_level;
    PlanStep step;
} GamePlan;

/* Reads the rules and the map, and plans a match of one player against the rules' usual number of bots. */
bool game_plan_load(GamePlan *plan, const GameWish *wish, Error *error);
void game_plan_destroy(GamePlan *plan);

/* Points the setup at the map. If that is not built in, it is read into `map`, to be uploaded. */
bool setup_choose_map(Setup *setup, const char *name_or_path, Map *map, Error *error);

/* Call after each update of the client that owns the room. A room that is already playing is left as it is.
 * Returns false, with the server's words, if that refuses the plan. */
bool game_plan_follow(GamePlan *plan, Client *client, Error *error);

// clang-format off
/* The flags of an options struct that has a GameWish called `wish`. */
#define WISH_FLAGS(Type, first_seed)                                                      \
    {NAMED("rules", Type, wish.rules), TEXT, .about = "a preset's name or an INI file"},  \
    {NAMED("map", Type, wish.map), TEXT, .about = "a generator, a course or a map file"}, \
    {NAMED("seed", Type, wish.seed), RANGE(0, INT32_MAX), .initial = (first_seed), .about = "decides the map"}
// clang-format on
