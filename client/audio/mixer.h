/* Mixes the effects and the music. It needs no device: the game's thread leaves orders, and whoever wants samples,
 * on any one other thread, carries them out. Neither waits for the other for longer than it takes to copy the orders.
 */
#pragma once

#include "audio/cues.h"

typedef struct Mixer Mixer;

/* Both volumes start at 0. */
Mixer *mixer_create(void);
void mixer_destroy(Mixer *mixer);

void mixer_set_volumes(Mixer *mixer, int effects_percent, int music_percent);

/* A loop plays for only a moment after its last cue, whose gain and pitch it follows. */
void mixer_play(Mixer *mixer, const Cues *cues);

/* Synthesises every sound, which takes a while, and forgets what was cued meanwhile. Call it once, before rendering. */
void mixer_prepare(Mixer *mixer);

/* Writes pairs of left and right. `frames` must be a multiple of BLOCK_FRAMES. */
void mixer_render(Mixer *mixer, int16_t *out, int frames);
