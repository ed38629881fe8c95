#include "sim/barrier.h"

#include <stdlib.h>

enum {
    BOUNCE = FIXED(0.6)
};

/* How far a pixel is in front of a barrier, and to its side, in fixed point. */
typedef struct Offset {
    int64_t ahead, aside;
} Offset;

static Offset offset_from(const Body *barrier, Point point)
{
    Vec facing = angle_direction(barrier->heading);
    int64_t dx = point.x - body_centre(barrier).x;
    int64_t dy = point.y - body_centre(barrier).y;
    return (Offset){dx * facing.x + dy * facing.y, dy * facing.x - dx * facing.y};
}

/* The share of the way at which a move meets the barrier's face, or NONE. */
static Fixed crossing(const Body *barrier, Point from, Point to)
{
    int half = shell_get(barrier->shell)->barrier_half;
    if (!half)
        return NONE;
    Offset start = offset_from(barrier, from);
    Offset end = offset_from(barrier, to);
    if (start.ahead < 0 || end.ahead >= 0)
        return NONE;
    int64_t share = start.ahead * FIXED_ONE / (start.ahead - end.ahead);
    int64_t aside = start.aside + (end.aside - start.aside) * share / FIXED_ONE;
    return llabs(aside) <= fixed_from_int(half) ? (Fixed)share : NONE;
}

bool barrier_turn_back(const Sim *sim, Body *body, Vec start)
{
    FOR_EACH_SOLID (barrier, sim->world) {
        if (crossing(barrier, vec_round(start), body_centre(body)) == NONE)
            continue;
        Vec facing = angle_direction(barrier->heading);
        Fixed speed_in = min_int(vec_dot(body->velocity, facing), 0);
        body->position = start;
        body->velocity = vec_sub(body->velocity, vec_scale(facing, fixed_mul(speed_in, FIXED_ONE + BOUNCE)));
        body->bounces++;
        return true;
    }
    return false;
}

int barrier_limit_range(const World *world, Point from, Angle angle, int range)
{
    FOR_EACH_SOLID (barrier, world) {
        Fixed share = crossing(barrier, from, point_along(from, angle, range));
        range = share == NONE ? range : fixed_mul(range, share);
    }
    return range;
}
