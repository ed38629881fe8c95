#include "audio/note.h"

#include <math.h>

enum {
    TUNING_SAMPLES = 16, /* glides move on this often */
    FORMANTS = 3,
};

static const float PI = (float)M_PI;

/* A state-variable filter, which stays stable while it is swept. */
typedef struct Resonator {
    float slope, damping, scale;
    float band, low;
} Resonator;

typedef struct Note {
    const Layer *layer;
    Random *random;
    float pitch;
    float step, phase, fm_phase; /* in cycles */
    float click;
    float tremolo;
    Resonator filter, formants[FORMANTS];
} Note;

static float sine(float cycles)
{
    return sinf(2 * PI * cycles);
}

static float between(float from, float to, float share)
{
    return from * powf(to / from, share);
}

static float glide_at(Glide glide, float progress)
{
    if (!glide.second)
        return glide.first;
    if (!glide.third)
        return between(glide.first, glide.second, progress);
    return progress < 0.5F ? between(glide.first, glide.second, 2 * progress)
                           : between(glide.second, glide.third, 2 * progress - 1);
}

/* It begins and ends at nothing, so that no note clicks. */
static float envelope_at(Envelope envelope, float ms)
{
    float rise = envelope.rise;
    if (ms < rise)
        return (1 - cosf(PI * ms / rise)) / 2;
    float fallen = ms - rise - (float)envelope.hold;
    if (fallen <= 0)
        return 1;
    float left = 1 - fallen / (float)envelope.fall;
    return left * left * left;
}

static void resonator_tune(Resonator *resonator, float hz, float q)
{
    resonator->slope = tanf(PI * fminf(hz / SAMPLE_RATE, 0.45F));
    resonator->damping = 1 / q;
    resonator->scale = 1 / (1 + resonator->slope * (resonator->slope + resonator->damping));
}

static float resonator_step(Resonator *resonator, Pass pass, float in)
{
    float slope = resonator->slope;
    float high = (in - (slope + resonator->damping) * resonator->band - resonator->low) * resonator->scale;
    float band = resonator->band + slope * high;
    float low = resonator->low + slope * band;
    resonator->band = band + slope * high;
    resonator->low = low + slope * band;
    return pass == LOW_PASS ? low : pass == BAND_PASS ? band * resonator->damping : high;
}

static void tune(Note *note, float seconds, float progress)
{
    /* Those of a mouth about two thirds of the size of a person's. */
    static const float formant_hz[VOWEL_COUNT][FORMANTS] = {
        [AH] = {1150, 1800, 3700}, [EH] = {820, 2700, 3800}, [EE] = {480, 3300, 4300},
        [OH] = {760, 1250, 3600},  [OO] = {500, 1050, 3400},
    };
    const Layer *layer = note->layer;
    float vibrato = (float)layer->vibrato.percent / 100 * sine((float)layer->vibrato.hz * seconds);
    note->step = glide_at(layer->hz, progress) * note->pitch * (1 + vibrato) / SAMPLE_RATE;
    note->tremolo = 1 - (float)layer->tremolo.percent / 200 * (1 - sine((float)layer->tremolo.hz * seconds + 0.25F));
    if (layer->filter.pass)
        resonator_tune(&note->filter, glide_at(layer->filter.hz, progress) * note->pitch,
                       0.7F + (float)layer->filter.ring);
    for (int i = 0; i < FORMANTS && layer->mouth.from; i++)
        resonator_tune(&note->formants[i],
                       between(formant_hz[layer->mouth.from][i], formant_hz[layer->mouth.to][i], progress),
                       3 + 2 * (float)i);
}

/* Its jump is rounded over two samples, which keeps its overtones from folding back as a whine. */
static float saw(float phase, float step)
{
    float after = fmaxf(1 - phase / step, 0);
    float before = fmaxf(1 - (1 - phase) / step, 0);
    return 2 * phase - 1 + after * after - before * before;
}

static float noise(Random *random)
{
    return (float)(random_next(random) >> 40) / (1 << 23) - 1;
}

static float wrapped(float phase)
{
    return phase - floorf(phase);
}

static float oscillate(Note *note, float envelope)
{
    const Layer *layer = note->layer;
    float phase = note->phase;
    note->phase = wrapped(phase + note->step);
    if (layer->fm.depth_percent) {
        phase = wrapped(phase + sine(note->fm_phase) * envelope * (float)layer->fm.depth_percent / (200 * PI));
        note->fm_phase = wrapped(note->fm_phase + note->step * (float)layer->fm.ratio_percent / 100);
    }
    switch (layer->wave) {
    case SINE:
        return sine(phase);
    case TRIANGLE:
        return 1 - 4 * fabsf(wrapped(phase + 0.25F) - 0.5F);
    case SAW:
        return saw(phase, note->step);
    case SQUARE:
        return saw(phase, note->step) - saw(wrapped(phase + 0.5F), note->step);
    case NOISE:
        return noise(note->random);
    case CRACKLE:
        note->click = fabsf(noise(note->random)) < note->step ? noise(note->random) : note->click * 0.96F;
        return note->click * noise(note->random);
    }
    return 0;
}

static float colour(Note *note, float sample)
{
    static const float formant_shares[FORMANTS] = {1, 1.1F, 0.6F};
    if (note->layer->filter.pass)
        sample = resonator_step(&note->filter, note->layer->filter.pass, sample);
    if (!note->layer->mouth.from)
        return sample;
    float spoken = 0;
    for (int i = 0; i < FORMANTS; i++)
        spoken += formant_shares[i] * resonator_step(&note->formants[i], BAND_PASS, sample);
    return spoken;
}

void note_add(const Layer *layer, float pitch, Random *random, float *out)
{
    Note note = {layer, random, pitch};
    int length = note_length(layer);
    for (int i = 0; i < length; i++) {
        float seconds = (float)i / SAMPLE_RATE;
        if (i % TUNING_SAMPLES == 0)
            tune(&note, seconds, (float)i / (float)length);
        float envelope = envelope_at(layer->ms, seconds * 1000);
        out[i] += colour(&note, oscillate(&note, envelope)) * envelope * note.tremolo;
    }
}
