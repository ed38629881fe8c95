#include "terrain/noise.h"

static Fixed corner(uint32_t seed, int x, int y)
{
    uint32_t hash = seed * 0x9e3779b1U + (uint32_t)x * 0x85ebca77U + (uint32_t)y * 0xc2b2ae3dU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash = (hash ^ hash >> 13) * 0x297a2d39U;
    return (Fixed)(hash >> 15) - FIXED_ONE;
}

/* How far through its cell a coordinate is, eased at both ends. */
static int64_t ease(int coordinate, int size_bits)
{
    int64_t part = (coordinate & ((1 << size_bits) - 1)) << (FIXED_BITS - size_bits);
    return (part * part * (3 * (int64_t)FIXED_ONE - 2 * part)) >> (2 * FIXED_BITS);
}

static Fixed blend(Fixed from, Fixed to, int64_t part)
{
    return from + (Fixed)(((to - from) * part) >> FIXED_BITS);
}

Fixed noise_at(uint32_t seed, Point pixel, int size_bits)
{
    int x = pixel.x >> size_bits;
    int y = pixel.y >> size_bits;
    int64_t across = ease(pixel.x, size_bits);
    return blend(blend(corner(seed, x, y), corner(seed, x + 1, y), across),
                 blend(corner(seed, x, y + 1), corner(seed, x + 1, y + 1), across), ease(pixel.y, size_bits));
}
