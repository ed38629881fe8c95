#include "stored/reel.h"

#include "base/field_bits.h"
#include "proto/land_bytes.h"

#include <string.h>

static bool is_view(const FileRecord *record)
{
    return record->kind == REPLAY_VIEWS || record->kind == REPLAY_WHOLE_VIEWS;
}

static bool is_about_land(const FileRecord *record)
{
    return record->kind == REPLAY_EVENTS || record->kind == REPLAY_HASH || record->kind == REPLAY_LAND ||
           record->kind == REPLAY_LEAP;
}

static void read_tick(Reel *reel)
{
    if (reel->items_left)
        reel->tick = (int)min_int64((int64_t)reel->tick + bits_read_small(&reel->reader, 0),
                                    replay_record(reel->replay, reel->record)->last_tick);
}

/* Moves on to the next wanted record, unless that begins after the tick. */
static const FileRecord *enter_record(Reel *reel, bool (*is_wanted)(const FileRecord *record), int until_tick)
{
    while (reel->record + 1 < replay_record_count(reel->replay) && !reel->is_damaged) {
        const FileRecord *record = replay_record(reel->replay, reel->record + 1);
        if (is_wanted(record) && record->first_tick > until_tick)
            break;
        reel->record++;
        if (is_wanted(record)) {
            *reel = (Reel){reel->replay, reel->record, record->count, record->first_tick, {record->body}};
            read_tick(reel);
            return record;
        }
    }
    return NULL;
}

static bool finish_item(Reel *reel)
{
    reel->is_damaged = reel->reader.failed;
    reel->items_left = reel->is_damaged ? 0 : reel->items_left - 1;
    read_tick(reel);
    return !reel->is_damaged;
}

/* Returns whether it is of a kind that this version knows. */
static bool read_event(Reel *reel, Event *event)
{
    const Dialect *dialect = reel->replay->dialect;
    const Grammar *grammar = &dialect->events[bits_read_ranged(&reel->reader, 0, dialect->event_count - 1)];
    StoredValues stored;
    if (!fields_read(grammar->fields, &stored, &reel->reader) || grammar->kind == NONE)
        return false;
    *event = (Event){.kind = (EventKind)grammar->kind};
    grammar_translate(grammar, &stored, event);
    return true;
}

bool reel_next(Reel *reel, int until_tick, Happening *happening)
{
    while (!reel->items_left || reel->tick <= until_tick) {
        if (reel->items_left) {
            *happening = (Happening){reel->tick};
            bool is_known = read_event(reel, &happening->event);
            if (finish_item(reel) && is_known)
                return true;
            continue;
        }
        const FileRecord *record = enter_record(reel, is_about_land, until_tick);
        if (!record)
            return false;
        if (record->kind != REPLAY_EVENTS) {
            *happening = (Happening){record->first_tick, .record = record};
            reel->items_left = 0;
            return true;
        }
    }
    return false;
}

uint64_t happening_hash(const Happening *happening)
{
    uint64_t hash = 0;
    fields_read(TABLE({"hash", WIDE}), &hash, &(BitReader){happening->record->body});
    return hash;
}

Terrain *reel_seek_land(Reel *reel, const Replay *replay, int tick, Error *error)
{
    *reel = (Reel){replay, replay_find(replay, REPLAY_LAND, REPLAY_LEAP, tick)};
    Terrain *terrain = land_unpack(replay_record(replay, reel->record)->body, error);
    for (Happening happening; terrain && reel_next(reel, tick, &happening);)
        if (!happening.record && happening.event.kind == EVENT_STAMP)
            stamp_apply(terrain, &happening.event.stamp);
    return terrain;
}

static void read_entry(ViewReel *views)
{
    BitReader *reader = &views->reel.reader;
    const Dialect *dialect = views->reel.replay->dialect;
    const Grammar *grammar = &dialect->records[bits_read_ranged(reader, 0, dialect->record_count - 1)];
    const SlotRun *run = &RECORDED_RUNS[grammar->kind];
    uint32_t index = bits_read_small(reader, 2);
    reader->failed |= index >= (uint32_t)run->count;
    if (reader->failed)
        return;
    int slot = run->first + (int)index;
    slots_add(&views->updated, slot);
    if (!bits_read(reader, 1)) {
        slots_remove(&views->view.present, slot);
        return;
    }
    if (!slots_have(&views->view.present, slot))
        views->stored[slot] = (StoredValues){0};
    fields_read_delta(grammar->fields, &views->stored[slot], reader);
    memset(&views->view.records[slot], 0, sizeof(Record));
    grammar_translate(grammar, &views->stored[slot], &views->view.records[slot]);
    slots_add(&views->view.present, slot);
}

bool view_reel_next(ViewReel *views, int until_tick)
{
    Reel *reel = &views->reel;
    views->updated = (SlotSet){0};
    while (!reel->items_left) {
        const FileRecord *record = enter_record(reel, is_view, until_tick);
        if (!record)
            return false;
        if (record->kind == REPLAY_WHOLE_VIEWS && record->count) {
            views->updated = views->view.present;
            views->view.present = (SlotSet){0};
        }
    }
    if (reel->tick > until_tick)
        return false;
    views->view.tick = reel->tick;
    views->is_complete = bits_read(&reel->reader, 1);
    while (bits_read(&reel->reader, 1) && !reel->reader.failed)
        read_entry(views);
    return finish_item(reel);
}

void view_reel_seek(ViewReel *views, const Replay *replay, int tick)
{
    int whole = replay_find(replay, REPLAY_WHOLE_VIEWS, REPLAY_WHOLE_VIEWS, tick);
    views->reel = (Reel){replay, whole == NONE ? replay_record_count(replay) : whole - 1};
    views->view.present = (SlotSet){0};
    while (view_reel_next(views, tick)) {
    }
}
