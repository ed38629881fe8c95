/* craterfall-lab replay: checks a replay from end to end, or seeks in it. */
#include "core/playback.h"
#include "files/png_file.h"
#include "lab/lab.h"

#include <stdlib.h>

typedef struct ReplayOptions {
    int32_t seek;
    char png[MAX_PATH_LENGTH];
} ReplayOptions;

static const Command COMMAND = {
    "craterfall-lab replay",
    "Usage: craterfall-lab replay FILE [OPTION]...\n"
    "Plays a replay through, and checks its land against each hash that was recorded. One that was cut short is no\n"
    "error. The figures are for its end, or for the tick that is sought.\n",
    (const Field[]){
        {AT(ReplayOptions, seek), RANGE(0, INT32_MAX), .about = "go to this tick, with no check"},
        {AT(ReplayOptions, png), TEXT, .about = "write the land to this file; opaque is land"},
        {0},
    },
    1,
};

static bool check(Playback *playback, int *hashes, Error *error)
{
    const Replay *replay = &playback->replay;
    Scene *scene = playback_scene(playback);
    Reel reel = {replay, NONE};
    for (Happening happening; reel_next(&reel, INT32_MAX, &happening);) {
        if (!happening.record || happening.record->kind != REPLAY_HASH || happening.tick < scene->tick)
            continue;
        playback_advance(playback, happening.tick - scene->tick);
        if (terrain_hash(scene->map.terrain) != happening_hash(&happening))
            return error_set(error, "its land at tick %d is not what was recorded", happening.tick);
        ++*hashes;
    }
    playback_advance(playback, replay->last_tick);
    if (replay->is_damaged || reel.is_damaged || playback->views.reel.is_damaged)
        return error_set(error, "it is damaged; it plays up to tick %d at most", replay->last_tick);
    return true;
}

static bool examine(Playback *playback, const ReplayOptions *options, double open_ms, Error *error)
{
    const Replay *replay = &playback->replay;
    const Scene *scene = playback_scene(playback);
    int hashes = 0;
    if (options->seek == NONE && !check(playback, &hashes, error))
        return false;
    if (options->seek > replay->last_tick)
        return error_set(error, "it ends at tick %d, before %d", replay->last_tick, options->seek);
    int64_t start_ns = clock_now_ns();
    playback_seek(playback, options->seek == NONE ? replay->last_tick : options->seek);
    double seek_ms = (double)(clock_now_ns() - start_ns) / 1e6;
    if (*options->png && !png_write_land(options->png, scene->map.terrain, error))
        return false;
    lab_print(json_pack("{s:i, s:b, s:i, s:o, s:o, s:o, s:i, s:I}", "ticks", replay->last_tick, "complete",
                        replay->is_complete, "tick", (int)scene->tick, "terrain_hash",
                        json_hash(terrain_hash(scene->map.terrain)), "seek_ms", json_figure(seek_ms), "open_ms",
                        json_figure(open_ms), "hashes_checked", hashes, "bytes", (json_int_t)replay->bytes.size));
    return true;
}

int lab_replay(int argc, char **argv)
{
    ReplayOptions options = {.seek = NONE};
    Operands operands;
    int status = lab_parse(&COMMAND, argc, argv, &options, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error = {"a replay is needed"};
    if (operands.count == 0)
        return command_misused(&COMMAND, &error);
    int64_t start_ns = clock_now_ns();
    Replay replay;
    if (!replay_load(&replay, operands.items[0], &error))
        return command_fail(&COMMAND, &error);
    Playback *playback = playback_create(&replay, &error);
    bool is_good = playback && examine(playback, &options, (double)(clock_now_ns() - start_ns) / 1e6, &error);
    playback_destroy(playback);
    if (!is_good)
        error_locate(&error, "%s", operands.items[0]);
    return is_good ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}
