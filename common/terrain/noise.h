/* Smooth seeded noise in integers, so that a seed gives the same map on every machine. */
#pragma once

#include "base/geometry.h"

/* From -1 to 1, with bumps about 2^size_bits pixels apart. */
Fixed noise_at(uint32_t seed, Point pixel, int size_bits);

/* The same as a whole number from -amplitude to amplitude. */
static inline int noise_scaled(uint32_t seed, Point pixel, int size_bits, int amplitude)
{
    return fixed_mul(noise_at(seed, pixel, size_bits), amplitude);
}
