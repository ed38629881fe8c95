#include "stored/replay.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/file.h"
#include "stored/field_json.h"

#include <stdlib.h>

static bool read_head(Replay *replay, const FileRecord *record, Error *error)
{
    ReplayHead *head = &replay->head;
    json_t *json = record_json(record, error);
    head->rules = rules_default();
    replay->dialect = NEW(Dialect);
    bool is_read = json && fields_from_json(REPLAY_HEAD_FIELDS, head, json, error) &&
                   dialect_read(replay->dialect, json_object_get(json, "dialect"), error);
    json_decref(json);
    TEXT_TIDY(head->version);
    TEXT_TIDY(head->map);
    TEXT_TIDY(head->rules.name);
    return is_read;
}

static void take_record(Replay *replay, const FileRecord *record)
{
    buffer_append(&replay->index, record, sizeof *record);
    replay->last_tick = max_int(replay->last_tick, record->last_tick);
    replay->is_complete = record->kind == REPLAY_END;
    if (record->kind == REPLAY_ART)
        replay->art = record->body;
}

static bool read_records(Replay *replay, Error *error)
{
    Bytes rest = buffer_bytes(&replay->bytes);
    FileRecord record;
    if (!record_file_open(&rest, &REPLAY_FORMAT, error))
        return false;
    RecordNews news = record_next(&rest, &record);
    if (news == RECORD_READ && !read_head(replay, &record, error))
        return false;
    while (news == RECORD_READ && (news = record_next(&rest, &record)) == RECORD_READ)
        take_record(replay, &record);
    replay->is_damaged = news == RECORD_DAMAGED;
    if (replay->is_complete)
        replay->is_damaged |= !record_read_fields(replay_record(replay, replay_record_count(replay) - 1),
                                                  REPLAY_END_FIELDS, &replay->end, &(Error){0});

    int land = replay_find(replay, REPLAY_LEAP, REPLAY_LAND, 0);
    int views = replay_find(replay, REPLAY_WHOLE_VIEWS, REPLAY_WHOLE_VIEWS, 0);
    if (land == NONE)
        return error_set(error, replay->is_damaged ? "the replay is damaged at its very start"
                                                   : "the replay is cut short before its map");
    replay->first_tick =
        max_int(replay_record(replay, land)->first_tick, views == NONE ? 0 : replay_record(replay, views)->first_tick);
    return true;
}

bool replay_open(Replay *replay, Buffer *bytes, Error *error)
{
    *replay = (Replay){.bytes = *bytes};
    *bytes = (Buffer){0};
    bool is_open = read_records(replay, error);
    if (!is_open)
        replay_destroy(replay);
    return is_open;
}

bool replay_load(Replay *replay, const char *path, Error *error)
{
    Buffer bytes = {0};
    *replay = (Replay){0};
    return file_read(path, MAX_REPLAY_BYTES, &bytes, error) &&
           (replay_open(replay, &bytes, error) || error_locate(error, "%s", path));
}

void replay_destroy(Replay *replay)
{
    buffer_destroy(&replay->bytes);
    buffer_destroy(&replay->index);
    free(replay->dialect);
    *replay = (Replay){0};
}

int replay_find(const Replay *replay, char kind, char other_kind, int tick)
{
    int found = NONE;
    for (int i = 0; i < replay_record_count(replay); i++) {
        const FileRecord *record = replay_record(replay, i);
        if ((record->kind == kind || record->kind == other_kind) && (found == NONE || record->first_tick <= tick))
            found = i;
    }
    return found;
}

void replay_read_cast(const Replay *replay, int record, ReplayCast *cast)
{
    *cast = (ReplayCast){0};
    if (record == NONE || !record_read_fields(replay_record(replay, record), REPLAY_CAST_FIELDS, cast, &(Error){0}))
        *cast = (ReplayCast){0};
    for (int team = 0; team < cast->count; team++)
        team_look_clean(&cast->looks[team]);
}
