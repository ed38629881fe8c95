/* Keeps one client's copy of a game up to date: a keyframe, then events and snapshots. */
#pragma once

#include "proto/connection.h"
#include "server/game.h"
#include "server/input_queue.h"

typedef enum ReplicaState {
    REPLICA_BLANK,     /* it needs a keyframe of a match that is new to it */
    REPLICA_DAMAGED,   /* it needs another keyframe of the same match */
    REPLICA_FOLLOWING, /* events are sent; snapshots too, once the keyframe has been */
    REPLICA_PREVIEWING,
} ReplicaState;

typedef struct Replica {
    ReplicaState state;
    int32_t epoch; /* goes up with each keyframe; what was sent for an older one is void */
    Parcel *keyframe;
    size_t keyframe_sent;
    int32_t event_sequence;
    int32_t last_snapshot_tick;
    bool has_charts;
    TeamSet ammo_known;
    int8_t ammo[MAX_TEAMS][MAX_WEAPONS];
    InputQueue inputs;
    SnapshotSender snapshots;
} Replica;

/* Forgets what the client had. */
void replica_reset(Replica *replica, ReplicaState state);

/* Starts to send a keyframe that shows the land at `tick`. Call it just after a publish, when no news is waiting. */
void replica_begin(Replica *replica, Connection *connection, Parcel *keyframe, int tick);
void replica_begin_preview(Replica *replica, Connection *connection, Parcel *keyframe);

/* Sends as much of the keyframe as the connection has room for. */
void replica_send_keyframe(Replica *replica, Connection *connection);

/* After each game_capture. `land_hash` is sent unless it is NULL. */
void replica_publish(Replica *replica, Connection *connection, const Game *game, Audience audience,
                     const uint64_t *land_hash);

/* Returns false if the batch is malformed. */
bool replica_take_inputs(Replica *replica, const Message *batch, int tick);

static inline bool replica_needs_keyframe(const Replica *replica)
{
    return replica->state == REPLICA_BLANK || replica->state == REPLICA_DAMAGED;
}
