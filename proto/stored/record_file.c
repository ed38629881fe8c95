#include "stored/record_file.h"

#include "base/bits.h"
#include "base/memory.h"
#include "proto/land_bytes.h"
#include "stored/field_json.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MARK_BYTES = 8,
    WORD_BYTES = 4,
    HEADER_BYTES = 1 + 4 * WORD_BYTES,
    MAX_JSON_BYTES = 4 << 20,
};

static void add_word(Buffer *out, uint32_t word)
{
    bits_write(&(BitWriter){buffer_reserve(out, WORD_BYTES), WORD_BYTES}, word, 32);
    out->size += WORD_BYTES;
}

static uint32_t word_at(Bytes bytes, size_t place)
{
    return bits_read(&(BitReader){bytes_after(bytes, place)}, 32);
}

void record_file_begin(Buffer *out, const FileFormat *format)
{
    buffer_append(out, format->mark, MARK_BYTES);
    add_word(out, format->version);
}

void record_add(Buffer *out, FileRecord record)
{
    size_t start = out->size;
    buffer_append(out, &record.kind, 1);
    add_word(out, (uint32_t)record.first_tick);
    add_word(out, (uint32_t)record.last_tick);
    add_word(out, (uint32_t)record.count);
    add_word(out, (uint32_t)record.body.size);
    buffer_append(out, record.body.data, record.body.size);
    add_word(out, (uint32_t)crc32_z(0, out->data + start, out->size - start));
}

void record_add_json(Buffer *out, char kind, int tick, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    uLongf size = compressBound(strlen(text));
    uint8_t *packed = memory_new(size, 1);
    if (compress2(packed, &size, (const Bytef *)text, strlen(text), Z_BEST_SPEED) != Z_OK)
        abort(); /* out of memory; going on would store a record that cannot be read */
    record_add(out, (FileRecord){kind, tick, tick, (int32_t)strlen(text), {packed, size}});
    free(packed);
    free(text);
}

void record_add_land(Buffer *out, char kind, int tick, const Terrain *terrain)
{
    Buffer packed = {0};
    land_pack(terrain, &packed);
    record_add(out, (FileRecord){kind, tick, tick, .body = buffer_bytes(&packed)});
    buffer_destroy(&packed);
}

bool record_file_open(Bytes *rest, const FileFormat *format, Error *error)
{
    if (rest->size < MARK_BYTES + WORD_BYTES || memcmp(rest->data, format->mark, MARK_BYTES) != 0)
        return error_set(error, rest->size ? "this is not %s" : "this is empty, not %s", format->what);
    uint32_t version = word_at(*rest, MARK_BYTES);
    if (version > format->version)
        return error_set(error,
                         "this is %s from a newer version of Craterfall (format %u; this one reads up to %u). Update "
                         "the game to open it",
                         format->what, version, format->version);
    *rest = bytes_after(*rest, MARK_BYTES + WORD_BYTES);
    return true;
}

/* After a power cut, a file may end in zeros where its last writes should be. */
static bool is_blank(Bytes bytes)
{
    while (bytes.size && bytes.data[bytes.size - 1] == 0)
        bytes.size--;
    return bytes.size == 0;
}

RecordNews record_next(Bytes *rest, FileRecord *record)
{
    size_t size = HEADER_BYTES + (size_t)word_at(*rest, HEADER_BYTES - WORD_BYTES);
    if (rest->size < size + WORD_BYTES)
        return RECORD_END;
    if (word_at(*rest, size) != crc32_z(0, rest->data, size))
        return is_blank(bytes_after(*rest, size)) ? RECORD_END : RECORD_DAMAGED;
    *record = (FileRecord){(char)rest->data[0],
                           (int32_t)word_at(*rest, 1),
                           (int32_t)word_at(*rest, 1 + WORD_BYTES),
                           (int32_t)word_at(*rest, 1 + 2 * WORD_BYTES),
                           {rest->data + HEADER_BYTES, size - HEADER_BYTES}};
    if (record->first_tick < 0 || record->last_tick < record->first_tick || record->last_tick > INT32_MAX / 2 ||
        record->count < 0)
        return RECORD_DAMAGED;
    *rest = bytes_after(*rest, size + WORD_BYTES);
    return RECORD_READ;
}

json_t *record_json(const FileRecord *record, Error *error)
{
    if (record->count > MAX_JSON_BYTES) {
        error_set(error, "a part of it is larger than %d MiB", MAX_JSON_BYTES >> 20);
        return NULL;
    }
    uLongf size = (uLongf)record->count;
    char *text = memory_new(size, 1);
    bool is_whole =
        uncompress((Bytef *)text, &size, record->body.data, record->body.size) == Z_OK && size == (uLongf)record->count;
    json_t *value = is_whole ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    if (!value)
        error_set(error, "a part of it is damaged or missing");
    return value;
}

bool record_read_fields(const FileRecord *record, const Field *fields, void *object, Error *error)
{
    json_t *json = record_json(record, error);
    bool is_read = json && fields_from_json(fields, object, json, error);
    json_decref(json);
    return is_read;
}
