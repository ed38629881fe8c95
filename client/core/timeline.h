/* Turns what arrives into a scene at any moment: it interpolates between snapshots, and holds each event back until its
 * tick, so that a crater opens when the rocket is seen to land. */
#pragma once

#include "base/buffer.h"
#include "core/scene.h"

enum {
    TRACK_SAMPLES = 24,
    /* Past these, the oldest events change the land at once, and are not shown. */
    MAX_WAITING_EVENTS = 1 << 15,
    MAX_SCENE_EVENTS = MAX_EVENTS,
};

typedef struct Sample {
    double tick;
    bool is_present;
    Record record;
} Sample;

/* One slot's samples, oldest first from `first`. */
typedef struct Track {
    int32_t first, count;
    Sample samples[TRACK_SAMPLES];
} Track;

typedef struct Timeline {
    Scene scene;
    Buffer waiting, due;   /* of TimedEvents */
    int32_t complete_tick; /* of the last snapshot that left nothing out */
    SlotSet tracked;
    Track tracks[SLOT_COUNT];
} Timeline;

/* Takes the map over. What was waiting is dropped, since the map already shows it. */
void timeline_set_map(Timeline *timeline, const Rules *rules, Map map);

/* Forgets everything that moves, and sets the clock. */
void timeline_restart(Timeline *timeline, int tick);

void timeline_destroy(Timeline *timeline);

/* Until it has one, it ignores views and events. */
static inline bool timeline_has_map(const Timeline *timeline)
{
    return timeline->scene.map.terrain;
}

void timeline_add_view(Timeline *timeline, const View *view, const SlotSet *updated, bool is_complete);
void timeline_add_event(Timeline *timeline, const TimedEvent *event);

/* Brings the scene to the tick, which must not be before the last. */
void timeline_advance(Timeline *timeline, double tick);
