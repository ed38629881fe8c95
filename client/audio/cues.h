/* What is to be played. There is one place for each sound, so however much happens at once, the work is bounded. */
#pragma once

#include "audio/sounds.h"
#include "audio/voices.h"

typedef struct Cue {
    Stereo gain; /* none if the sound is not wanted */
    float semitones;
} Cue;

typedef struct Cues {
    bool wants_hush; /* the effects that are already playing fade out */
    Cue sounds[MAX_SOUNDS];
} Cues;

static inline bool cues_have(const Cues *cues, Sound sound)
{
    return stereo_size(cues->sounds[sound].gain) > 0;
}

/* Two cues of a sound become one, as loud in each ear as the louder there, and at the pitch of the louder of all. */
static inline void cues_add(Cues *cues, Sound sound, Cue cue)
{
    Cue old = cues->sounds[sound];
    cues->sounds[sound] = (Cue){{fmaxf(old.gain.left, cue.gain.left), fmaxf(old.gain.right, cue.gain.right)},
                                stereo_size(cue.gain) >= stereo_size(old.gain) ? cue.semitones : old.semitones};
}
