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
    Parcel *art;
    size_t art_sent;
    int32_t event_sequence;
    int32_t last_snapshot_tick;
    bool has_charts;
    TeamSet ammo_known;
    int8_t ammo[MAX_TEAMS][MAX_WEAPONS];
    InputQueue inputs;
    SnapshotSender snapshots;
} Replica;

void replica_destroy(Replica *replica);

/* Forgets what the client had. */
void replica_reset(Replica *replica, ReplicaState state);

/* Announces a keyframe that shows the land as it is now, for replica_send_bulk to send. Call it just after a publish,
 * when no news is waiting. */
void replica_begin(Replica *replica, Connection *connection, Parcel *keyframe, const Game *game);
void replica_begin_preview(Replica *replica, Connection *connection, Parcel *keyframe);

/* The art may be NULL. */
void replica_begin_art(Replica *replica, Parcel *art);

/* Sends as much of the keyframe, and then of the art, as the connection has room for. */
void replica_send_bulk(Replica *replica, Connection *connection);

/* What all of a room's replicas share at one snapshot's tick. */
typedef struct Edition {
    const Game *game;
    bool has_land_hash;
    uint64_t land_hash;
    DeltaCache deltas;
} Edition;

/* After each game_capture. */
void replica_publish(Replica *replica, Connection *connection, Edition *edition, Audience audience);

/* Returns false if the batch is malformed. */
bool replica_take_inputs(Replica *replica, const Message *batch, int tick);

static inline bool replica_needs_keyframe(const Replica *replica)
{
    return replica->state == REPLICA_BLANK || replica->state == REPLICA_DAMAGED;
}
