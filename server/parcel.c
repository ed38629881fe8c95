#include "server/parcel.h"

#include "base/memory.h"

#include <stdlib.h>

Parcel *parcel_wrap(Buffer *bytes)
{
    Parcel *parcel = NEW(Parcel);
    *parcel = (Parcel){.holders = 1, .is_ready = true, .bytes = *bytes};
    *bytes = (Buffer){0};
    return parcel;
}

Parcel *parcel_hold(Parcel *parcel)
{
    if (parcel)
        parcel->holders++;
    return parcel;
}

void parcel_release(Parcel **parcel)
{
    if (*parcel && --(*parcel)->holders == 0) {
        buffer_destroy(&(*parcel)->bytes);
        free(*parcel);
    }
    *parcel = NULL;
}
