/* A map that a room's owner has sent. A zeroed one stands for a built-in map. */
#pragma once

#include "server/parcel.h"

typedef struct Upload {
    Parcel *land; /* a keyframe */
    Parcel *art;  /* a PNG file, or NULL */
} Upload;

/* From the bytes as they are sent, with the art at their end. The buffer is left empty. */
Upload upload_split(Buffer *bytes, size_t art_bytes);
Upload upload_hold(const Upload *upload);
void upload_release(Upload *upload);
