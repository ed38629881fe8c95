/* How views are batched into records, and when a client's recording is written out. */
#include "base/memory.h"
#include "base/text.h"
#include "core/tape.h"
#include "support/arena.h"

static const Shelf NO_SHELF;

typedef struct Studio {
    Recorder *recorder;
    View view; /* of one unit */
    char records[200];
} Studio;

static Studio *studio_create(void)
{
    Studio *studio = NEW(Studio);
    Rules rules = rules_default();
    studio->recorder = recorder_begin(&NO_SHELF, "flat", &rules, &(Layout){0}, true);
    slots_add(&studio->view.present, SLOT_UNITS);
    studio->view.records[SLOT_UNITS].unit.facing = 1;
    return studio;
}

static void studio_destroy(Studio *studio)
{
    recorder_end(studio->recorder, NULL);
    free(studio);
}

static void move_at(Studio *studio, int tick)
{
    studio->view.tick = tick;
    studio->view.records[SLOT_UNITS].mover.x++;
    recorder_take_view(studio->recorder, &studio->view, &studio->view.present, true);
}

static void rest_at(Studio *studio, int tick, bool is_complete)
{
    studio->view.tick = tick;
    recorder_take_view(studio->recorder, &studio->view, &(SlotSet){0}, is_complete);
}

/* Flushes, and lists each record of views as its kind, its ticks and how many it holds. */
static const char *flushed(Studio *studio)
{
    recorder_flush(studio->recorder);
    Bytes rest = recorder_copy(studio->recorder);
    Error error;
    assert_ok(record_file_open(&rest, &REPLAY_FORMAT, &error));
    studio->records[0] = '\0';
    for (FileRecord record; record_next(&rest, &record) == RECORD_READ;)
        if (record.kind != REPLAY_HEAD)
            TEXT_APPEND(studio->records, "%c %d-%d x%d;", record.kind, record.first_tick, record.last_tick,
                        record.count);
    return studio->records;
}

TEST(the_first_batch_is_whole_and_then_the_first_to_begin_thirty_seconds_later)
{
    Studio *studio = studio_create();
    move_at(studio, 2);
    move_at(studio, 4);
    recorder_flush(studio->recorder);
    move_at(studio, 1500);
    move_at(studio, 1502);
    assert_string_equal(flushed(studio), "W 2-4 x2;V 1500-1502 x2;");
    move_at(studio, 1504);
    recorder_flush(studio->recorder);
    move_at(studio, 1506);
    assert_string_equal(flushed(studio), "W 2-4 x2;V 1500-1502 x2;W 1504-1504 x1;V 1506-1506 x1;");
    studio_destroy(studio);
}

TEST(a_stillness_costs_one_empty_view_at_its_end)
{
    Studio *studio = studio_create();
    move_at(studio, 2);
    for (int tick = 4; tick <= 100; tick += 2)
        rest_at(studio, tick, true);
    assert_string_equal(flushed(studio), "W 2-2 x1;");
    move_at(studio, 102);
    move_at(studio, 104);
    assert_string_equal(flushed(studio), "W 2-2 x1;V 100-104 x3;");
    studio_destroy(studio);
}

TEST(a_view_with_parts_missing_proves_no_stillness)
{
    Studio *studio = studio_create();
    move_at(studio, 2);
    rest_at(studio, 4, true);
    rest_at(studio, 6, false);
    move_at(studio, 8);
    assert_string_equal(flushed(studio), "W 2-8 x2;");
    studio_destroy(studio);
}

TEST(a_whole_view_begins_its_own_record_even_if_nothing_has_moved)
{
    Studio *studio = studio_create();
    move_at(studio, 2);
    recorder_flush(studio->recorder);
    rest_at(studio, 1500, true);
    rest_at(studio, 1502, true);
    assert_string_equal(flushed(studio), "W 2-2 x1;V 1500-1500 x1;W 1502-1502 x1;");
    studio_destroy(studio);
}

TEST(a_tape_is_flushed_after_every_4096_events_and_views_though_no_land_hash_comes)
{
    Studio *studio = studio_create();
    Roster *roster = NEW(Roster);
    Tape tape = {&NO_SHELF, roster, studio->recorder};
    size_t size = 0;
    for (int item = 1; item <= 2 * 4096; item++) {
        studio->view.tick = item;
        if (item % 2)
            tape_take_event(&tape, item, &(Event){.kind = EVENT_SPLASH});
        else
            tape_take_view(&tape, &studio->view, &studio->view.present, true);
        assert_int_equal(recorder_copy(tape.recorder).size > size, item % 4096 == 0);
        size = recorder_copy(tape.recorder).size;
    }
    free(roster);
    studio_destroy(studio);
}

RUN_TESTS(CASE(the_first_batch_is_whole_and_then_the_first_to_begin_thirty_seconds_later),
          CASE(a_stillness_costs_one_empty_view_at_its_end), CASE(a_view_with_parts_missing_proves_no_stillness),
          CASE(a_whole_view_begins_its_own_record_even_if_nothing_has_moved),
          CASE(a_tape_is_flushed_after_every_4096_events_and_views_though_no_land_hash_comes))
