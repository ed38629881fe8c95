/* What replays and saved matches cost. Each subject is a map. */
#include "base/memory.h"
#include "core/playback.h"
#include "lab/bench.h"
#include "lab/brawl.h"
#include "proto/message.h"
#include "proto/snapshot.h"
#include "stored/recorder.h"
#include "stored/saved_match.h"

#include <stdlib.h>

enum {
    PLAYERS = 8,
    SEEKS = 20,
    MINUTE_TICKS = 60 * TICKS_PER_SECOND,
};

typedef struct Moment {
    int tick;
    uint64_t land_hash;
} Moment;

/* Notes a moment in each twentieth of the match, the last at its end. */
static Buffer record(Brawl *brawl, int ticks, Moment moments[SEEKS])
{
    FullView *view = NEW(FullView);
    Shelf nowhere = {0};
    Recorder *recorder = recorder_begin(&nowhere, "", &brawl->match.rules, &brawl->map.layout, true);
    recorder_take_land(recorder, 0, brawl->map.terrain);
    for (int tick = 1; tick <= ticks; tick++) {
        brawl_step(brawl);
        for (int i = 0; i < brawl->events.count; i++)
            recorder_take_event(recorder, tick, &brawl->events.items[i]);
        if (tick % SNAPSHOT_TICKS == 0) {
            view_capture(view, &brawl->match);
            recorder_take_view(recorder, &view->view, &view->changed, true);
        }
        if (tick % LAND_HASH_TICKS == 0)
            recorder_mark(recorder, tick, brawl->map.terrain);
        if ((tick + 1) % (ticks / SEEKS) == 0)
            moments[tick / (ticks / SEEKS)] = (Moment){tick, terrain_hash(brawl->map.terrain)};
    }
    Buffer bytes = {0};
    buffer_append(&bytes, recorder_copy(recorder).data, recorder_copy(recorder).size);
    recorder_end(recorder, NULL);
    free(view);
    return bytes;
}

static double worst_seek_ms(const char *map, uint64_t seed, int minutes)
{
    Moment moments[SEEKS] = {0};
    Brawl *brawl = brawl_create("realtime", map, PLAYERS, seed);
    Buffer bytes = record(brawl, minutes * MINUTE_TICKS, moments);
    brawl_destroy(brawl);
    Replay replay;
    Playback *playback = replay_open(&replay, &bytes, &(Error){0}) ? playback_create(&replay, &(Error){0}) : NULL;
    double worst = 0;
    for (int i = SEEKS - 1; i >= 0 && playback; i--) {
        int64_t start = clock_now_ns();
        playback_seek(playback, moments[i].tick);
        worst = fmax(worst, microseconds_since(start) / 1e3);
        if (terrain_hash(playback_scene(playback)->map.terrain) != moments[i].land_hash)
            abort(); /* it timed a seek that went wrong */
    }
    if (!playback)
        abort();
    playback_destroy(playback);
    return worst;
}

static double seek_in_minutes(const char *map, uint64_t seed)
{
    return worst_seek_ms(map, seed, 6);
}

static double seek_in_an_hour(const char *map, uint64_t seed)
{
    return worst_seek_ms(map, seed, 60);
}

static double time_checkpoint(const char *map, uint64_t seed)
{
    Brawl *brawl = brawl_create("realtime", map, PLAYERS, seed);
    for (int tick = 0; tick < MINUTE_TICKS; tick++)
        brawl_step(brawl);
    Buffer bytes = {0};
    int64_t start = clock_now_ns();
    saved_match_add_checkpoint(&bytes, &brawl->match, &brawl->map);
    double taken = microseconds_since(start) / 1e3;
    buffer_destroy(&bytes);
    brawl_destroy(brawl);
    return taken;
}

const Case STORED_CASES[] = {
    {"worst seek in 6 minutes of 8 players", "ms", seek_in_minutes, "island"},
    {"worst seek in an hour of 8 players", "ms", seek_in_an_hour, "island"},
    {"worst seek in an hour of 8 players, 16 times the map", "ms", seek_in_an_hour, "island:8192x4096"},
    {"checkpoint", "ms", time_checkpoint, "island"},
    {"checkpoint, 16 times the map", "ms", time_checkpoint, "island:8192x4096"},
    {0},
};
