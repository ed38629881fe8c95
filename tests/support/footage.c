#include "support/footage.h"

#include "base/text.h"

json_t *footage_head(void)
{
    return json_pack("{s:o}", "dialect", dialect_describe());
}

Buffer footage_begin(json_t *head)
{
    Buffer bytes = {0};
    record_file_begin(&bytes, &REPLAY_FORMAT);
    record_add_json(&bytes, REPLAY_HEAD, 0, head);
    return bytes;
}

Replay footage_open(Buffer *bytes)
{
    Replay replay;
    Error error;
    assert_ok(replay_open(&replay, bytes, &error));
    return replay;
}

Replay footage_of(Recorder *recorder)
{
    Buffer bytes = {0};
    recorder_flush(recorder);
    buffer_append(&bytes, recorder_copy(recorder).data, recorder_copy(recorder).size);
    recorder_end(recorder, NULL);
    return footage_open(&bytes);
}

const char *footage_listed(Bytes file)
{
    static char list[400];
    Error error;
    FileRecord record;
    assert_ok(record_file_open(&file, &REPLAY_FORMAT, &error));
    assert_true(record_next(&file, &record) == RECORD_READ && record.kind == REPLAY_HEAD);
    *list = '\0';
    while (record_next(&file, &record) == RECORD_READ) {
        if (record.kind == REPLAY_EVENTS || record.kind == REPLAY_VIEWS || record.kind == REPLAY_WHOLE_VIEWS)
            TEXT_APPEND(list, "%c %d-%d x%d;", record.kind, record.first_tick, record.last_tick, record.count);
        else
            TEXT_APPEND(list, "%c %d;", record.kind, record.first_tick);
    }
    assert_int_equal(file.size, 0);
    return list;
}

json_t *entry_named(const json_t *owner, const char *list, const char *name)
{
    const json_t *entries = json_object_get(owner, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(entries, i), "name")), name) == 0)
            return json_array_get(entries, i);
    fail_msg("none of the %s is called %s", list, name);
    return NULL;
}
