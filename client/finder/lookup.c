#include "finder/lookup.h"

#include "base/memory.h"
#include "base/text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Lookup {
    atomic_int holders;
    _Atomic LookupState state;
    char text[MAX_HOST_NAME];
    Address address;
    Error error;
};

static void *look_up(void *argument)
{
    Lookup *lookup = argument;
    lookup->state =
        address_resolve(lookup->text, DEFAULT_PORT, &lookup->address, &lookup->error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_destroy(lookup);
    return NULL;
}

Lookup *lookup_start(const char *text)
{
    Lookup *lookup = NEW(Lookup);
    lookup->holders = 2;
    TEXT_COPY(lookup->text, text);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, lookup) != 0)
        abort(); /* out of memory */
    pthread_detach(thread);
    return lookup;
}

LookupState lookup_result(const Lookup *lookup, Address *address, Error *error)
{
    LookupState state = lookup->state;
    if (state == LOOKUP_FOUND)
        *address = lookup->address;
    if (state == LOOKUP_FAILED)
        *error = lookup->error;
    return state;
}

void lookup_destroy(Lookup *lookup)
{
    if (lookup && --lookup->holders == 0)
        free(lookup);
}
