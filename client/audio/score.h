/* The music, written out. It goes in steps of an eighth note, and begins again when it ends. */
#pragma once

#include "audio/sounds.h"

enum {
    BEATS_PER_MINUTE = 100,
    MAX_STROKES = 6,
};

/* One note of one instrument. */
typedef struct Stroke {
    Sound instrument;
    float semitones; /* above the pitch of its recipe */
    float strength, pan;
} Stroke;

typedef struct Strokes {
    int32_t count;
    Stroke items[MAX_STROKES];
} Strokes;

int score_step_count(void);

/* What is struck on the step. */
Strokes score_at(int step);
