/* What the parts of the listener share: one frame, the view before it, and the ways to cue a sound. */
#pragma once

#include "audio/cues.h"
#include "view/frame.h"

typedef struct Hearing {
    const Frame *frame;
    const View *before;
    Random *random;
    Cues *cues;
} Hearing;

/* From a place in the world: panned to where that is on the canvas, and fainter the farther it is off it. A loop needs
 * this on every frame. */
void hear_at(const Hearing *hearing, Sound sound, Spot at, float gain, float semitones);

/* The same at a pitch that differs a little each time, for what would be tiresome if it did not. */
void hear_varied(const Hearing *hearing, Sound sound, Spot at, float gain);

/* The unit says it, at its team's pitch. */
void hear_voice(const Hearing *hearing, Sound sound, int unit, Spot at);

/* From the middle, wherever the camera is. */
void hear_signal(const Hearing *hearing, Sound sound, float semitones);

/* As it is now, or else as it was last seen. */
int hearing_team_of(const Hearing *hearing, int unit);

/* Whether a beat of that period has come since the last frame. */
bool hearing_is_on_beat(const Hearing *hearing, int period_ticks, int offset_ticks);

/* Each of these is in the file of its name. */
void hear_events(const Hearing *hearing);
void hear_units(const Hearing *hearing);
void hear_bodies(const Hearing *hearing);
void hear_match(const Hearing *hearing);

/* These are in hear_match.c. The first is for the first frame after a leap in time. */
void hear_opening(const Hearing *hearing);
void hear_turn(const Hearing *hearing, int team);
