#include "sim/barrier.h"

#include <stdlib.h>

enum {
    BOUNCE = FIXED(0.6)
};

/* How far a pixel is in front of the barrier, and to its side, in fixed point. */
static void measure(const Body *barrier, Point point, int64_t *ahead, int64_t *aside)
{
    Vec facing = angle_direction(barrier->heading);
    int64_t dx = point.x - body_centre(barrier).x;
    int64_t dy = point.y - body_centre(barrier).y;
    *ahead = dx * facing.x + dy * facing.y;
    *aside = dy * facing.x - dx * facing.y;
}

/* The share of the way at which a move meets the barrier's face, or NONE. */
static Fixed crossing(const Body *barrier, Point from, Point to)
{
    int64_t ahead[2];
    int64_t aside[2];
    int half = shell_get(barrier->shell)->barrier_half;
    if (!half)
        return NONE;
    measure(barrier, from, &ahead[0], &aside[0]);
    measure(barrier, to, &ahead[1], &aside[1]);
    if (ahead[0] < 0 || ahead[1] >= 0)
        return NONE;
    int64_t share = ahead[0] * FIXED_ONE / (ahead[0] - ahead[1]);
    return llabs(aside[0] + (aside[1] - aside[0]) * share / FIXED_ONE) <= fixed_from_int(half) ? (Fixed)share : NONE;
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
