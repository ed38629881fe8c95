#include "stored/saved_match.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/file.h"
#include "proto/land_bytes.h"
#include "proto/message.h"
#include "sim/world_fields.h"
#include "stored/field_json.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAVED_ROOM = 'R',
    SAVED_LAYOUT = 'Y',
    SAVED_LAND = 'L',
    SAVED_STATE = 'M', /* the last record of a checkpoint */
    SAVED_INPUTS = 'I',
    SAVED_ART = 'A',
    MOST_BATCHES = 1000, /* after one checkpoint; many times what is ever written */
};

static const FileFormat MATCH_FORMAT = {"CFMATCH\n", "a saved match", 1};
static const FileFormat MAP_FORMAT = {"CFMAP\n\n\n", "a saved map", 1};

static const Field SAVED_MEMBER_FIELDS[] = {
    {AT(SavedMember, token_digest), GROUP(KEY_FIELDS)},
    {AT(SavedMember, wants_to_play), FLAG},
    {NAMED("host", SavedMember, host.text), TEXT},
    {0},
};

static const Field SAVED_ROOM_FIELDS[] = {
    {AT(SavedRoom, match_id), WIDE},
    {AT(SavedRoom, roster.room), GROUP(ROOM_FIELDS)},
    {AT(SavedRoom, roster.setup), GROUP(SETUP_FIELDS)},
    {LIST_AT(SavedRoom, roster.seats, roster.room.seat_count), GROUP(SEAT_FIELDS)},
    {LIST_AT(SavedRoom, roster.members, member_count), GROUP(MEMBER_FIELDS)},
    {LIST_AT(SavedRoom, members, member_count), GROUP(SAVED_MEMBER_FIELDS)},
    {AT(SavedRoom, password_digest), GROUP(KEY_FIELDS)},
    {AT(SavedRoom, replay), TEXT},
    {NAMED("creator_host", SavedRoom, creator_host.text), TEXT},
    {0},
};

/* The latest record of each kind that has been read. */
typedef struct Latest {
    FileRecord room, layout, land, state, art;
} Latest;

void saved_match_begin(Buffer *out)
{
    record_file_begin(out, &MATCH_FORMAT);
}

void saved_match_add_room(Buffer *out, const SavedRoom *room)
{
    record_add_json(out, SAVED_ROOM, 0, fields_to_json(SAVED_ROOM_FIELDS, room));
}

static void add_map(Buffer *out, const Map *map)
{
    record_add_json(out, SAVED_LAYOUT, 0, fields_to_json(LAYOUT_FIELDS, &map->layout));
    record_add_land(out, SAVED_LAND, 0, map->terrain);
}

void saved_match_add_checkpoint(Buffer *out, const Match *match, const Map *map)
{
    add_map(out, map);
    record_add_json(out, SAVED_STATE, match->world.tick, fields_to_json(MATCH_FIELDS, match));
}

void saved_match_add_inputs(Buffer *out, InputLog *log, const Match *match)
{
    input_log_close(log, SAVED_INPUTS, match, out);
}

void saved_map_write(Buffer *out, const Map *map, Bytes art)
{
    record_file_begin(out, &MAP_FORMAT);
    record_add(out, (FileRecord){SAVED_ART, .body = art});
    add_map(out, map);
}

static void note(Latest *latest, const FileRecord *record)
{
    FileRecord *places[] = {&latest->room, &latest->layout, &latest->land, &latest->state, &latest->art};
    static const char kinds[] = {SAVED_ROOM, SAVED_LAYOUT, SAVED_LAND, SAVED_STATE, SAVED_ART};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (record->kind == kinds[i])
            *places[i] = *record;
}

static bool read_map(Map *map, const Latest *latest, Error *error)
{
    *map = (Map){0};
    if (!latest->land.kind)
        return error_set(error, "it is cut short or damaged before its map");
    if (record_read_fields(&latest->layout, LAYOUT_FIELDS, &map->layout, error))
        map->terrain = land_unpack(latest->land.body, error);
    if (map->terrain && !map_check(map, error))
        map_destroy(map);
    return map->terrain;
}

bool saved_map_read(Map *map, Bytes file, Error *error)
{
    Latest latest = {0};
    if (!record_file_open(&file, &MAP_FORMAT, error))
        return false;
    for (FileRecord record; record_next(&file, &record) == RECORD_READ;)
        note(&latest, &record);
    if (!read_map(map, &latest, error))
        return false;
    buffer_append(&map->art, latest.art.body.data, min_size(latest.art.body.size, MAX_ART_BYTES));
    return true;
}

static bool read_checkpoint(SavedMatch *saved, const Latest *checkpoint, Error *error)
{
    map_destroy(&saved->map);
    memset(&saved->match, 0, sizeof saved->match);
    saved->match.rules = rules_default();
    saved->match.chart_ticks = TICKS_PER_SECOND;
    if (!read_map(&saved->map, checkpoint, error) ||
        !record_read_fields(&checkpoint->state, MATCH_FIELDS, &saved->match, error))
        return false;
    world_recount_bodies(&saved->match.world);
    return match_check(&saved->match, saved->map.terrain, error);
}

/* Returns how many batches it could follow, and notes the ticks of those that it could not. */
static int play_inputs(SavedMatch *saved, Bytes rest, int most)
{
    Events *events = NEW(Events);
    int played = 0;
    for (FileRecord record; record_next(&rest, &record) == RECORD_READ;) {
        if (record.kind != SAVED_INPUTS)
            continue;
        if (played < most && !saved->ticks_missed && input_log_play(&record, &saved->match, &saved->map, events))
            played++;
        else
            saved->ticks_missed += clamp_int(record.count, 1, MAX_LOGGED_TICKS);
    }
    free(events);
    return played;
}

static bool read_match(SavedMatch *saved, const Latest *checkpoint, Bytes rest, Error *error)
{
    if (!read_checkpoint(saved, checkpoint, error))
        return false;
    int played = play_inputs(saved, rest, MOST_BATCHES);
    /* A batch that fails spoils the match, so it starts again and stops short of that one. */
    if (saved->ticks_missed && read_checkpoint(saved, checkpoint, error)) {
        saved->ticks_missed = 0;
        play_inputs(saved, rest, played);
    }
    return true;
}

static bool read_room(SavedRoom *room, const FileRecord *record, const Match *match, Error *error)
{
    Roster *roster = &room->roster;
    roster->setup.rules = rules_default();
    if (!record_read_fields(record, SAVED_ROOM_FIELDS, room, error))
        return false;
    setup_clean(&roster->setup);
    TEXT_TIDY(roster->room.name);
    for (int member = 0; member < MAX_MEMBERS; member++) {
        TEXT_TIDY(roster->members[member].name);
        roster->members[member].is_present &= member < room->member_count;
    }
    bool is_sound = *roster->room.name && roster->room.seat_count >= match->world.team_count &&
                    path_name(room->replay) == room->replay;
    for (SeatInfo *seat = roster->seats; seat < roster->seats + roster->room.seat_count; seat++) {
        team_look_clean(&seat->look);
        is_sound &= seat->member == NONE || roster->members[seat->member].is_present;
    }
    return is_sound || error_set(error, "its seats do not fit its match");
}

bool saved_match_read(SavedMatch *saved, Bytes file, Error *error)
{
    Latest latest = {0};
    Latest checkpoint = {0};
    Bytes after_checkpoint = {0};
    if (!record_file_open(&file, &MATCH_FORMAT, error))
        return false;
    FileRecord record;
    RecordNews news;
    while ((news = record_next(&file, &record)) == RECORD_READ) {
        note(&latest, &record);
        if (record.kind == SAVED_STATE) {
            checkpoint = latest;
            after_checkpoint = file;
        }
    }
    saved->is_damaged = news == RECORD_DAMAGED;
    bool is_read = read_match(saved, &checkpoint, after_checkpoint, error) &&
                   read_room(&saved->room, &latest.room, &saved->match, error);
    if (!is_read)
        map_destroy(&saved->map);
    return is_read;
}
