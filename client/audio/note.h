/* Plays one layer of a recipe: the oscillators, filters and envelopes of the synthesiser. */
#pragma once

#include "audio/recipe.h"
#include "base/random.h"

static inline int samples_in(int ms)
{
    return ms * SAMPLE_RATE / 1000;
}

static inline int note_length(const Layer *layer)
{
    return samples_in(layer->ms.rise + layer->ms.hold + layer->ms.fall);
}

/* Adds note_length samples to `out`, at no particular level. `pitch` multiplies its frequencies. */
void note_add(const Layer *layer, float pitch, Random *random, float *out);
