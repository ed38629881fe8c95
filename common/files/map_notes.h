/* The INI file that may stand beside a map, and add to its layout. */
#pragma once

#include "files/ini_file.h"
#include "terrain/map.h"

/* An IniHandler whose context is the Map. */
bool map_note_apply(void *map, const IniEntry *entry, Error *error);
