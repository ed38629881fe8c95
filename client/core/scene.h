/* The world at one moment of the render clock: all that is needed to draw it. */
#pragma once

#include "proto/view.h"

#include <math.h>

/* A place in the world, in pixels. Floats are for drawing. */
typedef struct Spot {
    float x, y;
} Spot;

typedef struct TimedEvent {
    int32_t tick;
    Event event;
} TimedEvent;

typedef struct Scene {
    double tick;
    Rules rules;
    Map map;                       /* with every stamp up to `tick` */
    const struct Picture *picture; /* the map's own art, once the program that draws it has it; else NULL */
    View view;                     /* the last records at or before `tick` */
    Spot spots[SLOT_COUNT];        /* centres of what moves, between snapshots */
    float elevations[MAX_UNITS];   /* Angles, likewise */
    int32_t map_serial;            /* goes up whenever `map` is replaced whole */
    int32_t match_serial;          /* goes up when that is for another match, or after a leap in time */

    /* What came due since the last update. */
    const TimedEvent *events;
    int32_t event_count;
} Scene;

static inline Spot spot_of(Point point)
{
    return (Spot){(float)point.x, (float)point.y};
}

static inline Spot spot_between(Spot from, Spot to, float share)
{
    return (Spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline Spot spot_add(Spot a, Spot b)
{
    return (Spot){a.x + b.x, a.y + b.y};
}

static inline Spot spot_sub(Spot a, Spot b)
{
    return (Spot){a.x - b.x, a.y - b.y};
}

static inline Spot spot_scale(Spot spot, float factor)
{
    return (Spot){spot.x * factor, spot.y * factor};
}

static inline float spot_length(Spot spot)
{
    return sqrtf(spot.x * spot.x + spot.y * spot.y);
}

static inline Point spot_round(Spot spot)
{
    return (Point){(int)lroundf(spot.x), (int)lroundf(spot.y)};
}

/* In pixels a tick. */
static inline Spot mover_velocity(const Mover *mover)
{
    return (Spot){(float)mover->vx / SPEED_STEPS, (float)mover->vy / SPEED_STEPS};
}
