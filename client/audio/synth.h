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

/* The RMS of the loudest 50 ms, less the bass that ears and small speakers make little of. Every sound is scaled until
 * this, in decibels of full scale, is what its recipe asks for. */
float synth_loudness(const float *samples, int count);

static inline float pitch_of(float semitones)
{
    return exp2f(semitones / 12);
}
