/* The presets and courses that are compiled in. */
#pragma once

#include "base/asset.h"

extern const Asset GAME_ASSETS[];

enum {
    MAX_BUILTIN_NAME = 32
};

/* Gives the name of the `index`th asset in a folder that has the ending, without either. False past the last. */
bool builtin_name(const char *folder, const char *ending, int index, char name[MAX_BUILTIN_NAME]);
