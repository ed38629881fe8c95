/* A sound is a row of data: a few layers, each a wave that is shaped over time. Parts left zero do nothing. */
#pragma once

#include "base/basics.h"

enum {
    SAMPLE_RATE = 22050,
    MAX_LAYERS = 5,
    MAX_NOTES = 8,
};

typedef enum Wave {
    SINE,
    TRIANGLE,
    SAW,
    SQUARE,
    NOISE,
    CRACKLE, /* clicks at random, `hz` of them in an average second */
} Wave;

/* Hertz through the course of a note: steady, from one to another, or on to a third. */
typedef struct Glide {
    int16_t first, second, third;
} Glide;

typedef struct Envelope {
    int16_t rise, hold, fall;
} Envelope;

/* Frequency modulation, which dies away with the note. Ratios that are not whole sound like metal or wood. */
typedef struct Fm {
    int16_t ratio_percent, depth_percent;
} Fm;

typedef struct Wobble {
    int16_t hz, percent;
} Wobble;

typedef enum Pass {
    ALL_PASS,
    LOW_PASS,
    BAND_PASS,
    HIGH_PASS,
} Pass;

typedef struct Filter {
    Pass pass;
    Glide hz;
    int16_t ring; /* added to a Q of 0.7 */
} Filter;

typedef enum Vowel {
    NO_VOWEL,
    AH,
    EH,
    EE,
    OH,
    OO,
    VOWEL_COUNT,
} Vowel;

/* A gopher's mouth, which moves from one vowel to another. It needs a bright wave, such as SAW. */
typedef struct Mouth {
    Vowel from, to;
} Mouth;

/* The note several times over, each so many semitones from the layer's pitch. */
typedef struct Repeat {
    int16_t count, gap_ms;
    int16_t semitones[MAX_NOTES];
} Repeat;

typedef struct Layer {
    Wave wave;
    int16_t percent; /* its peak, against those of the other layers */
    Envelope ms;
    Glide hz;
    int16_t at_ms;
    Fm fm;
    Wobble vibrato, tremolo;
    Filter filter;
    Mouth mouth;
    Repeat repeat;
} Layer;

typedef struct Echo {
    int16_t gap_ms, percent;
} Echo;

typedef struct Recipe {
    const char *name;
    int16_t loudness_db; /* of full scale, in its loudest 50 ms: it is scaled to this */
    Layer layers[MAX_LAYERS];
    int16_t drive; /* saturation: 1 thickens, 4 roars */
    Echo echo;

    /* If set, the sound goes round and round. A layer with no envelope lasts throughout, and its tone and its wobbles
     * should fit a whole number of times. */
    int16_t loop_ms;
} Recipe;
