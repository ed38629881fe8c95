/* Plays a mixer on the default audio device. A thread opens the device and prepares the mixer, as both are slow.
 * If the device is lost, that thread opens the default one again as soon as there is one. */
#pragma once

#include "audio/mixer.h"

#include <SDL.h>
#include <stdatomic.h>

typedef struct Speaker {
    Mixer *mixer;
    SDL_Thread *keeper;
    SDL_sem *closing;
    atomic_bool is_playing; /* not while there is no device */
} Speaker;

/* Returns at once. The speaker must stay where it is until it is closed. */
void speaker_open(Speaker *speaker, Mixer *mixer);

/* Waits for the opening, if that is still going on. */
void speaker_close(Speaker *speaker);
