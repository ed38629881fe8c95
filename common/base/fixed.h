/* 16.16 fixed point, so that the simulation gives the same result on every machine. Products and quotients round
 * toward zero, which keeps left and right alike. */
#pragma once

#include "base/basics.h"

typedef int32_t Fixed;

enum {
    FIXED_BITS = 16,
    FIXED_ONE = 1 << FIXED_BITS,
    FIXED_HALF = FIXED_ONE / 2,
};

/* For constants only: the compiler does the floating-point work. */
#define FIXED(constant) ((Fixed)((constant)*65536.0 + ((constant) < 0 ? -0.5 : 0.5)))

static inline Fixed fixed_from_int(int value)
{
    return value * FIXED_ONE;
}

static inline int fixed_round(Fixed value)
{
    return (value + FIXED_HALF) >> FIXED_BITS;
}

static inline Fixed fixed_mul(Fixed a, Fixed b)
{
    return (Fixed)((int64_t)a * b / FIXED_ONE);
}

/* value x numerator / denominator, without overflow in between. */
static inline int32_t scale_int(int32_t value, int32_t numerator, int32_t denominator)
{
    return (int32_t)((int64_t)value * numerator / denominator);
}

static inline double fixed_to_double(Fixed value)
{
    return (double)value / FIXED_ONE;
}
