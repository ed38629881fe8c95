/* Snapshots carry a view to one client, as deltas against what that client has acknowledged.
 *
 * A record is sent again and again until its latest change is acknowledged, and then not at all. When the records do
 * not all fit one datagram, the next snapshot starts where this one stopped. */
#pragma once

#include "base/bits.h"
#include "proto/view.h"

enum {
    SNAPSHOT_TICKS = 2,   /* a snapshot's number is its tick over this */
    HEARTBEAT_TICKS = 20, /* between snapshots of a world at rest */
    BASE_AGES = 32,       /* how many snapshots back a delta can reach */
    SENT_MEMORY = 64,     /* how many snapshots back an acknowledgement counts */
    SNAPSHOT_ACK_BITS = 16,
    HISTORY_RUN = 8,
};

/* Recent values of each record. In runs of slots: unused runs cost no memory, and one snapshot's are read together. */
typedef struct History {
    Record records[(SLOT_COUNT + HISTORY_RUN - 1) / HISTORY_RUN][BASE_AGES][HISTORY_RUN];
} History;

typedef struct SentSnapshot {
    SlotSet included, shown; /* what is included but not shown was removed */
} SentSnapshot;

/* Snapshot numbers; 0 for none. */
typedef struct SlotMarks {
    int32_t changed_at, base_at;
} SlotMarks;

/* What the server knows of one client's copy. A zeroed one stands for a client that has nothing. */
typedef struct SnapshotSender {
    SlotSet visible, pending;
    int32_t resume_slot;
    /* The numbers of `sent`, together because each acknowledgement looks at many. */
    int32_t unacknowledged[SENT_MEMORY];
    SlotMarks marks[SLOT_COUNT];
    SentSnapshot sent[SENT_MEMORY];
} SnapshotSender;

typedef struct KnownDelta {
    uint16_t slot;
    uint8_t age, bit_count; /* no bits if the place is free */
    uint32_t words[2];
} KnownDelta;

/* Deltas already worked out for one view: most of a room's clients need the same ones. Zero it for each view. */
typedef struct DeltaCache {
    KnownDelta known[256];
} DeltaCache;

/* The client's copy. */
typedef struct SnapshotReceiver {
    View view;
    SlotSet updated;  /* by the last snapshot */
    bool is_complete; /* the last snapshot left out nothing that had changed */
    int32_t newest;   /* number; 0 before the first */
    uint32_t earlier; /* bit i: snapshot newest - 1 - i arrived too */
    History history;
} SnapshotReceiver;

/* Once after each capture. */
void history_remember(History *history, const View *view);

/* Once after each capture, for each client. Returns whether there is anything to send. */
bool snapshot_prepare(SnapshotSender *sender, const FullView *full, Audience audience);

/* Fills as much of the writer as it needs. */
void snapshot_write(SnapshotSender *sender, const View *view, const History *history, DeltaCache *cache,
                    BitWriter *writer);

void snapshot_acknowledge(SnapshotSender *sender, int newest, uint32_t earlier);

/* Snapshots must be read in rising order. Returns false if this one is malformed. */
bool snapshot_read(SnapshotReceiver *receiver, int number, BitReader *reader);

void snapshot_receiver_reset(SnapshotReceiver *receiver);

/* The number that is closest to `near` among those that end in the `bits` low bits of `low`. */
static inline int32_t number_unwrap(int32_t low, int bits, int32_t near)
{
    int32_t half = 1 << (bits - 1);
    return near + ((low - near + half) & (2 * half - 1)) - half;
}
