/* Stamps are the only way that terrain changes, so two peers that apply the same stamps hold the same land. */
#pragma once

#include "terrain/shape.h"
#include "terrain/terrain.h"

typedef enum StampAction {
    STAMP_ERASE,
    STAMP_FILL,
    STAMP_REGROW, /* a fill that stays within the backing, so land returns where it once was */
    STAMP_ACTION_COUNT,
} StampAction;

typedef struct Stamp {
    StampAction action;
    Material material; /* of a fill */
    Shape shape;
} Stamp;

static inline Stamp stamp_erase(Shape shape)
{
    return (Stamp){.action = STAMP_ERASE, .shape = shape};
}

static inline Stamp stamp_fill(Shape shape, Material material)
{
    return (Stamp){.action = STAMP_FILL, .material = material, .shape = shape};
}

/* Applies the stamp, clipped to the map, and returns the bounds of what may have changed. Rock is never erased, nor
 * turned into something that could be. */
Rect stamp_apply(Terrain *terrain, const Stamp *stamp);
