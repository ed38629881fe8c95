/* How a unit moves. This is all that a client runs to predict its own unit, so it touches nothing but the Motion
 * and the Rope. */
#pragma once

#include "sim/input.h"
#include "sim/physics.h"
#include "terrain/terrain.h"

enum {
    UNIT_WIDTH = 10,
    UNIT_HEIGHT = 20,
    MAX_ROPE_POINTS = 14,
    ENDLESS_FUEL = -1,
    MAX_FUEL_TICKS = 60 * TICKS_PER_SECOND,

    /* How far outside the map anything can be. With the largest map and the top speed this still fits a Fixed. */
    SIDE_MARGIN = 640,
    SKY_HEIGHT = 16000,
};

typedef enum MoveMode {
    MOVE_WALK,
    MOVE_THRUST,
    MOVE_HOVER,
    MOVE_PARACHUTE,
    MOVE_ROPE, /* on it, or in the air between one shot of it and the next */
    MOVE_MODE_COUNT,
} MoveMode;

typedef enum Footing {
    FOOTING_IDLE, /* a flyer waits like this until it is steered */
    FOOTING_WALK,
    FOOTING_AIR,
    FOOTING_COUNT,
} Footing;

typedef struct Motion {
    Vec position; /* of the box's top-left pixel; whole while on the ground */
    Vec velocity;
    Fixed stride; /* how far it has walked past the nearest whole pixel */
    MoveMode mode;
    Footing footing;
    bool is_tumbling; /* thrown, and out of control until it stops */
    int32_t facing;   /* -1 or 1 */
    Buttons held;
    int32_t fuel_ticks;
} Motion;

typedef struct RopePoint {
    int16_t x, y;
} RopePoint;

/* From its anchor, round each corner, to the one that the unit swings about. */
typedef struct Rope {
    int32_t count;     /* 0 unless it holds */
    int32_t clockwise; /* a bit for each point: the way that it bends there */
    RopePoint points[MAX_ROPE_POINTS];
} Rope;

typedef struct Surroundings {
    const Terrain *terrain;
    const Physics *physics;
    Fixed wind, gravity;
} Surroundings;

typedef struct MoveReport {
    Vec velocity;        /* of the move, before the land changed it */
    Fixed landing_speed; /* 0 unless it came down hard */
    bool hit_land, hit_deadly_land;
    bool missed_with_rope;
} MoveReport;

const char *move_mode_name(int mode);
const char *footing_name(int footing);

MoveReport motion_step(Motion *motion, Rope *rope, const Input *input, const Surroundings *around);

/* Adds to the velocity, and takes a walker's control away until it comes to rest. */
void motion_throw(Motion *motion, Vec impulse);
void motion_set_mode(Motion *motion, MoveMode mode, int fuel_ticks);

static inline Rect unit_box_at(Point corner)
{
    return (Rect){corner.x, corner.y, UNIT_WIDTH, UNIT_HEIGHT};
}

static inline Point unit_corner_for(Point centre)
{
    return (Point){centre.x - UNIT_WIDTH / 2, centre.y - UNIT_HEIGHT / 2};
}

static inline Rect motion_box(const Motion *motion)
{
    return unit_box_at(vec_round(motion->position));
}

static inline Point motion_centre(const Motion *motion)
{
    return rect_centre(motion_box(motion));
}

/* A unit whose parachute is still packed is a walker to all appearances. */
static inline MoveMode motion_shown_mode(const Motion *motion)
{
    return motion->mode == MOVE_PARACHUTE && motion->fuel_ticks ? MOVE_WALK : motion->mode;
}
