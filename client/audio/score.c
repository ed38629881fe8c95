#include "audio/score.h"

#include <math.h>

enum {
    BAR_STEPS = 8,
    VERSE_BARS = 8,
    VERSE_STEPS = VERSE_BARS * BAR_STEPS,
    CHORD_NOTES = 3,
};

// clang-format off
/* As MIDI numbers them. */
typedef enum Key {
    REST,
    F2 = 41, G2 = 43, A2 = 45, BB2, C3 = 48, D3 = 50, E3 = 52,
    G3 = 55, A3 = 57, BB3, B3, C4, D4 = 62, E4 = 64, F4, FS4, G4, A4 = 69, BB4, B4,
    C5, D5 = 74, E5 = 76, F5, FS5, G5, A5 = 81,
} Key;

typedef struct Chord {
    Key root;
    Key notes[CHORD_NOTES];
} Chord;

typedef struct Bar {
    const Chord *chord;
    Key tune[BAR_STEPS];
} Bar;

/* A character for each step of a bar, and '.' for a rest. The bass plays its root (R) or the fifth (5), the chord is
 * played whole (X) or one note of it (1 to 3), and the shaker is strong (X) or weak (x). */
typedef struct Groove {
    char bass[BAR_STEPS + 1], chord[BAR_STEPS + 1], shaker[BAR_STEPS + 1];
} Groove;

typedef struct Verse {
    const Bar *bars;
    Sound lead; /* NO_SOUND leaves the tune out */
    const Groove *groove;
} Verse;

static const Chord C_MAJOR = {C3, {G3, C4, E4}}, D_MAJOR = {D3, {A3, D4, FS4}}, F_MAJOR = {F2, {A3, C4, F4}},
                   G_MAJOR = {G2, {G3, B3, D4}}, B_FLAT = {BB2, {BB3, D4, F4}},
                   D_MINOR = {D3, {A3, D4, F4}}, E_MINOR = {E3, {G3, B3, E4}}, A_MINOR = {A2, {A3, C4, E4}};

static const Bar QUESTION[VERSE_BARS] = {
    {&C_MAJOR, {E5,   REST, G5,   E5,   REST, C5,   D5,   E5}},
    {&A_MINOR, {A4,   REST, REST, C5,   E5,   REST, D5,   REST}},
    {&F_MAJOR, {C5,   REST, F5,   C5,   REST, A4,   C5,   D5}},
    {&G_MAJOR, {B4,   REST, REST, G4,   D5,   REST, REST, REST}},
    {&C_MAJOR, {E5,   REST, G5,   E5,   REST, C5,   D5,   E5}},
    {&E_MINOR, {B4,   REST, REST, E5,   G5,   REST, E5,   REST}},
    {&F_MAJOR, {A5,   REST, F5,   C5,   REST, D5,   E5,   F5}},
    {&G_MAJOR, {D5,   REST, B4,   REST, G4,   REST, REST, REST}},
};

static const Bar ANSWER[VERSE_BARS] = {
    {&C_MAJOR, {G5,   REST, E5,   G5,   REST, A5,   G5,   E5}},
    {&A_MINOR, {C5,   REST, REST, A4,   E5,   REST, REST, REST}},
    {&D_MINOR, {F5,   REST, D5,   F5,   REST, G5,   F5,   D5}},
    {&G_MAJOR, {B4,   REST, REST, G4,   D5,   REST, REST, REST}},
    {&F_MAJOR, {A4,   C5,   F5,   REST, A5,   REST, G5,   F5}},
    {&C_MAJOR, {E5,   REST, G5,   REST, C5,   REST, REST, E5}},
    {&G_MAJOR, {D5,   REST, REST, B4,   G4,   A4,   B4,   D5}},
    {&C_MAJOR, {C5,   REST, REST, REST, REST, REST, REST, REST}},
};

static const Bar MEADOW[VERSE_BARS] = {
    {&F_MAJOR, {A4,   REST, REST, REST, C5,   REST, F5,   REST}},
    {&G_MAJOR, {G5,   REST, REST, D5,   REST, REST, B4,   REST}},
    {&E_MINOR, {E5,   REST, REST, REST, G5,   REST, B4,   REST}},
    {&A_MINOR, {C5,   REST, REST, A4,   REST, REST, REST, REST}},
    {&D_MINOR, {D5,   REST, REST, REST, F5,   REST, A5,   REST}},
    {&B_FLAT,  {F5,   REST, REST, D5,   REST, REST, BB4,  REST}},
    {&F_MAJOR, {C5,   REST, A4,   C5,   F5,   REST, E5,   REST}},
    {&G_MAJOR, {D5,   REST, REST, REST, REST, REST, REST, REST}},
};

static const Bar TIPTOE[VERSE_BARS] = {
    {&A_MINOR, {REST, E5,   REST, E5,   C5,   REST, A4,   REST}},
    {&E_MINOR, {REST, B4,   REST, B4,   G4,   A4,   B4,   REST}},
    {&F_MAJOR, {REST, C5,   REST, C5,   A4,   REST, F5,   REST}},
    {&C_MAJOR, {E5,   REST, D5,   C5,   G4,   REST, REST, REST}},
    {&D_MINOR, {REST, F5,   REST, F5,   D5,   REST, A4,   REST}},
    {&A_MINOR, {REST, E5,   REST, E5,   C5,   D5,   E5,   REST}},
    {&D_MAJOR, {FS5,  REST, D5,   REST, A4,   REST, C5,   REST}},
    {&G_MAJOR, {B4,   REST, D5,   REST, G5,   REST, REST, REST}},
};

static const Groove STROLL = {"R...5...", "..X...X.", "........"};
static const Groove SKIP   = {"R..R5...", "..X..1X.", "x.Xxx.Xx"};
static const Groove RIPPLE = {"R.....5.", "1232.323", "........"};
static const Groove CREEP  = {"R.5.R.5.", "..3...2.", "..X...Xx"};
static const Groove DOZE   = {"R.......", "1.2.3...", "........"};

static const Verse VERSES[] = {
    {QUESTION, SOUND_MARIMBA, &STROLL},
    {ANSWER,   SOUND_MARIMBA, &SKIP},
    {MEADOW,   SOUND_OCARINA, &RIPPLE},
    {QUESTION, SOUND_CHIME,   &SKIP},
    {ANSWER,   SOUND_OCARINA, &STROLL},
    {TIPTOE,   NO_SOUND,      &DOZE},
    {TIPTOE,   SOUND_MARIMBA, &CREEP},
    {MEADOW,   SOUND_CHIME,   &DOZE},
    {QUESTION, SOUND_OCARINA, &RIPPLE},
    {TIPTOE,   SOUND_CHIME,   &STROLL},
    {ANSWER,   SOUND_MARIMBA, &SKIP},
    {MEADOW,   NO_SOUND,      &RIPPLE},
};
// clang-format on

int score_step_count(void)
{
    return COUNT_OF(VERSES) * VERSE_STEPS;
}

static void strike(Strokes *strokes, Sound instrument, Key key, float strength, float pan)
{
    float own_key = 69 + 12 * log2f((float)SOUNDS[instrument].layers[0].hz.first / 440);
    strokes->items[strokes->count++] = (Stroke){instrument, (float)key - own_key, strength, pan};
}

Strokes score_at(int step)
{
    const Verse *verse = &VERSES[step / VERSE_STEPS % COUNT_OF(VERSES)];
    const Bar *bar = &verse->bars[step / BAR_STEPS % VERSE_BARS];
    const Groove *groove = verse->groove;
    int at = step % BAR_STEPS;
    float accent = at % 4 == 0 ? 1 : at % 2 == 0 ? 0.88F : 0.75F;

    Strokes strokes = {0};
    if (verse->lead && bar->tune[at])
        strike(&strokes, verse->lead, bar->tune[at], accent, 0.15F);
    if (groove->bass[at] == 'R')
        strike(&strokes, SOUND_BASS, bar->chord->root, accent, 0);
    if (groove->bass[at] == '5')
        strike(&strokes, SOUND_BASS, bar->chord->root < C3 ? bar->chord->root + 7 : bar->chord->root - 5, 0.8F, 0);
    for (int i = 0; i < CHORD_NOTES; i++)
        if (groove->chord[at] == 'X' || groove->chord[at] == '1' + i)
            strike(&strokes, SOUND_PLUCK, bar->chord->notes[i], groove->chord[at] == 'X' ? 0.8F : 1.2F, -0.35F);
    if (groove->shaker[at] != '.')
        strokes.items[strokes.count++] = (Stroke){SOUND_SHAKER, 0, groove->shaker[at] == 'X' ? 1 : 0.55F, 0.5F};
    return strokes;
}
