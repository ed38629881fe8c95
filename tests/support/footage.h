/* Replays that a test puts together, or takes apart, record by record. */
#pragma once

#include "stored/recorder.h"
#include "stored/replay.h"
#include "support/check.h"

/* The least head that this version opens, as a new reference. */
json_t *footage_head(void);

/* The mark and the head. Frees the head. */
Buffer footage_begin(json_t *head);

/* Takes the bytes over, and fails unless they open. */
Replay footage_open(Buffer *bytes);

/* What a recorder that keeps a copy has taken so far. Ends the recorder. */
Replay footage_of(Recorder *recorder);

/* Each record after the head, as its kind and ticks, and for events and views how many: "J 0;W 2-4 x2;". Good until
 * the next call. */
const char *footage_listed(Bytes file);

/* The member of a dialect's list of records, events or fields that has this name. */
json_t *entry_named(const json_t *owner, const char *list, const char *name);
