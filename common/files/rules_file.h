/* Rules from presets and from users' INI files, which have the same form. */
#pragma once

#include "files/builtin.h"
#include "rules/rules.h"

#define DEFAULT_PRESET "turns"

/* False past the last preset. */
bool preset_name(int index, char name[MAX_BUILTIN_NAME]);

/* Never touches the file system, so the name may come from the network. */
bool rules_from_preset(const char *name, Rules *rules, Error *error);

/* A preset's name, or else a path. */
bool rules_load(const char *name_or_path, Rules *rules, Error *error);

bool rules_from_text(const char *source, const char *text, Rules *rules, Error *error);
