/* Short matches on a real server, for seeds. */
#pragma once

#include "support/kept.h"

/* False past the last. Between them they have each mode, and darkness. */
bool sample_preset(int index, const char **name);

/* A player and a bot in the room "test", on the small map, just after any countdown. Its files are kept. */
Sandbox *sample_match(const char *preset_name);
