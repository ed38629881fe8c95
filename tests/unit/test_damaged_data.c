/* Land, keyframes, records and saves that are wrong in one way each, and whole in every other. */
#include "base/bits.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/playback.h"
#include "proto/keyframe.h"
#include "proto/land_bytes.h"
#include "stored/field_json.h"
#include "stored/recorder.h"
#include "stored/replay.h"
#include "support/footage.h"
#include "support/kept.h"

#include <zlib.h>

enum {
    SIDE = 64,
    PLANE_BYTES = SIDE * SIDE / 8,
    LAND_ONLY = 1 << PLANE_LAND,
};

static Buffer blank_land(uint32_t planes, size_t plain_bytes)
{
    static const uint8_t blank[2 * PLANE_BYTES];
    Buffer land = {0};
    BitWriter header = {buffer_reserve(&land, 6), 6};
    bits_write(&header, SIDE, 16);
    bits_write(&header, SIDE, 16);
    bits_write(&header, planes, 16);
    land.size = 6;
    uLongf size = compressBound(plain_bytes);
    assert_int_equal(compress(buffer_reserve(&land, size), &size, blank, plain_bytes), Z_OK);
    land.size += size;
    return land;
}

/* Frees the land. */
static bool is_land_taken(Buffer land)
{
    Terrain *terrain = land_unpack(buffer_bytes(&land), &(Error){0});
    bool is_taken = terrain != NULL;
    terrain_destroy(terrain);
    buffer_destroy(&land);
    return is_taken;
}

TEST(land_holds_exactly_the_planes_that_it_names_and_nothing_after)
{
    assert_true(is_land_taken(blank_land(LAND_ONLY, PLANE_BYTES)));
    assert_false(is_land_taken(blank_land(LAND_ONLY, PLANE_BYTES - 1)));
    assert_false(is_land_taken(blank_land(LAND_ONLY, PLANE_BYTES + 1)));
    assert_false(is_land_taken(blank_land(0, 0)));
    assert_false(is_land_taken(blank_land(LAND_ONLY | 1 << PLANE_COUNT, PLANE_BYTES)));

    Buffer longer = blank_land(LAND_ONLY, PLANE_BYTES);
    buffer_append(&longer, "", 1);
    assert_false(is_land_taken(longer));
    Buffer shorter = blank_land(LAND_ONLY, PLANE_BYTES);
    shorter.size--;
    assert_false(is_land_taken(shorter));
}

static Map map_with_start_outside(void)
{
    return (Map){terrain_create(SIDE, SIDE), {NO_WATER, .spawn_count = 1, .spawns = {{SIDE + 1, 1}}}};
}

TEST(a_keyframe_needs_a_whole_description_and_starts_inside_its_map)
{
    Map map = map_with_start_outside();
    Rules rules = preset("turns");
    Buffer bytes = {0};
    keyframe_pack(&rules, &map, &bytes);
    map_destroy(&map);
    Error error;
    assert_fails_with(keyframe_unpack((Bytes){bytes.data, 4}, &rules, &map, &error), "description is damaged");
    assert_fails_with(keyframe_unpack(buffer_bytes(&bytes), &rules, &map, &error), "outside its edges");
    buffer_destroy(&bytes);
}

TEST(a_saved_map_needs_its_mark_whole_land_and_starts_inside_it)
{
    Map map = map_with_start_outside();
    Buffer bytes = {0};
    saved_map_write(&bytes, &map, (Bytes){0});
    map_destroy(&map);
    Error error;
    assert_fails_with(saved_map_read(&map, (Bytes){bytes.data, 10}, &error), "this is not a saved map");
    assert_fails_with(saved_map_read(&map, buffer_bytes(&bytes), &error), "outside its edges");
    record_add(&bytes, (FileRecord){'L', .body = {(const uint8_t *)"\x40\0\x40\0\1\0?", 7}});
    assert_fails_with(saved_map_read(&map, buffer_bytes(&bytes), &error), "land is damaged");
    buffer_destroy(&bytes);
}

TEST(a_record_with_impossible_ticks_or_count_is_damaged_whatever_its_checksum)
{
    static const FileRecord records[] = {{'X', -1, 0}, {'X', 5, 4}, {'X', 0, INT32_MAX}, {'X', 0, 0, -1}};
    for (int i = 0; i < COUNT_OF(records); i++) {
        Buffer bytes = {0};
        record_add(&bytes, records[i]);
        Bytes rest = buffer_bytes(&bytes);
        assert_int_equal(record_next(&rest, &(FileRecord){0}), RECORD_DAMAGED);
        buffer_destroy(&bytes);
    }
}

TEST(a_record_that_is_cut_anywhere_is_the_end_of_its_file)
{
    Buffer bytes = {0};
    record_add(&bytes, (FileRecord){'X', .body = {(const uint8_t *)"body", 4}});
    for (size_t size = 0; size < bytes.size; size++)
        assert_int_equal(record_next(&(Bytes){bytes.data, size}, &(FileRecord){0}), RECORD_END);
    buffer_destroy(&bytes);
}

TEST(a_records_json_is_exactly_as_long_as_it_says)
{
    Buffer bytes = {0};
    record_add_json(&bytes, 'X', 0, json_object());
    Bytes rest = buffer_bytes(&bytes);
    FileRecord record;
    assert_int_equal(record_next(&rest, &record), RECORD_READ);
    Error error;
    assert_ok(record_read_fields(&record, EMPTY_TABLE, &(int){0}, &error));
    FileRecord wrong[] = {record, record};
    wrong[0].count++;
    wrong[1].body.size--;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        error = (Error){0};
        assert_fails_with(record_read_fields(&wrong[i], EMPTY_TABLE, &(int){0}, &error), "damaged or missing");
    }
    buffer_destroy(&bytes);
}

/* Of a good save that ends with one more record, whose JSON has a list for the key. */
static void assert_save_is_refused_for(char kind, const char *key)
{
    Arena *arena = arena_create(preset("turns"), 2);
    SavedRoom room = {.roster = {{"test", .seat_count = 2}, {arena->match.rules}, .seats = {{NONE}, {NONE}}}};
    Buffer file = {0};
    saved_match_begin(&file);
    saved_match_add_room(&file, &room);
    saved_match_add_checkpoint(&file, &arena->match, &arena->map);
    record_add_json(&file, kind, 0, json_pack("{s:[]}", key));
    SavedMatch *saved = NEW(SavedMatch);
    Error error;
    assert_fails_with(saved_match_read(saved, buffer_bytes(&file), &error), key);
    assert_null(saved->map.terrain);
    free(saved);
    buffer_destroy(&file);
    arena_destroy(arena);
}

TEST(a_save_with_a_wrong_value_is_refused_by_its_name_and_holds_no_map)
{
    assert_save_is_refused_for('R', "replay");
    assert_save_is_refused_for('M', "round");
}

TEST(land_that_is_read_has_nothing_past_its_edge_and_no_material_in_the_air)
{
    Terrain *sent = terrain_create(SIDE - 4, SIDE);
    Stamp dot = stamp_fill(shape_rect((Rect){0, 0, 1, 1}), MATERIAL_ROCK);
    stamp_apply(sent, &dot);
    sent->planes[PLANE_LAND][1] = UINT64_MAX;
    sent->planes[MATERIAL_ROCK][2] = UINT64_MAX;
    Buffer bytes = {0};
    land_pack(sent, &bytes);
    Error error;
    Terrain *read = land_unpack(buffer_bytes(&bytes), &error);
    assert_ok(read);
    assert_int_equal(__builtin_popcountll(read->planes[PLANE_LAND][1]), SIDE - 4);
    assert_int_equal(read->planes[MATERIAL_ROCK][2], 0);
    terrain_destroy(read);
    terrain_destroy(sent);
    buffer_destroy(&bytes);
}

TEST(a_replays_table_may_give_no_field_an_impossible_range_scale_or_size)
{
    static const struct {
        const char *key;
        json_int_t value;
    } cases[] = {{"low", INT32_MIN - 1LL},   {"low", INT32_MAX},  {"high", INT32_MAX + 1LL}, {"scale", 0},
                 {"scale", INT32_MAX + 1LL}, {"change_bits", -1}, {"change_bits", 25}};
    Dialect *dialect = NEW(Dialect);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *table = dialect_describe();
        json_t *fields = json_object_get(json_array_get(json_object_get(table, "records"), 0), "fields");
        json_object_set_new(json_array_get(fields, 0), cases[i].key, json_integer(cases[i].value));
        Error error;
        assert_fails_with(dialect_read(dialect, table, &error), "its table of fields");
        json_decref(table);
    }
    free(dialect);
}

TEST(a_replays_names_are_cleaned_before_they_are_shown)
{
    Buffer bytes = {0};
    record_file_begin(&bytes, &REPLAY_FORMAT);
    ReplayHead head = {.version = "1\x1b", .map = "m\x1b", .rules = preset("turns")};
    TEXT_COPY(head.rules.name, "r\x1b");
    json_t *json = fields_to_json(REPLAY_HEAD_FIELDS, &head);
    json_object_set_new(json, "dialect", dialect_describe());
    record_add_json(&bytes, REPLAY_HEAD, 0, json);
    record_add(&bytes, (FileRecord){REPLAY_LAND});
    Replay replay;
    Error error;
    assert_ok(replay_open(&replay, &bytes, &error));
    assert_string_equal(replay.head.version, "1");
    assert_string_equal(replay.head.map, "m");
    assert_string_equal(replay.head.rules.name, "r");
    replay_destroy(&replay);
}

TEST(an_upload_with_a_start_outside_its_map_is_refused)
{
    Map map = flat_map();
    Rules rules = rules_default();
    Buffer upload = {0};
    Error error;
    assert_ok(layout_add_spawn(&map.layout, (Point){ARENA_WIDTH, 5}, &error));
    keyframe_pack(&rules, &map, &upload);
    map_destroy(&map);
    assert_fails_with(keyframe_unpack(buffer_bytes(&upload), &rules, &map, &error), "outside its edges");
    buffer_destroy(&upload);
}

TEST(a_replay_whose_first_land_cannot_be_read_is_refused_before_any_stamp_is_applied)
{
    Map map = flat_map();
    Rules rules = rules_default();
    Shelf shelf = {0};
    Recorder *recorder = recorder_begin(&shelf, "flat", &rules, &map.layout, true);
    map.terrain->used_planes = 0; /* so it is packed without its land */
    recorder_take_land(recorder, 0, map.terrain);
    recorder_take_event(recorder, 0, &(Event){.kind = EVENT_STAMP});
    Replay replay = footage_of(recorder);
    map_destroy(&map);

    Error error;
    assert_fails_with(playback_create(&replay, &error), "land is damaged");
}

RUN_TESTS(CASE(land_holds_exactly_the_planes_that_it_names_and_nothing_after),
          CASE(a_keyframe_needs_a_whole_description_and_starts_inside_its_map),
          CASE(a_saved_map_needs_its_mark_whole_land_and_starts_inside_it),
          CASE(a_record_with_impossible_ticks_or_count_is_damaged_whatever_its_checksum),
          CASE(a_record_that_is_cut_anywhere_is_the_end_of_its_file),
          CASE(a_records_json_is_exactly_as_long_as_it_says),
          CASE(a_save_with_a_wrong_value_is_refused_by_its_name_and_holds_no_map),
          CASE(land_that_is_read_has_nothing_past_its_edge_and_no_material_in_the_air),
          CASE(a_replays_table_may_give_no_field_an_impossible_range_scale_or_size),
          CASE(a_replays_names_are_cleaned_before_they_are_shown),
          CASE(an_upload_with_a_start_outside_its_map_is_refused),
          CASE(a_replay_whose_first_land_cannot_be_read_is_refused_before_any_stamp_is_applied))
