#include "audio/voices.h"

enum {
    PLACE_BITS = 16,
    MAX_HEARD = MAX_VOICES - 6, /* the rest are for those that are fading out */
    MAX_OF_ONE_CLIP = 4,
    JUST_BEGUN_SAMPLES = SAMPLE_RATE / 25,
};

static const float EASING = 0.15F; /* for each block */
static const float SILENCE = 0.002F;

static float sample_at(const Clip *clip, int index)
{
    if (index >= 0 && index < clip->count)
        return clip->samples[index];
    int round_again = (index + clip->count) % clip->count;
    return clip->is_loop ? (float)clip->samples[round_again] : 0;
}

/* On a cubic through the four nearest samples. A straight line would add a buzz to high notes. */
static float sample_between(const Clip *clip, int64_t place)
{
    int index = (int)(place >> PLACE_BITS);
    float share = (float)(place & ((1 << PLACE_BITS) - 1)) / (1 << PLACE_BITS);
    float before = sample_at(clip, index - 1);
    float from = sample_at(clip, index);
    float to = sample_at(clip, index + 1);
    float after = sample_at(clip, index + 2);
    float cubic = 3 * (from - to) + after - before;
    float square = 2 * before - 5 * from + 4 * to - after;
    return from + share * (to - before + share * (square + share * cubic)) / 2;
}

void voice_mix(Voice *voice, Block *block)
{
    if (!voice->clip)
        return;
    Voice now = *voice;
    Stereo change = stereo_scaled(
        (Stereo){now.wanted_gain.left - now.gain.left, now.wanted_gain.right - now.gain.right}, EASING / BLOCK_FRAMES);
    int64_t step = lrintf(now.pitch * (1 << PLACE_BITS));
    for (Stereo *frame = block->frames; frame < block->frames + BLOCK_FRAMES; frame++) {
        float sample = sample_between(now.clip, now.place) * (1.0F / INT16_MAX);
        frame->left += sample * now.gain.left;
        frame->right += sample * now.gain.right;
        now.gain = (Stereo){now.gain.left + change.left, now.gain.right + change.right};
        now.place += step;
    }
    int64_t end = (int64_t)now.clip->count << PLACE_BITS;
    if (now.clip->is_loop)
        now.place %= end;
    bool is_over = now.place >= end || stereo_size(now.gain) + stereo_size(now.wanted_gain) < SILENCE;
    *voice = is_over ? (Voice){0} : now;
}

void voices_add(Voices *voices, const Clip *clip, float pitch, Stereo gain)
{
    for (Voice *voice = voices->items; voice < voices->items + MAX_VOICES; voice++) {
        if (!voice->clip) {
            *voice = (Voice){clip, pitch, gain, gain};
            return;
        }
    }
}

static bool is_heard(const Voice *voice)
{
    return voice->clip && stereo_size(voice->wanted_gain) > 0;
}

static float left_to_say(const Voice *voice)
{
    return stereo_size(voice->wanted_gain) * (float)(voice->clip->count - (voice->place >> PLACE_BITS));
}

/* Among the voices of the clip, or among all if that is NULL. */
static void make_room(Voices *voices, const Clip *clip, int most)
{
    Voice *faintest = NULL;
    int count = 0;
    for (Voice *voice = voices->items; voice < voices->items + MAX_VOICES; voice++) {
        if (!is_heard(voice) || (clip && voice->clip != clip))
            continue;
        count++;
        faintest = !faintest || left_to_say(voice) < left_to_say(faintest) ? voice : faintest;
    }
    if (faintest && count >= most)
        faintest->wanted_gain = (Stereo){0};
}

static bool covers(const Voice *voice, const Clip *clip, Stereo gain)
{
    return voice->clip == clip && voice->place >> PLACE_BITS < JUST_BEGUN_SAMPLES &&
           gain.left <= 1.5F * voice->wanted_gain.left && gain.right <= 1.5F * voice->wanted_gain.right;
}

void voices_squeeze_in(Voices *voices, const Clip *clip, float pitch, Stereo gain)
{
    for (const Voice *voice = voices->items; voice < voices->items + MAX_VOICES; voice++)
        if (covers(voice, clip, gain))
            return;
    make_room(voices, clip, MAX_OF_ONE_CLIP);
    make_room(voices, NULL, MAX_HEARD);
    voices_add(voices, clip, pitch, gain);
}

void voices_fade_out(Voices *voices)
{
    for (int i = 0; i < MAX_VOICES; i++)
        voices->items[i].wanted_gain = (Stereo){0};
}

void voices_mix(Voices *voices, Block *block)
{
    for (int i = 0; i < MAX_VOICES; i++)
        voice_mix(&voices->items[i], block);
}
