/* Turns a replay into a scene at any moment, as a Mirror does a live match. */
#pragma once

#include "core/timeline.h"
#include "stored/reel.h"

/* Something worth finding again: the start of a turn, or a death. */
typedef struct Landmark {
    int32_t tick;
    EventKind kind;
    int32_t team; /* whose turn it is, or who dealt the blow; may be NONE */
} Landmark;

typedef struct Playback {
    Replay replay;
    Buffer landmarks;
    Roster roster;
    TeamSet teams;   /* whose view it is */
    int next_record; /* the first that has not been looked at for a new cast */
    Reel reel;
    ViewReel views;
    Timeline timeline;
} Playback;

/* Takes the replay over, even if it fails. It stands at the start. */
Playback *playback_create(Replay *replay, Error *error);
void playback_destroy(Playback *playback);

/* Both stay within the replay. Only the second tells the scene of the events on the way. */
void playback_seek(Playback *playback, int tick);
void playback_advance(Playback *playback, double ticks);

static inline Scene *playback_scene(Playback *playback)
{
    return &playback->timeline.scene;
}

static inline bool playback_is_at_end(const Playback *playback)
{
    return playback->timeline.scene.tick >= playback->replay.last_tick;
}

static inline int playback_landmark_count(const Playback *playback)
{
    return (int)(playback->landmarks.size / sizeof(Landmark));
}

static inline const Landmark *playback_landmark(const Playback *playback, int index)
{
    return (const Landmark *)playback->landmarks.data + index;
}
