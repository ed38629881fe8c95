/* Makes samples from a recipe. The same recipe always gives the same sound. */
#pragma once

#include "audio/recipe.h"

#include <math.h>

/* Mono, at SAMPLE_RATE. */
typedef struct Clip {
    int16_t *samples;
    int32_t count;
    bool is_loop;
} Clip;

Clip synth_render(const Recipe *recipe);
void clip_destroy(Clip *clip);

static inline float pitch_of(float semitones)
{
    return exp2f(semitones / 12);
}
