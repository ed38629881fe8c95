/* Terrain as bytes: its size and planes, then one zlib stream of the planes' rows. Each row is first combined with the
 * one above by exclusive or, which leaves little but the outlines. Stored files hold this too, so it must not change.
 */
#pragma once

#include "base/buffer.h"
#include "terrain/terrain.h"

void land_pack(const Terrain *terrain, Buffer *out);

/* NULL, with an error, unless the bytes are exactly one packed terrain. */
Terrain *land_unpack(Bytes bytes, Error *error);
