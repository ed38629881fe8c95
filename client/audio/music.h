/* Plays the score, with a swing and a soft echo. */
#pragma once

#include "audio/voices.h"

enum {
    MUSIC_ECHO_BLOCKS = 69 /* a third of a beat */
};

/* Starts zeroed. */
typedef struct Music {
    int32_t step;
    int32_t frames_to_step;
    Voices voices;
    int32_t echo_block;
    Block echoes[MUSIC_ECHO_BLOCKS];
} Music;

/* The next block. `clips` is indexed by Sound. */
Block music_play(Music *music, const Clip *clips);
