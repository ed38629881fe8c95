/* A replay, read into memory and indexed. The bytes may come from anyone. */
#pragma once

#include "stored/dialect.h"
#include "stored/replay_format.h"

typedef struct Replay {
    Buffer bytes;
    Buffer index; /* of FileRecords, which point into the bytes */
    Dialect *dialect;
    ReplayHead head;
    Bytes art;
    int32_t first_tick, last_tick;
    bool is_complete; /* the recording was closed, and not cut short */
    bool is_damaged;  /* it is good up to `last_tick` */
    ReplayEnd end;
} Replay;

/* Both leave nothing to destroy if they fail. The second takes the bytes over. */
bool replay_load(Replay *replay, const char *path, Error *error);
bool replay_open(Replay *replay, Buffer *bytes, Error *error);
void replay_destroy(Replay *replay);

/* The last record of either kind that begins at or before the tick; failing that the first; failing that NONE. */
int replay_find(const Replay *replay, char kind, char other_kind, int tick);

/* Leaves the cast empty if there is none to be read. */
void replay_read_cast(const Replay *replay, int record, ReplayCast *cast);

static inline int replay_record_count(const Replay *replay)
{
    return (int)(replay->index.size / sizeof(FileRecord));
}

static inline const FileRecord *replay_record(const Replay *replay, int index)
{
    return (const FileRecord *)replay->index.data + index;
}
