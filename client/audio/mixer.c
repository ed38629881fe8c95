#include "audio/mixer.h"

#include "audio/limiter.h"
#include "audio/music.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    LOOP_HOLD_FRAMES = SAMPLE_RATE / 6
};

static const float VOLUME_STEP = 0.02F; /* for each block, so that a slider does not crackle */

typedef struct Orders {
    float effects_gain, music_gain;
    Cues cues;
} Orders;

typedef struct Loop {
    Voice voice;
    int32_t frames_left;
} Loop;

struct Mixer {
    pthread_mutex_t lock; /* of the orders */
    Orders orders;

    Clip clips[MAX_SOUNDS];
    Voices effects;
    Loop loops[LOOP_END];
    Music music;
    float effects_gain, music_gain;
    Limiter limiter;
};

Mixer *mixer_create(void)
{
    Mixer *mixer = NEW(Mixer);
    pthread_mutex_init(&mixer->lock, NULL);
    return mixer;
}

void mixer_destroy(Mixer *mixer)
{
    for (int sound = 0; sound < MAX_SOUNDS; sound++)
        clip_destroy(&mixer->clips[sound]);
    pthread_mutex_destroy(&mixer->lock);
    free(mixer);
}

/* Squared, which is nearer to how loudness is heard. */
static float gain_of(int percent)
{
    float share = (float)clamp_int(percent, 0, 100) / 100;
    return share * share;
}

void mixer_set_volumes(Mixer *mixer, int effects_percent, int music_percent)
{
    pthread_mutex_lock(&mixer->lock);
    mixer->orders.effects_gain = gain_of(effects_percent);
    mixer->orders.music_gain = gain_of(music_percent);
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_play(Mixer *mixer, const Cues *cues)
{
    pthread_mutex_lock(&mixer->lock);
    mixer->orders.cues.wants_hush |= cues->wants_hush;
    for (Sound sound = 0; sound < MAX_SOUNDS; sound++)
        if (cues_have(cues, sound))
            cues_add(&mixer->orders.cues, sound, cues->sounds[sound]);
    pthread_mutex_unlock(&mixer->lock);
}

static Orders take_orders(Mixer *mixer)
{
    pthread_mutex_lock(&mixer->lock);
    Orders orders = mixer->orders;
    mixer->orders = (Orders){orders.effects_gain, orders.music_gain};
    pthread_mutex_unlock(&mixer->lock);
    return orders;
}

void mixer_prepare(Mixer *mixer)
{
    for (Sound sound = 0; sound < MAX_SOUNDS; sound++)
        if (sound_recipe(sound))
            mixer->clips[sound] = synth_render(sound_recipe(sound));
    take_orders(mixer);
}

static void hold_loop(Loop *loop, const Clip *clip, Cue cue)
{
    loop->voice.clip = clip;
    loop->voice.pitch = pitch_of(cue.semitones);
    loop->voice.wanted_gain = cue.gain;
    loop->frames_left = LOOP_HOLD_FRAMES;
}

static void carry_out(Mixer *mixer, const Orders *orders)
{
    if (orders->cues.wants_hush)
        voices_fade_out(&mixer->effects);
    for (Sound sound = 0; sound < MAX_SOUNDS && orders->effects_gain > 0; sound++) {
        const Clip *clip = &mixer->clips[sound];
        Cue cue = orders->cues.sounds[sound];
        if (!clip->count || !cues_have(&orders->cues, sound))
            continue;
        if (sound < LOOP_END)
            hold_loop(&mixer->loops[sound], clip, cue);
        else
            voices_squeeze_in(&mixer->effects, clip, pitch_of(cue.semitones), cue.gain);
    }
}

static Block play_effects(Mixer *mixer)
{
    Block block = {0};
    voices_mix(&mixer->effects, &block);
    for (Loop *loop = mixer->loops; loop < mixer->loops + LOOP_END; loop++) {
        loop->frames_left = max_int(loop->frames_left - BLOCK_FRAMES, 0);
        if (loop->frames_left == 0)
            loop->voice.wanted_gain = (Stereo){0};
        voice_mix(&loop->voice, &block);
    }
    return block;
}

static void add_at_volume(Block *sum, Block part, float *gain, float wanted_gain)
{
    float from = *gain;
    *gain = fminf(fmaxf(wanted_gain, from - VOLUME_STEP), from + VOLUME_STEP);
    float change = (*gain - from) / BLOCK_FRAMES;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        Stereo frame = stereo_scaled(part.frames[i], from + change * (float)i);
        sum->frames[i].left += frame.left;
        sum->frames[i].right += frame.right;
    }
}

void mixer_render(Mixer *mixer, int16_t *out, int frames)
{
    Orders orders = take_orders(mixer);
    carry_out(mixer, &orders);
    for (int done = 0; done + BLOCK_FRAMES <= frames; done += BLOCK_FRAMES) {
        Block sum = {0};
        add_at_volume(&sum, play_effects(mixer), &mixer->effects_gain, orders.effects_gain);
        if (mixer->music_gain > 0 || orders.music_gain > 0)
            add_at_volume(&sum, music_play(&mixer->music, mixer->clips), &mixer->music_gain, orders.music_gain);
        limiter_pass(&mixer->limiter, &sum, out + (ptrdiff_t)2 * done);
    }
}
