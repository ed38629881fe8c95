/* What a recorder writes to its shelf, and how it goes on with a file that is there. */
#include "base/memory.h"
#include "files/folder.h"
#include "stored/recorder.h"
#include "support/denial.h"
#include "support/footage.h"
#include "support/kept.h"
#include "support/shelving.h"

#include <sys/stat.h>

#define OLD "old.cfreplay"

static const Event SPLASH = {EVENT_SPLASH};

/* As a server's, which keeps no copy. */
static Recorder *begin_on(const Shelf *shelf)
{
    Rules rules = rules_default();
    return recorder_begin(shelf, "lagoon", &rules, &(Layout){0}, false);
}

static void take_land_at(Recorder *recorder, int tick)
{
    Terrain *land = terrain_create(TILE_SIZE, TILE_SIZE);
    recorder_take_land(recorder, tick, land);
    terrain_destroy(land);
}

static const char *written(Shelving *shelving)
{
    shelving_work(shelving);
    Buffer bytes = bytes_of_file(only_file_in(shelving->shelf.folder, REPLAY_ENDING));
    const char *list = footage_listed(buffer_bytes(&bytes));
    buffer_destroy(&bytes);
    return list;
}

TEST(a_recording_names_its_map_and_holds_art_only_if_there_is_some)
{
    Shelving *shelving = shelving_create(1);
    Recorder *recorder = begin_on(&shelving->shelf);
    recorder_take_art(recorder, (Bytes){0});
    take_land_at(recorder, 4);
    recorder_take_art(recorder, (Bytes){(const uint8_t *)"art", 3});
    assert_int_equal(recorder_copy(recorder).size, 0);
    recorder_end(recorder, NULL);
    assert_string_equal(written(shelving), "J 4;A 0;Z 4;");
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(shelving->shelf.folder, REPLAY_ENDING), &error));
    assert_string_equal(replay.head.map, "lagoon");
    assert_int_equal(replay.art.size, 3);
    replay_destroy(&replay);
    shelving_destroy(shelving);
}

TEST(the_end_follows_all_else_at_the_latest_tick_that_was_told_of)
{
    static const struct {
        int view_tick, event_tick, land_tick;
        const char *records;
    } cases[] = {
        {9, 5, 3, "E 5-5 x1;J 3;E 5-5 x1;Z 9;"},
        {5, 9, 3, "E 9-9 x1;J 3;E 9-9 x1;Z 9;"},
        {3, 5, 9, "E 5-5 x1;J 9;E 5-5 x1;Z 9;"},
    };
    View *view = NEW(View);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Shelving *shelving = shelving_create(1);
        Recorder *recorder = begin_on(&shelving->shelf);
        recorder_take_event(recorder, cases[i].event_tick, &SPLASH);
        take_land_at(recorder, cases[i].land_tick);
        recorder_take_event(recorder, cases[i].event_tick, &SPLASH);
        view->tick = cases[i].view_tick;
        recorder_take_view(recorder, view, &view->present, true);
        recorder_end(recorder, NULL);
        assert_string_equal(written(shelving), cases[i].records);
        shelving_destroy(shelving);
    }
    free(view);
}

TEST(a_shelf_without_a_budget_is_given_nothing)
{
    Shelving *shelving = shelving_create(0);
    Recorder *recorder = begin_on(&shelving->shelf);
    take_land_at(recorder, 0);
    recorder_take_art(recorder, (Bytes){(const uint8_t *)"art", 3});
    assert_null(recorder_spool(recorder));
    recorder_end(recorder, NULL);
    assert_int_equal(shelving_work(shelving), 0);
    shelving_destroy(shelving);
}

/* Returns how many chores that took. */
static int write_bytes(Shelving *shelving, Recorder *recorder, size_t size)
{
    static const uint8_t art[1 << 20];
    Buffer framing = {0};
    record_add(&framing, (FileRecord){0});
    recorder_take_art(recorder, (Bytes){art, size - framing.size});
    buffer_destroy(&framing);
    return shelving_work(shelving);
}

TEST(the_shelf_is_pruned_whenever_more_than_a_64th_of_its_budget_has_been_written)
{
    const size_t share = (1 << 20) / 64;
    Shelving *shelving = shelving_create(1);
    Recorder *recorder = begin_on(&shelving->shelf);
    write_bytes(shelving, recorder, share + 1);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(write_bytes(shelving, recorder, share - 100), 1);
        assert_int_equal(write_bytes(shelving, recorder, 100), 1);
        assert_int_equal(write_bytes(shelving, recorder, 100), 2);
    }
    recorder_flush(recorder);
    assert_int_equal(shelving_work(shelving), 0);
    recorder_end(recorder, NULL);
    shelving_destroy(shelving);
}

TEST(a_recording_larger_than_the_budget_lasts_until_it_ends)
{
    Shelving *shelving = shelving_create(1);
    Recorder *recorder = begin_on(&shelving->shelf);
    write_bytes(shelving, recorder, 1 << 20);
    assert_string_equal(written(shelving), "A 0;");
    recorder_end(recorder, NULL);
    shelving_work(shelving);
    assert_int_equal(files_in(shelving->shelf.folder, REPLAY_ENDING), 0);
    shelving_destroy(shelving);
}

/* Adds records to what the file begins with, and shelves it as OLD. Frees the bytes. */
static Shelving *shelving_with_old(Buffer bytes)
{
    Shelving *shelving = shelving_create(1);
    Error error;
    record_add(&bytes, (FileRecord){REPLAY_LEAP, 10, 10});
    record_add(&bytes, (FileRecord){REPLAY_EVENTS, 12, 20});
    record_add(&bytes, (FileRecord){REPLAY_END, 20, 20});
    assert_ok(folder_create(shelving->shelf.folder, &error));
    assert_ok(file_write(scratch_path("shelf/" OLD), buffer_bytes(&bytes), &error));
    buffer_destroy(&bytes);
    return shelving;
}

TEST(a_reopened_recording_loses_its_end_and_all_that_reaches_past_the_tick)
{
    static const struct {
        int tick;
        const char *records;
    } cases[] = {{9, "J 9;Z 9;"}, {19, "J 10;J 19;Z 19;"}, {20, "J 10;E 12-20 x0;J 20;Z 20;"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Shelving *shelving = shelving_with_old(footage_begin(footage_head()));
        Recorder *recorder = recorder_reopen(&shelving->shelf, OLD, cases[i].tick);
        assert_non_null(recorder);
        take_land_at(recorder, cases[i].tick);
        recorder_end(recorder, NULL);
        assert_string_equal(written(shelving), cases[i].records);
        shelving_destroy(shelving);
    }
}

/* Destroys the shelving. */
static void assert_old_is_left_alone(Shelving *shelving, const char *name)
{
    Buffer before = bytes_of_file(scratch_path("shelf/" OLD));
    assert_null(recorder_reopen(&shelving->shelf, name, 10));
    shelving_destroy(shelving);
    Buffer after = bytes_of_file(scratch_path("shelf/" OLD));
    assert_int_equal(after.size, before.size);
    buffer_destroy(&before);
    buffer_destroy(&after);
}

TEST(a_file_of_other_tables_or_with_a_bad_start_is_not_reopened)
{
    json_t *head = footage_head();
    json_array_remove(json_object_get(json_object_get(head, "dialect"), "events"), 0);
    assert_old_is_left_alone(shelving_with_old(footage_begin(head)), OLD);

    Buffer unmarked = {0};
    record_add_json(&unmarked, REPLAY_HEAD, 0, footage_head());
    assert_old_is_left_alone(shelving_with_old(unmarked), OLD);

    Buffer damaged = {0};
    record_file_begin(&damaged, &REPLAY_FORMAT);
    record_add_json(&damaged, REPLAY_HEAD, -1, footage_head());
    assert_old_is_left_alone(shelving_with_old(damaged), OLD);
}

TEST(nothing_is_reopened_that_is_gone_or_read_only_or_has_no_budget)
{
    assert_old_is_left_alone(shelving_with_old(footage_begin(footage_head())), "gone.cfreplay");

    Shelving *shelving = shelving_with_old(footage_begin(footage_head()));
    heed_file_modes();
    assert_int_equal(chmod(scratch_path("shelf/" OLD), S_IRUSR), 0);
    assert_old_is_left_alone(shelving, OLD);

    shelving = shelving_with_old(footage_begin(footage_head()));
    shelving->shelf.budget_mib = 0;
    assert_old_is_left_alone(shelving, OLD);
}

TEST(land_that_is_older_than_the_last_event_does_not_bring_the_end_forward)
{
    Shelving *shelving = shelving_create(1);
    Recorder *recorder = begin_on(&shelving->shelf);
    recorder_take_event(recorder, 9, &SPLASH);
    take_land_at(recorder, 3);
    recorder_end(recorder, NULL);
    assert_string_equal(written(shelving), "E 9-9 x1;J 3;Z 9;");
    shelving_destroy(shelving);
}

RUN_TESTS(CASE(a_recording_names_its_map_and_holds_art_only_if_there_is_some),
          CASE(the_end_follows_all_else_at_the_latest_tick_that_was_told_of),
          CASE(a_shelf_without_a_budget_is_given_nothing),
          CASE(the_shelf_is_pruned_whenever_more_than_a_64th_of_its_budget_has_been_written),
          CASE(a_recording_larger_than_the_budget_lasts_until_it_ends),
          CASE(a_reopened_recording_loses_its_end_and_all_that_reaches_past_the_tick),
          CASE(a_file_of_other_tables_or_with_a_bad_start_is_not_reopened),
          CASE(nothing_is_reopened_that_is_gone_or_read_only_or_has_no_budget),
          CASE(land_that_is_older_than_the_last_event_does_not_bring_the_end_forward))
