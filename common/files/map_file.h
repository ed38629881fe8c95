/* Maps by name: a generator, with or without a size as in "island:4096x2048", a built-in course, or a path. */
#pragma once

#include "files/builtin.h"
#include "terrain/map.h"

/* The name that stands for every course, in order of difficulty: the seed picks one. */
#define ALL_COURSES "courses"

/* False past the last course. */
bool course_name(int index, char name[MAX_BUILTIN_NAME]);

/* The course that the seed picks, if the map's name is ALL_COURSES. False for any other map. */
bool course_on_tour(const char *map_name, uint64_t seed, char name[MAX_BUILTIN_NAME]);

/* These two never touch the file system, so the name may come from the network. */
bool map_name_is_builtin(const char *name, Error *error);
bool map_from_builtin(const char *name, uint64_t seed, Map *map, Error *error);

/* A built-in name, or else a path. */
bool map_load(const char *name_or_path, uint64_t seed, Map *map, Error *error);
