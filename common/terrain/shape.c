#include "terrain/shape.h"

static const Span NO_SPAN = {INT32_MAX, INT32_MIN};

Rect shape_bounds(const Shape *shape)
{
    if (shape->kind == SHAPE_CIRCLE)
        return rect_around(shape->from, shape->radius);
    return rect_grow(rect_spanning(shape->from, shape->to), shape->kind == SHAPE_CAPSULE ? shape->radius : 0);
}

static void widen(Span *span, int left, int right)
{
    span->left = min_int(span->left, left);
    span->right = max_int(span->right, right);
}

/* The half-width changes little from row to row, so it is stepped rather than found by a square root each time. */
static void add_circle(Point centre, int radius, Rect area, Span *spans)
{
    int top = max_int(area.y, centre.y - radius);
    int bottom = min_int(area.y + area.height - 1, centre.y + radius);
    int half = 0;
    for (int y = top; y <= bottom; y++) {
        int room = radius * radius - (y - centre.y) * (y - centre.y);
        while ((half + 1) * (half + 1) <= room)
            half++;
        while (half * half > room)
            half--;
        widen(&spans[y - area.y], centre.x - half, centre.x + half);
    }
}

static int64_t divide_down(int64_t value, int64_t positive)
{
    return value / positive - (value % positive < 0);
}

/* Narrows the range of x to where low <= factor * x <= high. */
static void constrain(int64_t range[2], int64_t factor, int64_t low, int64_t high)
{
    if (factor < 0) {
        constrain(range, -factor, -high, -low);
    } else if (factor > 0) {
        range[0] = max_int64(range[0], -divide_down(-low, factor));
        range[1] = min_int64(range[1], divide_down(high, factor));
    } else if (low > 0 || high < 0) {
        range[1] = range[0] - 1;
    }
}

/* The part of a capsule between its two end circles. */
static void add_band(const Shape *shape, Rect area, Span *spans)
{
    int64_t dx = shape->to.x - shape->from.x;
    int64_t dy = shape->to.y - shape->from.y;
    int64_t length_squared = dx * dx + dy * dy;
    int64_t reach = square_root((uint64_t)(length_squared * shape->radius * shape->radius));
    for (int row = 0; row < area.height && length_squared > 0; row++) {
        int64_t y = area.y + row - shape->from.y;
        int64_t range[2] = {area.x - shape->from.x, area.x + area.width - 1 - shape->from.x};
        constrain(range, dx, -y * dy, length_squared - y * dy);
        constrain(range, dy, y * dx - reach, y * dx + reach);
        if (range[0] <= range[1])
            widen(&spans[row], (int)range[0] + shape->from.x, (int)range[1] + shape->from.x);
    }
}

void shape_spans(const Shape *shape, Rect area, Span *spans)
{
    Span whole = {area.x, area.x + area.width - 1};
    for (int row = 0; row < area.height; row++)
        spans[row] = shape->kind == SHAPE_RECT ? whole : NO_SPAN;
    if (shape->kind == SHAPE_RECT)
        return;

    add_circle(shape->from, shape->radius, area, spans);
    if (shape->kind == SHAPE_CAPSULE) {
        add_circle(shape->to, shape->radius, area, spans);
        add_band(shape, area, spans);
    }
    for (int row = 0; row < area.height; row++)
        spans[row] = (Span){max_int(spans[row].left, whole.left), min_int(spans[row].right, whole.right)};
}

bool shape_overlaps_rect(const Shape *shape, Rect rect)
{
    Rect area = rect_intersection(shape_bounds(shape), rect);
    for (int row = 0; row < area.height && area.width > 0; row++) {
        Span span;
        shape_spans(shape, (Rect){area.x, area.y + row, area.width, 1}, &span);
        if (span.left <= span.right)
            return true;
    }
    return false;
}
