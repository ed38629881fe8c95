#include "ui/neighbour.h"

/* How far apart two ranges are; 0 if they overlap. */
static float gap_between(float start, float size, float other_start, float other_size)
{
    return fmaxf(0, fmaxf(other_start - start - size, start - other_start - other_size) + 1);
}

int neighbour_of(const Box *boxes, int count, int focused, Nudge nudge)
{
    bool is_vertical = nudge == NUDGE_UP || nudge == NUDGE_DOWN;
    int sign = nudge == NUDGE_RIGHT || nudge == NUDGE_DOWN || nudge == NUDGE_NEXT ? 1 : -1;
    Box from = boxes[focused];
    int best = (focused + sign + count) % count;
    float best_cost = INFINITY;
    for (int i = 0; i < count && nudge <= NUDGE_DOWN; i++) {
        Box to = boxes[i];
        Spot offset = spot_sub(box_centre(to), box_centre(from));
        float ahead = (float)sign * (is_vertical ? offset.y : offset.x);
        float aside = is_vertical ? gap_between(from.x, from.width, to.x, to.width)
                                  : gap_between(from.y, from.height, to.y, to.height);
        float along = is_vertical ? gap_between(from.y, from.height, to.y, to.height)
                                  : gap_between(from.x, from.width, to.x, to.width);
        float cost = along + 4 * aside + 0.01F * fabsf(is_vertical ? to.x - from.x : offset.y);
        if (ahead > 0 && along > 0 && cost < best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}
