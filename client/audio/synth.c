#include "audio/synth.h"

#include "audio/note.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOUDNESS_MS = 50,
    BASS_HZ = 150,
    RUMBLE_HZ = 25,
    ECHOES = 3,
    SEAM_MS = 40,
    LAST_FADE_MS = 8,
};

static const float INAUDIBLE_SHARE = 0.006F; /* of a sound's peak */

typedef struct Take {
    float *samples;
    int count;
} Take;

static float peak_of(Take take)
{
    float peak = 0;
    for (int i = 0; i < take.count; i++)
        peak = fabsf(take.samples[i]) > peak ? fabsf(take.samples[i]) : peak;
    return peak;
}

static void remove_below(Take take, float hz)
{
    float share = 2 * (float)M_PI * hz / SAMPLE_RATE;
    float low = 0;
    for (int i = 0; i < take.count; i++) {
        low += (take.samples[i] - low) * share;
        take.samples[i] -= low;
    }
}

/* The RMS of the loudest 50 ms, less the bass that ears and small speakers make little of. */
static float loudness_of(const float *samples, int count)
{
    Take heard = {NEW_ARRAY(float, count), count};
    memcpy(heard.samples, samples, (size_t)count * sizeof(float));
    remove_below(heard, BASS_HZ);
    int window = samples_in(LOUDNESS_MS);
    float energy = 0;
    float most = 0;
    for (int i = 0; i < count; i++) {
        float oldest = i >= window ? heard.samples[i - window] : 0;
        energy += heard.samples[i] * heard.samples[i] - oldest * oldest;
        most = energy > most ? energy : most;
    }
    free(heard.samples);
    return sqrtf(most / (float)window);
}

static int start_of_note(const Layer *layer, int note)
{
    return samples_in(layer->at_ms + note * layer->repeat.gap_ms);
}

static int length_of(const Recipe *recipe)
{
    int length = recipe->loop_ms ? samples_in(recipe->loop_ms + SEAM_MS) : 0;
    for (const Layer *layer = recipe->layers; layer < recipe->layers + MAX_LAYERS; layer++)
        length = max_int(length, start_of_note(layer, max_int(layer->repeat.count - 1, 0)) + note_length(layer));
    return length + ECHOES * samples_in(recipe->echo.gap_ms);
}

static void add_layer(Take take, const Recipe *recipe, Layer layer, Random *random)
{
    if (note_length(&layer) == 0)
        layer.ms.hold = (int16_t)(recipe->loop_ms + SEAM_MS);
    Take alone = {NEW_ARRAY(float, take.count), take.count};
    for (int note = 0; note < max_int(layer.repeat.count, 1); note++)
        note_add(&layer, pitch_of(layer.repeat.semitones[note % MAX_NOTES]), random,
                 alone.samples + start_of_note(&layer, note));
    float gain = (float)layer.percent / 100 / peak_of(alone);
    for (int i = 0; i < take.count; i++)
        take.samples[i] += alone.samples[i] * gain;
    free(alone.samples);
}

static void saturate(Take take, float drive)
{
    float gain = drive / peak_of(take);
    for (int i = 0; i < take.count; i++)
        take.samples[i] = tanhf(take.samples[i] * gain);
}

/* Each is duller than the one before. */
static void add_echoes(Take take, Echo echo)
{
    int gap = samples_in(echo.gap_ms);
    float dulled = 0;
    for (int i = gap; i < take.count; i++) {
        dulled += (take.samples[i - gap] - dulled) * 0.5F;
        take.samples[i] += dulled * (float)echo.percent / 100;
    }
}

/* What follows the loop's end is blended into its start. Returns the length. */
static int close_loop(Take take, int length)
{
    int seam = samples_in(SEAM_MS);
    for (int i = 0; i < seam; i++)
        take.samples[i] += (take.samples[length + i] - take.samples[i]) * (float)(seam - i) / (float)seam;
    return length;
}

/* Returns the length. */
static int trim_tail(Take take)
{
    float faintest = peak_of(take) * INAUDIBLE_SHARE;
    while (fabsf(take.samples[take.count - 1]) < faintest)
        take.count--;
    int fade = min_int(samples_in(LAST_FADE_MS), take.count);
    for (int i = 0; i < fade; i++)
        take.samples[take.count - 1 - i] *= (float)i / (float)fade;
    return take.count;
}

static Clip clip_of(Take take, const Recipe *recipe)
{
    float gain = INT16_MAX * powf(10, (float)recipe->loudness_db / 20) / loudness_of(take.samples, take.count);
    Clip clip = {NEW_ARRAY(int16_t, take.count), take.count, recipe->loop_ms != 0};
    for (int i = 0; i < take.count; i++)
        clip.samples[i] = (int16_t)clamp_int((int)lrintf(take.samples[i] * gain), -INT16_MAX, INT16_MAX);
    return clip;
}

Clip synth_render(const Recipe *recipe)
{
    Random random = {0};
    for (const char *letter = recipe->name; *letter; letter++)
        random.state = random_mix(random.state + (uint8_t)*letter);
    Take take = {.count = length_of(recipe)};
    take.samples = NEW_ARRAY(float, take.count);

    for (int i = 0; i < MAX_LAYERS && recipe->layers[i].percent; i++)
        add_layer(take, recipe, recipe->layers[i], &random);
    if (recipe->drive)
        saturate(take, recipe->drive);
    if (recipe->echo.percent)
        add_echoes(take, recipe->echo);
    remove_below(take, RUMBLE_HZ);
    take.count = recipe->loop_ms ? close_loop(take, samples_in(recipe->loop_ms)) : trim_tail(take);

    Clip clip = clip_of(take, recipe);
    free(take.samples);
    return clip;
}

void clip_destroy(Clip *clip)
{
    free(clip->samples);
    *clip = (Clip){0};
}
