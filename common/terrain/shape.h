/* The shapes that change and probe the land. All are convex, so each row of one is a single span. */
#pragma once

#include "base/geometry.h"

enum {
    MAX_SHAPE_RADIUS = 8191,
    MAX_SHAPE_COORDINATE = 65535, /* either side of zero */
};

typedef enum ShapeKind {
    SHAPE_CIRCLE,  /* the pixels within `radius` of `from` */
    SHAPE_RECT,    /* `from` and `to` are opposite corner pixels */
    SHAPE_CAPSULE, /* the pixels within `radius` of the line from `from` to `to` */
    SHAPE_KIND_COUNT,
} ShapeKind;

typedef struct Shape {
    ShapeKind kind;
    Point from, to;
    int32_t radius;
} Shape;

/* Both ends are included. Empty when left > right. */
typedef struct Span {
    int32_t left, right;
} Span;

/* Each word of a row of land that holds a pixel of the span. */
#define FOR_EACH_COLUMN(column, span)                                                                                  \
    for (int column = (span).left >> 6; (span).left <= (span).right && (column) <= (span).right >> 6; (column)++)

static inline Shape shape_circle(Point centre, int radius)
{
    return (Shape){.kind = SHAPE_CIRCLE, .from = centre, .radius = radius};
}

/* The rectangle must not be empty. */
static inline Shape shape_rect(Rect rect)
{
    return (Shape){
        .kind = SHAPE_RECT, .from = {rect.x, rect.y}, .to = {rect.x + rect.width - 1, rect.y + rect.height - 1}};
}

static inline Shape shape_capsule(Point from, Point to, int radius)
{
    return (Shape){.kind = SHAPE_CAPSULE, .from = from, .to = to, .radius = radius};
}

Rect shape_bounds(const Shape *shape);

/* Gives the spans of the area's rows, clipped to the area. The area must lie within the shape's bounds. */
void shape_spans(const Shape *shape, Rect area, Span *spans);

bool shape_overlaps_rect(const Shape *shape, Rect rect);
