/* Bytes that several holders share: a keyframe on its way to many clients, or an uploaded map. Only the tick thread
 * counts the holders. */
#pragma once

#include "base/buffer.h"

typedef struct Parcel {
    int holders;
    bool is_ready; /* a worker may still be filling it */
    Buffer bytes;
} Parcel;

/* Ready, with the bytes of the buffer, which is left empty. */
Parcel *parcel_wrap(Buffer *bytes);

/* Both accept NULL. Releasing clears the pointer. */
Parcel *parcel_hold(Parcel *parcel);
void parcel_release(Parcel **parcel);

/* None for NULL. */
static inline Bytes parcel_bytes(const Parcel *parcel)
{
    return parcel ? buffer_bytes(&parcel->bytes) : (Bytes){0};
}
