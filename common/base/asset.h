/* Files from data/ that are compiled into the programs. A list of them ends with a nameless entry. */
#pragma once

#include "base/basics.h"

typedef struct Asset {
    const char *name; /* its path under data/ */
    const char *data; /* followed by a NUL */
    size_t size;
} Asset;

/* NULL if there is none of that name. */
const Asset *asset_find(const Asset *assets, const char *format, ...) PRINTF_LIKE(2);
