/* Replays: opening, seeking, both reels, and playing back. */
#include "core/playback.h"
#include "harness/loose_records.h"
#include "harness/sample.h"
#include "harness/target.h"
#include "proto/land_bytes.h"
#include "stored/reel.h"

static const char JSON_KINDS[] = {REPLAY_HEAD, REPLAY_CAST, REPLAY_END, '\0'};

void target_make_seeds(Sow *sow)
{
    const char *name = NULL;
    for (int i = 0; sample_preset(i, &name); i++) {
        Sandbox *sandbox = sample_match(name);
        sandbox_run(sandbox, 4000);
        sandbox_match(sandbox)->phase = PHASE_OVER;
        sandbox_stop(sandbox);
        Buffer file = bytes_of_file(only_file_in(sandbox->config.replays_folder, REPLAY_ENDING));
        Buffer loose = records_loosen(buffer_bytes(&file), JSON_KINDS);
        sow_buffer(sow, &loose);
        sow_buffer(sow, &file);
        sandbox_destroy(sandbox);
    }
}

static void reel_through_land(const Replay *replay, int from_tick)
{
    Reel reel;
    Terrain *land = reel_seek_land(&reel, replay, from_tick, &(Error){0});
    for (Happening next; land && reel_next(&reel, replay->last_tick, &next);) {
        if (!next.record) {
            assert_in_range(next.event.kind, 0, EVENT_KIND_COUNT - 1);
            if (next.event.kind == EVENT_STAMP)
                stamp_apply(land, &next.event.stamp);
        } else if (next.record->kind == REPLAY_HASH) {
            happening_hash(&next);
        } else {
            terrain_destroy(land);
            land = land_unpack(next.record->body, &(Error){0});
        }
    }
    terrain_destroy(land);
}

/* Whatever table the file brings, what is drawn must be within this version's own ranges. */
static void assert_in_its_ranges(const Field *fields, const Record *record)
{
    for (const Field *field = fields; field->name; field++)
        assert_between(field_get(field, record), (double)field->low, (double)field->high);
}

static void reel_through_views(const Replay *replay, int from_tick)
{
    static ViewReel views;
    view_reel_seek(&views, replay, from_tick);
    while (view_reel_next(&views, replay->last_tick))
        FOR_EACH_SLOT (slot, &views.updated)
            if (slots_have(&views.view.present, slot))
                assert_in_its_ranges(slot_fields(slot), &views.view.records[slot]);
}

static bool play_back(Replay *replay, int middle)
{
    Playback *playback = playback_create(replay, &(Error){0});
    if (!playback)
        return false;
    playback_seek(playback, middle);
    for (int frame = 0; frame < 20; frame++)
        playback_advance(playback, frame * 0.7);
    playback_seek(playback, 0);
    playback_advance(playback, MAX_TICK);
    playback_destroy(playback);
    return true;
}

bool target_take(Bytes input)
{
    Buffer file = records_tighten(input, JSON_KINDS);
    Replay replay;
    if (!replay_open(&replay, &file, &(Error){0}))
        return false;
    int middle = replay.first_tick + (replay.last_tick - replay.first_tick) / 2;
    ReplayCast cast;
    replay_read_cast(&replay, replay_find(&replay, REPLAY_CAST, REPLAY_CAST, middle), &cast);
    reel_through_land(&replay, middle);
    reel_through_views(&replay, middle);
    bool is_whole = replay.is_complete && !replay.is_damaged;
    return play_back(&replay, middle) && is_whole;
}
