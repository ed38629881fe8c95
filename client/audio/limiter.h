/* Turns the sound down just before it would clip, and slowly up again. To see that coming it holds one block back. */
#pragma once

#include "audio/voices.h"

static const float LIMITER_CEILING = 0.84F; /* -1.5 dB, which leaves room for the system to resample */

/* Starts zeroed. */
typedef struct Limiter {
    Block held;
    float held_peak;
    float cut; /* 1 less the gain */
} Limiter;

/* Takes a block, and writes the one before it as pairs of left and right, none above the ceiling. */
void limiter_pass(Limiter *limiter, const Block *block, int16_t out[2 * BLOCK_FRAMES]);
