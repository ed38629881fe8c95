/* Looks a host's name up on a thread of its own, since that can take seconds. */
#pragma once

#include "link/address.h"

typedef struct Lookup Lookup;

typedef enum LookupState {
    LOOKUP_RUNNING,
    LOOKUP_FOUND,
    LOOKUP_FAILED,
} LookupState;

/* "HOST" or "HOST:PORT". */
Lookup *lookup_start(const char *text);
LookupState lookup_result(const Lookup *lookup, Address *address, Error *error);

/* Does not wait: a thread that is still running clears up after itself. */
void lookup_destroy(Lookup *lookup);
