/* Moving a unit's box through the land a pixel at a time, so that it never overlaps any. */
#pragma once

#include "sim/motion.h"

typedef struct Sweep {
    bool hit_side, hit_floor, hit_ceiling;
    bool touched_deadly_land; /* anywhere on the way */
    int32_t climbed;          /* pixels */
} Sweep;

/* Of a move at this velocity that came to this sweep. */
static inline MoveReport sweep_report(const Sweep *sweep, Vec velocity)
{
    return (MoveReport){.velocity = velocity,
                        .hit_land = sweep->hit_side || sweep->hit_floor || sweep->hit_ceiling,
                        .hit_deadly_land = sweep->touched_deadly_land};
}

/* The row of pixels under the feet. */
static inline Rect box_footprint(Point corner)
{
    return (Rect){corner.x, corner.y + UNIT_HEIGHT, UNIT_WIDTH, 1};
}

bool box_is_supported(const Terrain *terrain, Point corner);

/* Moves one pixel left (-1) or right (1), climbing at most `step_height`. Returns false if the way is barred. */
bool box_step(const Terrain *terrain, Point *corner, int direction, int step_height);

/* Lowers the box onto ground that is at most `depth` below. Returns false, and leaves it, if there is none. */
bool box_settle(const Terrain *terrain, Point *corner, int depth);

/* Moves by `offset`, sliding along what it meets and ending flush with it. */
Sweep box_sweep(const Terrain *terrain, Vec *position, Vec offset, int step_height);
