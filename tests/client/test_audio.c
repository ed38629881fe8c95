/* The sounds, their levels, and what sets them off. The levels that it prints are those of docs/sound.md. */
#include "audio/audio.h"
#include "audio/limiter.h"
#include "audio/listener.h"
#include "audio/mixer.h"
#include "audio/score.h"
#include "audio/speaker.h"
#include "base/memory.h"
#include "support/arena.h"
#include "support/scratch.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BUFFER_FRAMES = 8 * BLOCK_FRAMES,
    BUFFERS_PER_SECOND = SAMPLE_RATE / BUFFER_FRAMES,
};

/* In decibels of full scale. */
typedef struct Level {
    double peak, left, right;
} Level;

static double decibels(double amplitude)
{
    return 20 * log10(fmax(amplitude, 0.01) / INT16_MAX);
}

/* The cues, if there are any, are given again for each buffer. */
static Level measure(Mixer *mixer, int buffers, const Cues *cues)
{
    int peak = 0;
    double energy[2] = {0};
    for (int buffer = 0; buffer < buffers; buffer++) {
        int16_t samples[2 * BUFFER_FRAMES];
        if (cues)
            mixer_play(mixer, cues);
        mixer_render(mixer, samples, BUFFER_FRAMES);
        for (int i = 0; i < COUNT_OF(samples); i++) {
            peak = max_int(peak, abs(samples[i]));
            energy[i % 2] += samples[i] * samples[i];
        }
    }
    double frames = (double)buffers * BUFFER_FRAMES;
    return (Level){decibels(peak), decibels(sqrt(energy[0] / frames)), decibels(sqrt(energy[1] / frames))};
}

static Mixer *mixer_at(int effects_percent, int music_percent)
{
    Mixer *mixer = mixer_create();
    mixer_set_volumes(mixer, effects_percent, music_percent);
    mixer_prepare(mixer);
    return mixer;
}

TEST(every_sound_is_heard_and_none_clips_or_clicks)
{
    size_t bytes = 0;
    for (Sound sound = NO_SOUND + 1; (int)sound < SOUND_FIRST_WEAPON + WEAPON_SOUND_COUNT; sound++) {
        const Recipe *recipe = sound_recipe(sound);
        assert_non_null(recipe);
        Clip clip = synth_render(recipe);
        int peak = 0;
        for (int i = 0; i < clip.count; i++)
            peak = max_int(peak, abs(clip.samples[i]));
        printf("%-16s %5d ms, loudness %d dB, peak %5.1f dB\n", recipe->name, clip.count * 1000 / SAMPLE_RATE,
               recipe->loudness_db, decibels(peak));
        assert_between(decibels(peak), -36, -1);
        assert_int_equal(clip.is_loop, sound < LOOP_END);
        if (!clip.is_loop)
            assert_between(abs(clip.samples[0]) + abs(clip.samples[clip.count - 1]), 0, 30);
        bytes += (size_t)clip.count * sizeof *clip.samples;
        clip_destroy(&clip);
    }
    printf("all samples: %zu bytes\n", bytes);
    assert_between(bytes, 1, 3e6);
}

TEST(every_weapon_has_a_sound_of_its_own)
{
    assert_int_equal(WEAPON_SOUND_COUNT, WEAPON_COUNT);
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        if (sound_of_weapon(&WEAPONS[weapon]) == NO_SOUND)
            fail_msg("%s has no sound", WEAPONS[weapon].key);
}

TEST(everything_at_once_does_not_clip)
{
    Mixer *mixer = mixer_at(100, 100);
    Cues cues = {0};
    for (Sound sound = 0; sound < MAX_SOUNDS; sound++)
        cues_add(&cues, sound, (Cue){{1.4F, 1.4F}});
    Level level = measure(mixer, 5 * BUFFERS_PER_SECOND, &cues);
    printf("everything at once: peak %.1f dB, RMS %.1f dB\n", level.peak, level.left);
    assert_between(level.peak, -2, -1.5);
    mixer_destroy(mixer);
}

TEST(the_music_is_quiet_from_start_to_end)
{
    Mixer *mixer = mixer_at(0, 100);
    int seconds = score_step_count() / 2 * 60 / BEATS_PER_MINUTE;
    Level level = measure(mixer, (seconds + 2) * BUFFERS_PER_SECOND, NULL);
    printf("music, %d s: peak %.1f dB, RMS %.1f dB\n", seconds, level.peak, level.left);
    assert_between(level.peak, -24, -9);
    assert_between(level.left, -36, -24);
    mixer_destroy(mixer);
}

TEST(a_loop_stops_with_its_cues_and_a_volume_of_nothing_is_silence)
{
    Mixer *mixer = mixer_at(100, 0);
    Cues cues = {0};
    cues_add(&cues, SOUND_JET, (Cue){{1, 0}});
    Level level = measure(mixer, BUFFERS_PER_SECOND, &cues);
    assert_true(level.left > -30 && level.right < -100);
    measure(mixer, BUFFERS_PER_SECOND / 2, NULL);
    assert_true(measure(mixer, 1, NULL).peak < -100);

    mixer_set_volumes(mixer, 0, 0);
    cues_add(&cues, SOUND_BOOM, (Cue){{1, 1}});
    assert_true(measure(mixer, BUFFERS_PER_SECOND, &cues).peak < -100);
    mixer_destroy(mixer);
}

/* A match, and someone who hears x from 0 to 1,000 of it on the screen. */
typedef struct Stage {
    Arena *arena;
    FullView full;
    Scene scene;
    Listener listener;
    Cues heard; /* the loudest of each so far */
} Stage;

static void stage_run(Stage *stage, Buttons buttons, int ticks)
{
    static TimedEvent events[MAX_EVENTS];
    Arena *arena = stage->arena;
    Scene *scene = &stage->scene;
    Canvas canvas = {.width = 1000, .height = 1000};
    Viewer viewer = {.teams = team_set(0), .unit = NONE};
    Frame frame = {&canvas, scene, .viewer = &viewer, .camera = &(Camera){.scale = 1}, .elapsed = 0.02F};
    for (arena->inputs.teams[0].buttons = buttons; ticks > 0; ticks--) {
        arena_run(arena, 1);
        view_capture(&stage->full, &arena->match);
        scene->view = stage->full.view;
        scene->rules = arena->match.rules;
        FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_COUNT)
            scene->spots[slot] = spot_of(mover_centre(&scene->view.records[slot].mover));
        scene->events = events;
        scene->event_count = arena->events.count;
        for (int i = 0; i < scene->event_count; i++)
            events[i].event = arena->events.items[i];
        Cues cues = listener_follow(&stage->listener, &frame);
        for (Sound sound = 0; sound < MAX_SOUNDS; sound++)
            cues_add(&stage->heard, sound, cues.sounds[sound]);
    }
}

static Stage *stage_create(void)
{
    Stage *stage = NEW(Stage);
    stage->arena = arena_create(preset("turns"), 2);
    return stage;
}

static void stage_destroy(Stage *stage)
{
    arena_destroy(stage->arena);
    free(stage);
}

TEST(a_turn_is_heard_as_it_happens)
{
    Stage *stage = stage_create();
    const Cues *heard = &stage->heard;
    stage_run(stage, 0, 100);
    assert_true(!cues_have(heard, SOUND_STEP) && !cues_have(heard, SOUND_JUMP) && !cues_have(heard, SOUND_TIMER));
    stage_run(stage, BUTTON_RIGHT, 20);
    assert_true(cues_have(heard, SOUND_STEP));
    stage_run(stage, BUTTON_JUMP, 1);
    stage_run(stage, 0, 80);
    assert_true(cues_have(heard, SOUND_JUMP) && cues_have(heard, SOUND_LAND));
    stage_run(stage, 0, 38 * TICKS_PER_SECOND);
    assert_true(cues_have(heard, SOUND_TIMER));
    stage_run(stage, BUTTON_FIRE, 5);
    assert_true(cues_have(heard, SOUND_CHARGE) && !cues_have(heard, SOUND_BOOM));
    stage_run(stage, 0, 100);
    assert_true(cues_have(heard, sound_of_weapon(&WEAPONS[0])) && cues_have(heard, SOUND_BOOM));
    assert_true(cues_have(heard, SOUND_OUCH) || cues_have(heard, SOUND_WAIL));
    stage_destroy(stage);
}

static Stereo steps_at(int x)
{
    Stage *stage = stage_create();
    arena_place(arena_unit(stage->arena, 0), x, ARENA_FLOOR - UNIT_HEIGHT);
    stage_run(stage, BUTTON_RIGHT, 20);
    Stereo gain = stage->heard.sounds[SOUND_STEP].gain;
    stage_destroy(stage);
    return gain;
}

TEST(a_sound_comes_from_its_side_and_is_fainter_off_the_screen)
{
    Stereo left = steps_at(50);
    Stereo middle = steps_at(480);
    Stereo right = steps_at(950);
    assert_true(left.left > 2 * left.right && right.right > 2 * right.left);
    assert_between(middle.left / middle.right, 0.9, 1.1);
    assert_between(steps_at(1800).right / right.right, 0.2, 0.5);
}

static bool has_a_sound(const char *path)
{
    FILE *file = fopen(path, "rb");
    int16_t sample = 0;
    while (file && fread(&sample, sizeof sample, 1, file) == 1 && abs(sample) < 500) {
    }
    if (file)
        fclose(file);
    return abs(sample) >= 500;
}

TEST(sound_reaches_the_device)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("sound.raw"), 1);
    Millis began = clock_now_ms();
    Audio *audio = audio_open();
    Millis opened = clock_now_ms();
    audio_set_volumes(audio, 100, 0);
    while (!has_a_sound(scratch_path("sound.raw"))) {
        assert_between(clock_now_ms() - began, 0, 30000);
        audio_play_ui(audio, UI_CONFIRM);
        clock_sleep_ms(10);
    }
    printf("opened in %d ms, heard after %d ms\n", (int)(opened - began), (int)(clock_now_ms() - began));
    audio_close(audio);
}

static void await_playing(const Speaker *speaker, bool is_playing)
{
    for (Millis deadline = clock_now_ms() + 10000; speaker->is_playing != is_playing; clock_sleep_ms(1))
        assert_true(clock_now_ms() < deadline);
}

/* To SDL's disk driver, a write that fails is a lost device, and a path that it cannot open is a missing one. */
TEST(sound_comes_back_with_a_device_that_was_lost)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("device"), 1);
    assert_int_equal(symlink("/dev/full", scratch_path("device")), 0);
    Mixer *mixer = mixer_create();
    mixer_set_volumes(mixer, 100, 100);
    static Speaker speaker; /* its thread outlives a failure */
    speaker_open(&speaker, mixer);
    await_playing(&speaker, true);

    assert_int_equal(symlink("missing/device", scratch_path("unplugged")), 0);
    assert_int_equal(rename(scratch_path("unplugged"), scratch_path("device")), 0);
    await_playing(&speaker, false);
    clock_sleep_ms(1500);
    assert_false(speaker.is_playing);

    assert_int_equal(unlink(scratch_path("device")), 0);
    await_playing(&speaker, true);
    for (Millis deadline = clock_now_ms() + 30000; !has_a_sound(scratch_path("device")); clock_sleep_ms(10))
        assert_true(clock_now_ms() < deadline);
    speaker_close(&speaker);
    mixer_destroy(mixer);
    assert_int_equal(SDL_WasInit(0), 0);
}

TEST(with_no_device_it_is_silent_and_leaves_nothing_running)
{
    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    Audio *audio = audio_open();
    audio_set_volumes(audio, 100, 100);
    audio_play_ui(audio, UI_BACK);
    audio_follow(audio, &(Frame){0});
    audio_close(audio);
    assert_int_equal(SDL_WasInit(0), 0);
}

/* Each game has a client of its own, so the serial numbers of their scenes can be the same. */
TEST(the_first_turn_of_a_second_game_is_announced)
{
    Stage *first = stage_create();
    stage_run(first, 0, 200);
    Stage *second = stage_create();
    second->listener = first->listener;
    stage_run(second, 0, 1);
    assert_true(cues_have(&second->heard, SOUND_YOUR_TURN));
    stage_destroy(first);
    stage_destroy(second);
}

RUN_TESTS(CASE(every_sound_is_heard_and_none_clips_or_clicks), CASE(every_weapon_has_a_sound_of_its_own),
          CASE(everything_at_once_does_not_clip), CASE(the_music_is_quiet_from_start_to_end),
          CASE(a_loop_stops_with_its_cues_and_a_volume_of_nothing_is_silence), CASE(a_turn_is_heard_as_it_happens),
          CASE(a_sound_comes_from_its_side_and_is_fainter_off_the_screen), CASE(sound_reaches_the_device),
          CASE(sound_comes_back_with_a_device_that_was_lost),
          CASE(with_no_device_it_is_silent_and_leaves_nothing_running),
          CASE(the_first_turn_of_a_second_game_is_announced))
