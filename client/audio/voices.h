/* Clips that are being played, each at its own pitch and place. */
#pragma once

#include "audio/synth.h"

enum {
    BLOCK_FRAMES = 64, /* all mixing is done this much at a time: 3 ms */
    MAX_VOICES = 24,
};

/* A sample, or a gain, for each ear. */
typedef struct Stereo {
    float left, right;
} Stereo;

typedef struct Block {
    Stereo frames[BLOCK_FRAMES];
} Block;

typedef struct Voice {
    const Clip *clip; /* NULL if the voice is free */
    float pitch;
    Stereo gain, wanted_gain; /* the one eases toward the other, and the voice ends if that is silence */
    int64_t place;            /* in the clip, in 65,536ths of a sample */
} Voice;

/* Sounds that play once. */
typedef struct Voices {
    Voice items[MAX_VOICES];
} Voices;

void voice_mix(Voice *voice, Block *block);

/* Does nothing if no voice is free. */
void voices_add(Voices *voices, const Clip *clip, float pitch, Stereo gain);

/* The same, for sounds that may come in crowds: it fades out the faintest voice to make room, and does not double a
 * clip that has only just begun. */
void voices_squeeze_in(Voices *voices, const Clip *clip, float pitch, Stereo gain);
void voices_fade_out(Voices *voices);
void voices_mix(Voices *voices, Block *block);

static inline float stereo_size(Stereo stereo)
{
    return fabsf(stereo.left) > fabsf(stereo.right) ? fabsf(stereo.left) : fabsf(stereo.right);
}

static inline Stereo stereo_scaled(Stereo stereo, float factor)
{
    return (Stereo){stereo.left * factor, stereo.right * factor};
}

/* From -1, all left, to 1, all right, with the same power everywhere. */
static inline Stereo stereo_panned(float pan)
{
    return (Stereo){sqrtf((1 - pan) / 2), sqrtf((1 + pan) / 2)};
}
