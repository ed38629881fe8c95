#include "base/geometry.h"

uint32_t square_root(uint64_t value)
{
    if (value == 0)
        return 0;
    /* Newton's method falls steadily to the root from any start above it. */
    uint64_t root = UINT64_C(1) << ((65 - __builtin_clzll(value)) / 2);
    for (uint64_t next = (root + value / root) / 2; next < root; next = (root + value / root) / 2)
        root = next;
    return (uint32_t)root;
}

/* The sine's Taylor series over a quarter turn, with 30 fraction bits. */
static Fixed quarter_sine(Angle angle)
{
    static const int64_t terms[] = {172272, -5026995, 85569306, -693598668, 1686629713};
    int64_t x = (int64_t)angle << 16;
    int64_t square = (x * x) >> 30;
    int64_t sum = 0;
    for (int i = 0; i < COUNT_OF(terms); i++)
        sum = ((sum * square) >> 30) + terms[i];
    return (Fixed)((((sum * x) >> 30) + (1 << 13)) >> 14);
}

static Fixed sine(Angle angle)
{
    Angle in_half = angle & (ANGLE_HALF - 1);
    Fixed size = quarter_sine(in_half <= ANGLE_QUARTER ? in_half : ANGLE_HALF - in_half);
    return angle & ANGLE_HALF ? -size : size;
}

Vec angle_direction(Angle angle)
{
    return (Vec){sine(angle_wrap(angle) + ANGLE_QUARTER), sine(angle)};
}

Angle vec_angle(Vec vec)
{
    if (vec.y == 0)
        return vec.x < 0 ? ANGLE_HALF : 0;
    Angle angle = vec.y < 0 ? ANGLE_HALF : 0;
    for (Angle step = ANGLE_QUARTER; step > 0; step /= 2) {
        Vec trial = angle_direction(angle + step);
        if ((int64_t)trial.x * vec.y >= (int64_t)trial.y * vec.x)
            angle += step;
    }
    return angle;
}

Vec vec_with_length(Vec vec, Fixed length)
{
    Fixed current = vec_length(vec);
    if (current == 0)
        return vec;
    return (Vec){scale_int(vec.x, length, current), scale_int(vec.y, length, current)};
}
