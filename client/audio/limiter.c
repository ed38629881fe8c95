#include "audio/limiter.h"

static const float RECOVERY = 0.004F; /* of gain for each block: from a half to the whole in a third of a second */

static float peak_of(const Block *block)
{
    float peak = 0;
    for (int i = 0; i < BLOCK_FRAMES; i++)
        peak = stereo_size(block->frames[i]) > peak ? stereo_size(block->frames[i]) : peak;
    return peak;
}

/* The gain moves in a straight line between two values that are both safe for the held block. */
void limiter_pass(Limiter *limiter, const Block *block, int16_t out[2 * BLOCK_FRAMES])
{
    float peak = peak_of(block);
    float safe = LIMITER_CEILING / fmaxf(fmaxf(peak, limiter->held_peak), LIMITER_CEILING);
    float from = 1 - limiter->cut;
    float to = fminf(from + RECOVERY, safe);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        Stereo frame =
            stereo_scaled(limiter->held.frames[i], (from + (to - from) * (float)i / BLOCK_FRAMES) * INT16_MAX);
        *out++ = (int16_t)frame.left;
        *out++ = (int16_t)frame.right;
    }
    *limiter = (Limiter){*block, peak, 1 - to};
}
