/* A replay packs its records and events tightly, by the Field tables of the version that made it. It carries those
 * tables, and the reader follows them and translates by name, so that the tables are free to change. */
#pragma once

#include "base/error.h"
#include "proto/view.h"

#include <jansson.h>

enum {
    MAX_STORED_FIELDS = 48,
    MAX_STORED_KINDS = 64,
    MAX_STORED_CHOICES = 256,
};

/* A run of slots that hold the same kind of record. */
typedef struct SlotRun {
    const char *name;
    int first, count;
} SlotRun;

/* Those that a replay holds. A pilot's exact motion serves only prediction. */
extern const SlotRun RECORDED_RUNS[];
extern const int RECORDED_RUN_COUNT;

/* A record or an event, in the values of the file. */
typedef struct StoredValues {
    int32_t values[MAX_STORED_FIELDS];
} StoredValues;

/* How the file writes one kind of record or event. */
typedef struct Grammar {
    int kind;                            /* an index of RECORDED_RUNS, or an EventKind; NONE for an unknown event */
    Field fields[MAX_STORED_FIELDS + 1]; /* of a StoredValues */
    const Field *own[MAX_STORED_FIELDS]; /* this version's, or NULL where it has none */
    uint8_t choices[MAX_STORED_FIELDS][MAX_STORED_CHOICES];
} Grammar;

typedef struct Dialect {
    int record_count, event_count;
    Grammar records[MAX_STORED_KINDS], events[MAX_STORED_KINDS];
} Dialect;

/* This version's, as a new reference. */
json_t *dialect_describe(void);

/* Fills a zeroed dialect. */
bool dialect_read(Dialect *dialect, const json_t *description, Error *error);

/* Sets every field of the zeroed object to a value that this version allows. */
void grammar_translate(const Grammar *grammar, const StoredValues *stored, void *object);
