/* The client's copy of a match: it takes the server's keyframes, events and snapshots, and keeps a scene to draw. */
#pragma once

#include "core/predictor.h"
#include "core/stamp_gauge.h"
#include "core/tape.h"
#include "core/timeline.h"

typedef enum MirrorState {
    MIRROR_EMPTY,
    MIRROR_LOADING, /* a keyframe is on its way */
    MIRROR_PREVIEW,
    MIRROR_WAITING, /* for the first snapshot */
    MIRROR_LIVE,
} MirrorState;

typedef struct MirrorCounts {
    int64_t explosions, snapshots, repairs, hashes_matched;
} MirrorCounts;

typedef struct Mirror {
    MirrorState state;
    bool makes_no_scene;
    Sync sync;
    Buffer keyframe;
    int32_t keyframe_total;
    Buffer early_events; /* of TimedEvents that came while loading */
    bool needs_repair, has_asked_for_repair;
    bool has_new_snapshot;

    Rules rules;
    Map map; /* takes stamps as they arrive, for hashes and prediction */
    StampGauge stamped;
    int32_t event_sequence, event_tick;
    int32_t awaited_sequence; /* the last batch of events that the newest snapshot includes */
    int32_t whole_tick;       /* of the last snapshot whose events have all come */
    int8_t ammo[MAX_TEAMS][MAX_WEAPONS];
    Chart charts[MAX_TEAMS]; /* once the match is over */
    int32_t team;            /* the one that the player controls now, or NONE */

    int32_t last_shot_tick; /* 0 before the first; where all play at once, only the player's own count */
    Tape tape;

    LagGauge lag; /* our time at a snapshot's arrival, less the server's at its making */
    double render_tick;
    MirrorCounts counts;
    InputSender inputs;
    Predictor predictor;
    SnapshotReceiver snapshots;
    Timeline timeline;
} Mirror;

/* Returns false, with an error, if the message makes no sense. */
bool mirror_take(Mirror *mirror, const Message *message, int round_trip_ms, Millis now, Error *error);

/* Runs the clocks, and brings the scene up to date. `teams` are the player's. */
void mirror_advance(Mirror *mirror, TeamSet teams, Millis now, Millis elapsed);

/* How far the player's shot is charged, from 0 to 1, going by the inputs made so far. */
float mirror_charge(const Mirror *mirror);

void mirror_send(Mirror *mirror, Connection *connection, Millis now);

/* A new connection starts afresh, but the last scene stays to be looked at meanwhile. */
void mirror_disconnect(Mirror *mirror);
void mirror_destroy(Mirror *mirror);
