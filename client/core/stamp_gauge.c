#include "core/stamp_gauge.h"

/* The largest crater that the rules allow is half a million pixels. */
enum {
    MOST_PIXELS = 1 << 30,
    PIXELS_DRAINED_A_MILLISECOND = 1 << 18,
};

/* A thin slanting tunnel touches little of its bounds. */
int64_t stamp_pixels(const Stamp *stamp, Rect land)
{
    const Shape *shape = &stamp->shape;
    Rect area = rect_intersection(shape_bounds(shape), land);
    if (rect_is_empty(area))
        return 0;
    int64_t whole = (int64_t)area.width * area.height;
    int64_t band = (int64_t)(area.width + area.height) * (2 * shape->radius + 1);
    return shape->kind == SHAPE_CAPSULE ? min_int64(whole, band) : whole;
}

bool stamp_gauge_add(StampGauge *gauge, const Stamp *stamp, Rect land, Millis now)
{
    gauge->pixels = max_int64(gauge->pixels - (now - gauge->drained_ms) * PIXELS_DRAINED_A_MILLISECOND, 0);
    gauge->drained_ms = now;
    gauge->pixels += stamp_pixels(stamp, land);
    return gauge->pixels <= MOST_PIXELS;
}
