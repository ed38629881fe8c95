#include "core/playback.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/stamp_gauge.h"
#include "proto/land_bytes.h"
#include "proto/snapshot.h"

#include <stdlib.h>

#define MAX_PIXELS_BETWEEN_LANDS (INT64_C(1) << 34)

enum {
    LOOK_AHEAD_TICKS = 2 * SNAPSHOT_TICKS, /* so that there is a next view to move toward */
    MAX_LANDMARKS = 1 << 16,
};

/* Playing applies every stamp, and a seek all those since a copy of the land. */
typedef struct StampLoad {
    StampGauge gauge;
    int64_t pixels_since_land;
} StampLoad;

/* Returns false if the stamp is too much. */
static bool load_add(StampLoad *load, const Stamp *stamp, int tick)
{
    const Rect any_land = {0, 0, MAX_TERRAIN_SIDE, MAX_TERRAIN_SIDE};
    load->pixels_since_land += stamp_pixels(stamp, any_land);
    return load->pixels_since_land <= MAX_PIXELS_BETWEEN_LANDS &&
           stamp_gauge_add(&load->gauge, stamp, any_land, max_int64((Millis)tick * TICK_MS, load->gauge.drained_ms));
}

static bool is_landmark(const Event *event)
{
    return event->kind == EVENT_DIED || (event->kind == EVENT_TURN && !event->amount);
}

/* Finds the landmarks, and refuses a replay that stamps too much. */
static bool survey_events(Playback *playback, Error *error)
{
    StampLoad load = {0};
    Reel reel = {&playback->replay, NONE};
    for (Happening happening; reel_next(&reel, INT32_MAX, &happening);) {
        const Event *event = &happening.event;
        if (happening.record) {
            if (happening.record->kind != REPLAY_HASH)
                load.pixels_since_land = 0;
        } else if (event->kind == EVENT_STAMP && !load_add(&load, &event->stamp, happening.tick)) {
            return error_set(error, "by tick %d the replay changes more land than any match does", happening.tick);
        } else if (is_landmark(event) && playback_landmark_count(playback) < MAX_LANDMARKS) {
            buffer_append(&playback->landmarks, &(Landmark){happening.tick, event->kind, event->team},
                          sizeof(Landmark));
        }
    }
    return true;
}

static void take_cast(Playback *playback, int record)
{
    ReplayCast cast;
    replay_read_cast(&playback->replay, record, &cast);
    playback->teams = cast.teams;
    playback->roster.room.seat_count = cast.count;
    for (int seat = 0; seat < MAX_TEAMS; seat++)
        playback->roster.seats[seat] = (SeatInfo){NONE, .alliance = seat, .look = cast.looks[seat]};
    playback->next_record = record + 1;
}

static void follow_cast(Playback *playback, int tick)
{
    const Replay *replay = &playback->replay;
    int cast = NONE;
    for (; playback->next_record < replay_record_count(replay); playback->next_record++) {
        const FileRecord *record = replay_record(replay, playback->next_record);
        if (record->kind == REPLAY_CAST && record->first_tick > tick)
            break;
        cast = record->kind == REPLAY_CAST ? playback->next_record : cast;
    }
    if (cast != NONE)
        take_cast(playback, cast);
}

/* Land that cannot be read leaves the scene with what it had. */
static void show_land(Playback *playback, Terrain *terrain)
{
    const ReplayHead *head = &playback->replay.head;
    if (terrain)
        timeline_set_map(&playback->timeline, &head->rules, (Map){terrain, head->layout});
}

static void seek(Playback *playback, int tick, Error *error)
{
    const Replay *replay = &playback->replay;
    tick = clamp_int(tick, replay->first_tick, replay->last_tick);
    show_land(playback, reel_seek_land(&playback->reel, replay, tick, error));
    if (!playback_scene(playback)->map.terrain)
        return;
    view_reel_seek(&playback->views, replay, tick);
    take_cast(playback, replay_find(replay, REPLAY_CAST, REPLAY_CAST, tick));
    timeline_restart(&playback->timeline, tick);
    timeline_add_view(&playback->timeline, &playback->views.view, &playback->views.view.present, true);
    playback_advance(playback, 0);
}

void playback_seek(Playback *playback, int tick)
{
    seek(playback, tick, &(Error){0});
}

Playback *playback_create(Replay *replay, Error *error)
{
    Playback *playback = NEW(Playback);
    playback->replay = *replay;
    *replay = (Replay){0};
    Roster *roster = &playback->roster;
    roster->room = (RoomInfo){.phase = ROOM_PLAYING, .owner = NONE};
    roster->setup.rules = playback->replay.head.rules;
    TEXT_COPY(roster->setup.map, playback->replay.head.map);
    if (survey_events(playback, error))
        seek(playback, 0, error);
    const Scene *scene = playback_scene(playback);
    bool is_usable =
        scene->map.terrain && map_check(&scene->map, error) &&
        (slots_have(&scene->view.present, SLOT_STATUS) || error_set(error, "the replay ends before anything happens"));
    if (!is_usable) {
        playback_destroy(playback);
        return NULL;
    }
    return playback;
}

void playback_destroy(Playback *playback)
{
    if (!playback)
        return;
    timeline_destroy(&playback->timeline);
    buffer_destroy(&playback->landmarks);
    replay_destroy(&playback->replay);
    free(playback);
}

void playback_advance(Playback *playback, double ticks)
{
    Timeline *timeline = &playback->timeline;
    ViewReel *views = &playback->views;
    double tick = fmin(timeline->scene.tick + ticks, playback->replay.last_tick);
    for (Happening happening; reel_next(&playback->reel, (int)tick, &happening);) {
        if (!happening.record)
            timeline_add_event(timeline, &(TimedEvent){happening.tick, happening.event});
        else if (happening.record->kind == REPLAY_LEAP)
            show_land(playback, land_unpack(happening.record->body, &(Error){0}));
    }
    while (view_reel_next(views, (int)tick + LOOK_AHEAD_TICKS))
        timeline_add_view(timeline, &views->view, &views->updated, views->is_complete);
    follow_cast(playback, (int)tick);
    timeline_advance(timeline, tick);
}
