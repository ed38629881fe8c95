#include "harness/loose_records.h"

#include "harness/target.h"
#include "stored/record_file.h"

enum {
    FILE_HEADER_BYTES = 12
};

typedef struct LooseHeader {
    int32_t kind, first_tick, last_tick, count;
} LooseHeader;

Buffer records_loosen(Bytes file, const char *json_kinds)
{
    Buffer loose = {0};
    buffer_append(&loose, file.data, FILE_HEADER_BYTES);
    Bytes rest = bytes_after(file, FILE_HEADER_BYTES);
    for (FileRecord record; record_next(&rest, &record) == RECORD_READ;) {
        begin_piece(&loose);
        buffer_append(&loose, &(LooseHeader){record.kind, record.first_tick, record.last_tick, record.count},
                      sizeof(LooseHeader));
        json_t *json = strchr(json_kinds, record.kind) ? record_json(&record, &(Error){0}) : NULL;
        char *text = json ? json_dumps(json, JSON_COMPACT) : NULL;
        buffer_append(&loose, text ? (const uint8_t *)text : record.body.data, text ? strlen(text) : record.body.size);
        free(text);
        json_decref(json);
    }
    return loose;
}

Buffer records_tighten(Bytes loose, const char *json_kinds)
{
    Buffer file = {0};
    Bytes start = next_piece(&loose);
    buffer_append(&file, start.data, start.size);
    while (loose.size) {
        Bytes piece = next_piece(&loose);
        LooseHeader header = {0};
        memcpy(&header, piece.data, min_size(piece.size, sizeof header));
        FileRecord record = {(char)header.kind, header.first_tick, header.last_tick, header.count,
                             bytes_after(piece, sizeof header)};
        Buffer packed = {0};
        if (strchr(json_kinds, record.kind)) {
            append_deflated(&packed, record.body);
            record.count = (int32_t)record.body.size;
            record.body = buffer_bytes(&packed);
        }
        record_add(&file, record);
        buffer_destroy(&packed);
    }
    return file;
}
