#include "stored/recorder.h"

#include "base/field_bits.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/event_bits.h"
#include "stored/dialect.h"
#include "stored/field_json.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* These two bound the work of a seek. */
enum {
    EVENTS_BETWEEN_LANDS = 8000,
    TICKS_BETWEEN_WHOLE_VIEWS = 30 * TICKS_PER_SECOND,
};

enum {
    ITEM_BYTES = 2 * sizeof(Record) + 16, /* more than an event, or one entry of a view, can take */
    PRUNINGS_PER_BUDGET = 64,
    MAX_COPY_BYTES = 64 << 20,
};

/* The items that will make up the next record of one kind. */
typedef struct Batch {
    FileRecord record;
    Buffer buffer;
    BitWriter writer;
} Batch;

struct Recorder {
    const Shelf *shelf;
    Spool *spool;
    bool keeps_copy;
    bool packs_land_itself; /* or a server could have a client queue up copies of the land without end */
    Buffer out, copy;
    size_t unpruned_bytes;

    int tick; /* the latest that it has been told of */
    int events_since_land, marks_since_end;
    int whole_view_tick; /* NONE before the first */
    int still_tick;      /* of the last view, if that showed that nothing had changed; otherwise 0 */
    Batch events, views;
    ReplayCast cast;
    View view; /* as recorded */
};

typedef struct LandChore {
    Chore chore;
    char kind;
    int tick;
    Terrain *terrain;
} LandChore;

static Recorder *recorder_create(const Shelf *shelf, Spool *spool)
{
    Recorder *recorder = NEW(Recorder);
    recorder->shelf = shelf;
    recorder->spool = spool;
    recorder->whole_view_tick = NONE;
    return recorder;
}

Recorder *recorder_begin(const Shelf *shelf, const char *map_name, const Rules *rules, const Layout *layout,
                         bool keeps_copy)
{
    ReplayHead head = {CRATERFALL_VERSION, (uint64_t)time(NULL), "", *rules, *layout};
    TEXT_COPY(head.map, map_name);
    Recorder *recorder = recorder_create(shelf, shelf_open(shelf, head.began_at));
    recorder->keeps_copy = recorder->packs_land_itself = keeps_copy;
    json_t *json = fields_to_json(REPLAY_HEAD_FIELDS, &head);
    json_object_set_new(json, "dialect", dialect_describe());
    record_file_begin(&recorder->out, &REPLAY_FORMAT);
    record_add_json(&recorder->out, REPLAY_HEAD, 0, json);
    return recorder;
}

/* How much of the file lies before the tick. 0 if this version cannot add to it. */
static size_t length_up_to(Bytes file, int tick)
{
    Bytes rest = file;
    FileRecord record;
    if (!record_file_open(&rest, &REPLAY_FORMAT, &(Error){0}) || record_next(&rest, &record) != RECORD_READ)
        return 0;
    json_t *head = record_json(&record, &(Error){0});
    json_t *dialect = dialect_describe();
    bool is_same_dialect = json_equal(json_object_get(head, "dialect"), dialect);
    json_decref(head);
    json_decref(dialect);
    size_t length = file.size - rest.size;
    while (record_next(&rest, &record) == RECORD_READ && record.last_tick <= tick && record.kind != REPLAY_END)
        length = file.size - rest.size;
    return is_same_dialect ? length : 0;
}

Recorder *recorder_reopen(const Shelf *shelf, const char *name, int tick)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/%s", shelf->folder, name);
    Buffer file = {0};
    if (!shelf->budget_mib || !file_read(path, MAX_REPLAY_BYTES, &file, &(Error){0}))
        return NULL;
    size_t length = length_up_to(buffer_bytes(&file), tick);
    buffer_destroy(&file);
    return length && truncate(path, (off_t)length) == 0 ? recorder_create(shelf, spool_open(shelf->disk, path)) : NULL;
}

static BitWriter *make_room(Batch *batch)
{
    batch->buffer.size = (batch->writer.position + 7) / 8;
    buffer_reserve(&batch->buffer, ITEM_BYTES);
    batch->writer.data = batch->buffer.data;
    batch->writer.capacity = batch->buffer.capacity;
    return &batch->writer;
}

static BitWriter *begin_item(Recorder *recorder, Batch *batch, char kind, int tick)
{
    if (batch->record.count++ == 0)
        batch->record = (FileRecord){kind, tick, tick, 1};
    tick = max_int(tick, batch->record.last_tick);
    bits_write_small(make_room(batch), (uint32_t)(tick - batch->record.last_tick), 0);
    batch->record.last_tick = tick;
    recorder->tick = max_int(recorder->tick, tick);
    return &batch->writer;
}

static void close_batch(Recorder *recorder, Batch *batch)
{
    if (!batch->record.count)
        return;
    batch->record.body = bits_written(&batch->writer);
    record_add(&recorder->out, batch->record);
    batch->record.count = 0;
    batch->writer.position = 0;
}

static void send_to_disk(Recorder *recorder, Buffer *bytes)
{
    recorder->unpruned_bytes += bytes->size;
    if (recorder->spool && bytes->size)
        spool_add(recorder->spool, bytes);
    buffer_destroy(bytes);
    if (recorder->unpruned_bytes > ((size_t)recorder->shelf->budget_mib << 20) / PRUNINGS_PER_BUDGET) {
        recorder->unpruned_bytes = 0;
        shelf_prune(recorder->shelf);
    }
}

void recorder_flush(Recorder *recorder)
{
    close_batch(recorder, &recorder->events);
    close_batch(recorder, &recorder->views);
    recorder->keeps_copy &= recorder->copy.size < MAX_COPY_BYTES;
    if (!recorder->keeps_copy)
        buffer_destroy(&recorder->copy);
    else
        buffer_append(&recorder->copy, recorder->out.data, recorder->out.size);
    send_to_disk(recorder, &recorder->out);
}

void recorder_end(Recorder *recorder, const ReplayEnd *end)
{
    recorder_flush(recorder);
    record_add_json(&recorder->out, REPLAY_END, recorder->tick,
                    fields_to_json(REPLAY_END_FIELDS, end ? end : &(ReplayEnd){0}));
    send_to_disk(recorder, &recorder->out);
    spool_close(recorder->spool);
    shelf_prune(recorder->shelf);
    buffer_destroy(&recorder->events.buffer);
    buffer_destroy(&recorder->views.buffer);
    buffer_destroy(&recorder->copy);
    free(recorder);
}

static bool write_land(Chore *chore)
{
    LandChore *land = (LandChore *)chore;
    record_add_land(&chore->bytes, land->kind, land->tick, land->terrain);
    terrain_destroy(land->terrain);
    return spool_append_now(chore->spool, buffer_bytes(&chore->bytes), &chore->error);
}

static void record_land(Recorder *recorder, char kind, int tick, const Terrain *terrain)
{
    recorder->events_since_land = 0;
    recorder->tick = max_int(recorder->tick, tick);
    recorder_flush(recorder);
    if (recorder->packs_land_itself) {
        record_add_land(&recorder->out, kind, tick, terrain);
        recorder_flush(recorder);
    } else if (recorder->spool) {
        LandChore *land = NEW(LandChore);
        *land = (LandChore){{.work = write_land, .spool = recorder->spool}, kind, tick, terrain_copy(terrain)};
        disk_submit(recorder->shelf->disk, &land->chore);
    }
}

void recorder_take_land(Recorder *recorder, int tick, const Terrain *terrain)
{
    record_land(recorder, REPLAY_LEAP, tick, terrain);
}

void recorder_take_art(Recorder *recorder, Bytes png)
{
    Buffer bytes = {0};
    recorder_flush(recorder);
    if (recorder->spool && png.size)
        record_add(&bytes, (FileRecord){REPLAY_ART, .body = png});
    send_to_disk(recorder, &bytes);
}

void recorder_take_cast(Recorder *recorder, int tick, const Roster *roster, TeamSet teams)
{
    bool is_same = recorder->cast.count == roster->room.seat_count && recorder->cast.teams == teams;
    for (int seat = 0; seat < roster->room.seat_count; seat++) {
        is_same = is_same && fields_equal(TEAM_LOOK_FIELDS, &recorder->cast.looks[seat], &roster->seats[seat].look);
        recorder->cast.looks[seat] = roster->seats[seat].look;
    }
    recorder->cast.count = roster->room.seat_count;
    recorder->cast.teams = teams;
    if (!is_same)
        record_add_json(&recorder->out, REPLAY_CAST, tick, fields_to_json(REPLAY_CAST_FIELDS, &recorder->cast));
}

void recorder_take_event(Recorder *recorder, int tick, const Event *event)
{
    event_write(event, begin_item(recorder, &recorder->events, REPLAY_EVENTS, tick));
    recorder->events_since_land++;
}

static void write_entry(Recorder *recorder, const View *view, int run, int slot)
{
    BitWriter *writer = make_room(&recorder->views);
    Record *recorded = &recorder->view.records[slot];
    bits_write(writer, 1, 1);
    bits_write_ranged(writer, run, 0, RECORDED_RUN_COUNT - 1);
    bits_write_small(writer, (uint32_t)(slot - RECORDED_RUNS[run].first), 2);
    bits_write(writer, slots_have(&view->present, slot), 1);
    if (!slots_have(&view->present, slot))
        return;
    if (!slots_have(&recorder->view.present, slot))
        memset(recorded, 0, sizeof *recorded);
    fields_write_delta(slot_fields(slot), &view->records[slot], recorded, writer);
    *recorded = view->records[slot];
}

/* An empty view ends a stillness. Without it, the first move would be spread over all the time since the last. */
static void end_stillness(Recorder *recorder)
{
    if (!recorder->still_tick)
        return;
    bits_write(begin_item(recorder, &recorder->views, REPLAY_VIEWS, recorder->still_tick), true, 1);
    bits_write(make_room(&recorder->views), 0, 1);
    recorder->still_tick = 0;
}

void recorder_take_view(Recorder *recorder, const View *view, const SlotSet *changed, bool is_complete)
{
    bool is_whole =
        !recorder->views.record.count &&
        (recorder->whole_view_tick == NONE || view->tick - recorder->whole_view_tick >= TICKS_BETWEEN_WHOLE_VIEWS);
    if (is_whole) {
        recorder->whole_view_tick = view->tick;
        recorder->view.present = (SlotSet){0};
    }
    SlotSet news;
    for (int word = 0; word < SLOT_WORDS; word++)
        news.words[word] = (view->present.words[word] ^ recorder->view.present.words[word]) |
                           (view->present.words[word] & changed->words[word]);
    FOR_EACH_SLOT_IN (slot, &news, SLOT_PILOTS, SLOT_ROPES)
        slots_remove(&news, slot);
    recorder->tick = max_int(recorder->tick, view->tick);
    if (slots_next(&news, 0) == SLOT_COUNT) {
        recorder->still_tick = is_complete ? view->tick : 0;
        return;
    }

    end_stillness(recorder);
    if (is_whole)
        close_batch(recorder, &recorder->views);
    bits_write(begin_item(recorder, &recorder->views, is_whole ? REPLAY_WHOLE_VIEWS : REPLAY_VIEWS, view->tick),
               is_complete, 1);
    for (int run = 0; run < RECORDED_RUN_COUNT; run++)
        FOR_EACH_SLOT_IN (slot, &news, RECORDED_RUNS[run].first, RECORDED_RUNS[run].first + RECORDED_RUNS[run].count)
            write_entry(recorder, view, run, slot);
    bits_write(make_room(&recorder->views), 0, 1);
    recorder->view.present = view->present;
}

bool recorder_mark(Recorder *recorder, int tick, Terrain *terrain)
{
    uint8_t hash[sizeof(uint64_t)];
    BitWriter writer = BIT_WRITER(hash);
    fields_write(TABLE({"hash", WIDE}), &(uint64_t){terrain_hash(terrain)}, &writer);
    close_batch(recorder, &recorder->events);
    record_add(&recorder->out, (FileRecord){REPLAY_HASH, tick, tick, .body = bits_written(&writer)});
    if (recorder->events_since_land >= EVENTS_BETWEEN_LANDS)
        record_land(recorder, REPLAY_LAND, tick, terrain);
    recorder_flush(recorder);
    recorder->marks_since_end += view_status(&recorder->view)->phase == PHASE_OVER;
    return recorder->marks_since_end < 2;
}

Bytes recorder_copy(const Recorder *recorder)
{
    return buffer_bytes(&recorder->copy);
}

Spool *recorder_spool(const Recorder *recorder)
{
    return recorder ? recorder->spool : NULL;
}
