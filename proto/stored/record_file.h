/* The shape that replays and saved matches share: a mark and a version, then records that each have a length and a
 * checksum. A file only ever grows, so whatever a crash leaves of it is good up to the cut. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/field.h"
#include "terrain/terrain.h"

#include <jansson.h>

typedef struct FileFormat {
    const char *mark; /* 8 characters */
    const char *what; /* for messages, such as "a replay" */
    uint32_t version;
} FileFormat;

typedef struct FileRecord {
    char kind;
    int32_t first_tick, last_tick;
    int32_t count; /* of the items in the body */
    Bytes body;
} FileRecord;

typedef enum RecordNews {
    RECORD_READ,
    RECORD_END, /* of the file, whole or cut short */
    RECORD_DAMAGED,
} RecordNews;

void record_file_begin(Buffer *out, const FileFormat *format);
void record_add(Buffer *out, FileRecord record);

/* The body is the value as compressed text. Frees the value. */
void record_add_json(Buffer *out, char kind, int tick, json_t *value);

void record_add_land(Buffer *out, char kind, int tick, const Terrain *terrain);

/* These move `rest` past what they have read. */
bool record_file_open(Bytes *rest, const FileFormat *format, Error *error);
RecordNews record_next(Bytes *rest, FileRecord *record);

/* A new reference, or NULL with an error. */
json_t *record_json(const FileRecord *record, Error *error);
/* The same, into a struct, as fields_from_json does. */
bool record_read_fields(const FileRecord *record, const Field *fields, void *object, Error *error);
