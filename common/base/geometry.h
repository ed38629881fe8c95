/* Pixels, vectors and angles. Y grows downward, so angles run clockwise: 0 is right and a quarter turn is down. */
#pragma once

#include "base/fixed.h"

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Rect {
    int32_t x, y, width, height;
} Rect;

typedef struct Vec {
    Fixed x, y;
} Vec;

/* 65,536 to a turn. Any value is valid: angles wrap. */
typedef int32_t Angle;

enum {
    ANGLE_TURN = 1 << 16,
    ANGLE_HALF = ANGLE_TURN / 2,
    ANGLE_QUARTER = ANGLE_TURN / 4,
};

#define DEGREES(degrees) ((Angle)((degrees)*ANGLE_TURN / 360))

/* Rounded down. */
uint32_t square_root(uint64_t value);

/* The unit vector that points along the angle. */
Vec angle_direction(Angle angle);

/* From 0 up to a turn; 0 for the zero vector. */
Angle vec_angle(Vec vec);

/* The vector with the same direction and the given length. The zero vector stays zero. */
Vec vec_with_length(Vec vec, Fixed length);

static inline Angle angle_wrap(Angle angle)
{
    return angle & (ANGLE_TURN - 1);
}

/* The shorter way round from one angle to the other: negative is anticlockwise. */
static inline Angle angle_between(Angle from, Angle to)
{
    return angle_wrap(to - from + ANGLE_HALF) - ANGLE_HALF;
}

static inline Vec vec_from_point(Point point)
{
    return (Vec){fixed_from_int(point.x), fixed_from_int(point.y)};
}

static inline Point vec_round(Vec vec)
{
    return (Point){fixed_round(vec.x), fixed_round(vec.y)};
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec vec, Fixed factor)
{
    return (Vec){fixed_mul(vec.x, factor), fixed_mul(vec.y, factor)};
}

static inline Fixed vec_dot(Vec a, Vec b)
{
    return (Fixed)(((int64_t)a.x * b.x + (int64_t)a.y * b.y) / FIXED_ONE);
}

static inline Fixed vec_length(Vec vec)
{
    return (Fixed)square_root((uint64_t)((int64_t)vec.x * vec.x + (int64_t)vec.y * vec.y));
}

static inline bool vec_is_zero(Vec vec)
{
    return vec.x == 0 && vec.y == 0;
}

static inline Vec vec_from_angle(Angle angle, Fixed length)
{
    return vec_scale(angle_direction(angle), length);
}

static inline Point point_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline bool point_equals(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int64_t point_distance_squared(Point a, Point b)
{
    int64_t dx = a.x - b.x;
    int64_t dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static inline int point_distance(Point a, Point b)
{
    return (int)square_root((uint64_t)point_distance_squared(a, b));
}

static inline bool point_is_within(Point a, Point b, int distance)
{
    return point_distance_squared(a, b) <= (int64_t)distance * distance;
}

/* The direction from one pixel to another, however far apart they are. */
static inline Angle point_bearing(Point from, Point to)
{
    return vec_angle((Vec){to.x - from.x, to.y - from.y});
}

/* The pixel that lies a distance away along an angle. */
static inline Point point_along(Point from, Angle angle, int distance)
{
    return point_add(from, vec_round(vec_from_angle(angle, fixed_from_int(distance))));
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* The smallest rectangle that holds both pixels. */
static inline Rect rect_spanning(Point a, Point b)
{
    int x = min_int(a.x, b.x);
    int y = min_int(a.y, b.y);
    return (Rect){x, y, max_int(a.x, b.x) - x + 1, max_int(a.y, b.y) - y + 1};
}

static inline Rect rect_grow(Rect rect, int margin)
{
    return (Rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline Rect rect_around(Point centre, int radius)
{
    return rect_grow((Rect){centre.x, centre.y, 1, 1}, radius);
}

static inline Rect rect_intersection(Rect a, Rect b)
{
    int x = max_int(a.x, b.x);
    int y = max_int(a.y, b.y);
    return (Rect){x, y, min_int(a.x + a.width, b.x + b.width) - x, min_int(a.y + a.height, b.y + b.height) - y};
}

static inline Rect rect_union(Rect a, Rect b)
{
    int x = min_int(a.x, b.x);
    int y = min_int(a.y, b.y);
    return (Rect){x, y, max_int(a.x + a.width, b.x + b.width) - x, max_int(a.y + a.height, b.y + b.height) - y};
}

static inline bool rect_overlaps(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline bool rect_contains(Rect rect, Point point)
{
    return rect_overlaps(rect, (Rect){point.x, point.y, 1, 1});
}

static inline Point rect_centre(Rect rect)
{
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

/* The pixel of the rectangle that is closest to the given one. */
static inline Point rect_nearest(Rect rect, Point point)
{
    return (Point){clamp_int(point.x, rect.x, rect.x + rect.width - 1),
                   clamp_int(point.y, rect.y, rect.y + rect.height - 1)};
}
