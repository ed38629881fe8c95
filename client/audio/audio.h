/* All the game's sound. Call it from the main thread. With no audio device every call works, and nothing is heard. */
#pragma once

#include "ui/ui.h"
#include "view/frame.h"

typedef struct Audio Audio;

/* Never fails, and returns at once: sound begins a moment later, once audio_set_volumes has turned it up. SDL is
 * started on another thread meanwhile, so call this after setting SDL's hints and starting its other subsystems. */
Audio *audio_open(void);

/* Before anything else of SDL is shut down. NULL is ignored. */
void audio_close(Audio *audio);

/* From 0 to 100, and cheap enough for every frame. Music at 0 is paused. */
void audio_set_volumes(Audio *audio, int effects_percent, int music_percent);

void audio_play_ui(Audio *audio, UiSound sound);

/* Plays what happens in the frame's scene. Call it once for each frame that shows a match. Loops die away when the
 * calls stop, or while no time elapses. */
void audio_follow(Audio *audio, const Frame *frame);
