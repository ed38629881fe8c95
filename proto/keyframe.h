/* A keyframe is the rules and the map as it stands. It serves joining, reconnecting, repair and map uploads, and its
 * cost does not grow with the age of the match. It holds no units, so one keyframe suits every audience; the first
 * snapshot after it brings those. */
#pragma once

#include "base/buffer.h"
#include "rules/rules.h"

enum {
    MAX_KEYFRAME_BYTES = 64 << 20
};

/* Adds it to the buffer. */
void keyframe_pack(const Rules *rules, const Map *map, Buffer *out);

/* The bytes may come from anyone. */
bool keyframe_unpack(Bytes bytes, Rules *rules, Map *map, Error *error);
