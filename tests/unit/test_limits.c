/* The limits of docs/limits.md that concern files and maps, and that no other test passes. */
#include "base/memory.h"
#include "files/folder.h"
#include "files/grid_map.h"
#include "files/map_file.h"
#include "files/map_notes.h"
#include "files/picture_map.h"
#include "files/rules_file.h"
#include "proto/land_bytes.h"
#include "rules/spawn.h"
#include "sim/body.h"
#include "stored/field_json.h"
#include "stored/replay.h"
#include "support/kept.h"
#include "support/scratch.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static const uint32_t OVERSIZES[][2] = {{32001, 1}, {1, 32001}, {8193, 8192}, {65535, 65535}};

/* It takes no room on the disk. */
static const char *hollow_file(const char *name, off_t size)
{
    const char *path = scratch_write(name, "");
    assert_int_equal(truncate(path, size), 0);
    return path;
}

TEST(a_file_past_its_limit_is_refused_unread)
{
    Error error;
    assert_fails_with(rules_load(hollow_file("big.ini", MAX_TEXT_FILE_BYTES + 1), &(Rules){0}, &error),
                      "larger than the limit of 4096 KiB");
    assert_fails_with(map_load(hollow_file("big.png", MAX_ART_BYTES + 1), 0, &(Map){0}, &error),
                      "larger than the limit of 262144 KiB");
    assert_fails_with(replay_load(&(Replay){0}, hollow_file("big.cfreplay", MAX_REPLAY_BYTES + 1), &error),
                      "larger than the limit of 1048576 KiB");

    Sandbox *sandbox = sandbox_keeping();
    assert_ok(folder_create(sandbox->config.matches_folder, &error));
    hollow_file("data/matches/big.cfmatch", MAX_SAVED_BYTES + 1);
    assert_int_equal(sandbox_resume(sandbox), 0);
    assert_contains(sandbox_log(sandbox), "larger than the limit of 1048576 KiB");
    sandbox_destroy(sandbox);
}

TEST(a_grid_has_the_limit_of_text_though_it_is_read_as_a_picture_may_be)
{
    Error error;
    assert_fails_with(map_load(hollow_file("big.txt", MAX_TEXT_FILE_BYTES + 1), 0, &(Map){0}, &error),
                      "big.txt: the file is larger than the limit of 4096 KiB");
    assert_fails_with(map_load(hollow_file("big.txt", MAX_TEXT_FILE_BYTES), 0, &(Map){0}, &error),
                      "big.txt: this is not UTF-8 text");
}

static void keep_complaint(void *kept, const Error *error)
{
    *(Error *)kept = *error;
}

TEST(a_recording_grows_no_larger_than_can_be_read)
{
    Error complaint = {""};
    Disk disk = {worker_create(WORKER_INLINE), keep_complaint, &complaint};
    const char *path = hollow_file("long.cfreplay", MAX_REPLAY_BYTES - 4);
    Spool *spool = spool_open(&disk, path);
    for (int i = 0; i < 2; i++) {
        Buffer bytes = {0};
        buffer_append(&bytes, "more", i ? 1 : 4);
        spool_add(spool, &bytes);
    }
    spool_close(spool);
    worker_destroy(disk.worker);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_size, MAX_REPLAY_BYTES);
    assert_contains(complaint.message, "long.cfreplay: File too large");
}

TEST(an_endless_file_is_refused_at_the_limit)
{
    Error error;
    assert_fails_with(rules_load("/dev/zero", &(Rules){0}, &error), "larger than the limit");
}

TEST(a_picture_past_the_largest_map_is_refused_at_its_header)
{
    for (int i = 0; i < COUNT_OF(OVERSIZES); i++) {
        uint8_t start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDRwide tal\x08\x06\0\0\0CRC.\0\0\0\1IDAT";
        memcpy(start + 16, (uint32_t[]){htonl(OVERSIZES[i][0]), htonl(OVERSIZES[i][1])}, 8);
        memcpy(start + 29, &(uint32_t){htonl((uint32_t)crc32(0, start + 12, 17))}, 4);
        Buffer png = {0};
        Error error;
        buffer_append(&png, start, sizeof start);
        assert_fails_with(picture_map_parse(&png, &(Map){0}, &error), "32000 pixels a side and 64 megapixels");
        buffer_destroy(&png);
    }
}

TEST(so_is_packed_land)
{
    for (int i = 0; i < COUNT_OF(OVERSIZES); i++) {
        uint8_t header[6];
        BitWriter writer = BIT_WRITER(header);
        bits_write(&writer, OVERSIZES[i][0], 16);
        bits_write(&writer, OVERSIZES[i][1], 16);
        bits_write(&writer, 1, 16);
        Error error;
        assert_fails_with(land_unpack(bits_written(&writer), &error), "32000 pixels a side and 64 megapixels");
    }
}

TEST(so_is_a_grid)
{
    static char text[300 * 300 + 1];
    for (int i = 0; i < 300 * 300; i++)
        text[i] = i % 300 == 299 ? '\n' : '#';
    Error error;
    assert_fails_with(grid_map_parse("big.txt", text, &(Map){0}, &error), "64 megapixels");
    assert_contains(error.message, "big.txt:300:299: ");
}

TEST(a_grid_may_be_1000_tiles_high)
{
    char text[2 * 1000 + 1] = "";
    for (int i = 0; i < 2 * 1000; i++)
        text[i] = i % 2 ? '\n' : '#';
    Map map;
    Error error;
    assert_ok(grid_map_parse("tall.txt", text, &map, &error));
    assert_int_equal(land_pixels(map.terrain), GRID_TILE * MAX_TERRAIN_SIDE);
    map_destroy(&map);
}

TEST(a_grid_is_refused_at_its_129th_start)
{
    char text[MAX_SPAWNS + 2] = "";
    memset(text, 'S', MAX_SPAWNS + 1);
    Error error;
    assert_fails_with(grid_map_parse("crowd.txt", text, &(Map){0}, &error),
                      "crowd.txt:1:129: a map holds at most 128 starts");
}

TEST(a_map_holds_128_starts_and_256_zones)
{
    Map map = flat_map();
    Error error;
    for (int i = 0; i < MAX_SPAWNS; i++)
        assert_ok(ini_read_text("map.ini", "spawn = 5 5", map_note_apply, &map, &error));
    assert_fails_with(ini_read_text("map.ini", "spawn = 5 5", map_note_apply, &map, &error), "at most 128 starts");
    for (int i = 0; i < MAX_ZONES; i++)
        assert_ok(ini_read_text("map.ini", "goal = 5 5 9 9", map_note_apply, &map, &error));
    assert_fails_with(ini_read_text("map.ini", "goal = 5 5 9 9", map_note_apply, &map, &error), "at most 256 gates");
    map_destroy(&map);
}

TEST(on_the_tallest_map_the_search_for_a_start_is_no_longer_than_on_a_usual_one)
{
    Arena *arena = NEW(Arena);
    arena->map = (Map){terrain_create(64, MAX_TERRAIN_SIDE), {NO_WATER}};
    arena->match.world.water_level = NO_WATER;
    Sim sim = arena_sim(arena);
    Point corner;
    /* Each column that it looks down takes one random number. */
    assert_false(spawn_find_ground(&sim, 0, &corner));
    int columns = 0;
    for (Random random = {0}; random.state != sim.world->random.state; random_next(&random))
        columns++;
    assert_between(columns * MAX_TERRAIN_SIDE, 1, 300 * 2048);

    /* A marked start is dropped to the ground only if that is near. */
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){0, 3000, 64, 1}), MATERIAL_LAND));
    sim_stamp(&sim, stamp_fill(shape_rect((Rect){0, 9000, 64, 1}), MATERIAL_LAND));
    arena->map.layout = (Layout){NO_WATER, .spawn_count = 2, .spawns = {{32, 100}, {32, 8000}}};
    assert_true(spawn_find(&sim, &corner));
    assert_int_equal(corner.y, 9000 - UNIT_HEIGHT);
    arena_destroy(arena);
}

TEST(a_shot_is_refused_and_costs_nothing_when_512_bodies_are_in_play)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Sim sim = arena_sim(arena);
    for (int i = 0; body_add(&sim, MINE_SHELL, NONE, vec_from_point((Point){1200 + i, 500}), (Vec){0}); i++)
        assert_between(i, 0, MAX_BODIES - 1);
    int weapon = weapon_named("dynamite");
    int ammo = (int)arena->match.world.teams[0].ammo[weapon];
    arena->inputs.teams[0].weapon = weapon;
    arena_press(arena, 0, BUTTON_FIRE, 2);
    assert_true(ammo > 0 && arena->counts[EVENT_REFUSED] == 1 && arena->counts[EVENT_FIRED] == 0);
    assert_int_equal(arena->match.world.teams[0].ammo[weapon], ammo);
    assert_int_equal(live_bodies(&arena->match.world), MAX_BODIES);
    arena_destroy(arena);
}

static bool reads_back(json_t *value, Error *error)
{
    Buffer file = {0};
    FileRecord record;
    record_add_json(&file, 'J', 0, value);
    assert_int_equal(record_next(&(Bytes){file.data, file.size}, &record), RECORD_READ);
    json_t *read = record_json(&record, error);
    bool is_read = read;
    json_decref(read);
    buffer_destroy(&file);
    return is_read;
}

TEST(a_record_holds_the_fullest_match_but_not_4_mib_of_json)
{
    Error error;
    Match *match = NEW(Match);
    match->crater_count = MAX_CRATERS;
    match->world.team_count = MAX_TEAMS;
    match->world.unit_count = MAX_UNITS;
    match->world.body_count = MAX_BODIES;
    assert_ok(reads_back(fields_to_json(MATCH_FIELDS, match), &error));
    free(match);
    assert_fails_with(reads_back(json_pack("[o]", json_sprintf("%*s", 4 << 20, "")), &error), "is larger than 4 MiB");
}

TEST(a_stored_list_past_its_capacity_is_refused)
{
    json_t *values = json_array();
    for (int i = 0; i <= CHART_POINTS; i++)
        json_array_append_new(values, json_integer(i));
    json_t *chart = json_pack("{so}", "values", values);
    Error error;
    assert_fails_with(fields_from_json(CHART_FIELDS, &(Chart){0}, chart, &error), "values: the list is longer than 64");
    json_decref(chart);
}

TEST(a_replays_table_holds_64_kinds_of_48_fields)
{
    Dialect *dialect = NEW(Dialect);
    for (int has_many_fields = 0; has_many_fields <= 1; has_many_fields++) {
        json_t *table = dialect_describe();
        json_t *list = json_object_get(table, "events");
        list = has_many_fields ? json_object_get(json_array_get(list, 0), "fields") : list;
        Error error;
        while (json_array_size(list) < (has_many_fields ? MAX_STORED_FIELDS : MAX_STORED_KINDS))
            json_array_append(list, json_array_get(list, 0));
        assert_ok(dialect_read(dialect, table, &error));
        json_array_append(list, json_array_get(list, 0));
        assert_fails_with(dialect_read(dialect, table, &error), "its table of fields");
        json_decref(table);
    }
    free(dialect);
}

TEST(a_saved_match_is_stepped_through_1000_batches_at_most)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    SavedRoom room = {.roster = {{"test", .seat_count = 2}, {arena->match.rules}}};
    room.roster.seats[0].member = room.roster.seats[1].member = NONE;
    InputLog *log = NEW(InputLog);
    Buffer file = {0};
    saved_match_begin(&file);
    saved_match_add_room(&file, &room);
    saved_match_add_checkpoint(&file, &arena->match, &arena->map);
    for (int batch = 0; batch < 1010; batch++) {
        arena_run(arena, 1);
        input_log_add_tick(log, &arena->inputs, 2);
        saved_match_add_inputs(&file, log, &arena->match);
    }
    SavedMatch *saved = NEW(SavedMatch);
    Error error;
    assert_ok(saved_match_read(saved, buffer_bytes(&file), &error));
    assert_int_equal(saved->ticks_missed, 10);
    assert_int_equal(saved->match.world.tick, arena->match.world.tick - 10);
    saved_match_free(saved);
    buffer_destroy(&file);
    free(log);
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_file_past_its_limit_is_refused_unread),
          CASE(a_grid_has_the_limit_of_text_though_it_is_read_as_a_picture_may_be),
          CASE(a_recording_grows_no_larger_than_can_be_read), CASE(an_endless_file_is_refused_at_the_limit),
          CASE(a_picture_past_the_largest_map_is_refused_at_its_header), CASE(so_is_packed_land), CASE(so_is_a_grid),
          CASE(a_grid_may_be_1000_tiles_high), CASE(a_grid_is_refused_at_its_129th_start),
          CASE(a_map_holds_128_starts_and_256_zones),
          CASE(on_the_tallest_map_the_search_for_a_start_is_no_longer_than_on_a_usual_one),
          CASE(a_shot_is_refused_and_costs_nothing_when_512_bodies_are_in_play),
          CASE(a_record_holds_the_fullest_match_but_not_4_mib_of_json),
          CASE(a_stored_list_past_its_capacity_is_refused), CASE(a_replays_table_holds_64_kinds_of_48_fields),
          CASE(a_saved_match_is_stepped_through_1000_batches_at_most))
