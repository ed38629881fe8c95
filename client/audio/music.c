#include "audio/music.h"

#include "audio/score.h"

enum {
    BEAT_FRAMES = SAMPLE_RATE * 60 / BEATS_PER_MINUTE,
    LONG_STEP_FRAMES = BEAT_FRAMES * 3 / 5,
};

static const float ECHO_SHARE = 0.22F;

static void take_step(Music *music, const Clip *clips)
{
    Strokes strokes = score_at(music->step);
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++)
        voices_add(&music->voices, &clips[stroke->instrument], pitch_of(stroke->semitones),
                   stereo_scaled(stereo_panned(stroke->pan), stroke->strength));
    music->frames_to_step += music->step % 2 ? BEAT_FRAMES - LONG_STEP_FRAMES : LONG_STEP_FRAMES;
    music->step = (music->step + 1) % score_step_count();
}

/* From the other side each time. */
static void add_echo(Music *music, Block *block)
{
    Block *echo = &music->echoes[music->echo_block];
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        block->frames[i].left += echo->frames[i].right * ECHO_SHARE;
        block->frames[i].right += echo->frames[i].left * ECHO_SHARE;
    }
    *echo = *block;
    music->echo_block = (music->echo_block + 1) % MUSIC_ECHO_BLOCKS;
}

Block music_play(Music *music, const Clip *clips)
{
    if (music->frames_to_step <= 0)
        take_step(music, clips);
    music->frames_to_step -= BLOCK_FRAMES;
    Block block = {0};
    voices_mix(&music->voices, &block);
    add_echo(music, &block);
    return block;
}
