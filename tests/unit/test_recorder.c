/* How a match is batched into records, and when a client's recording is written out. */
#include "base/memory.h"
#include "base/text.h"
#include "core/tape.h"
#include "support/footage.h"

static const Shelf NO_SHELF;

typedef struct Studio {
    Recorder *recorder;
    View view; /* of one unit */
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

static void splash_at(Studio *studio, int tick, int count)
{
    for (int i = 0; i < count; i++)
        recorder_take_event(studio->recorder, tick, &(Event){EVENT_SPLASH});
}

static const char *flushed(Studio *studio)
{
    recorder_flush(studio->recorder);
    return footage_listed(recorder_copy(studio->recorder));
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

TEST(a_change_to_a_pilot_alone_is_not_recorded)
{
    Studio *studio = studio_create();
    move_at(studio, 2);
    slots_add(&studio->view.present, SLOT_PILOTS);
    rest_at(studio, 4, true);
    assert_string_equal(flushed(studio), "W 2-2 x1;");
    studio_destroy(studio);
}

TEST(an_event_that_comes_out_of_order_takes_the_tick_of_the_one_before)
{
    Studio *studio = studio_create();
    splash_at(studio, 5, 1);
    splash_at(studio, 9, 1);
    splash_at(studio, 3, 1);
    assert_string_equal(flushed(studio), "E 5-9 x3;");
    studio_destroy(studio);
}

TEST(the_land_is_recorded_again_at_the_first_mark_after_each_8000_events)
{
    Studio *studio = studio_create();
    Terrain *land = terrain_create(TILE_SIZE, TILE_SIZE);
    recorder_take_land(studio->recorder, 0, land);
    assert_string_equal(footage_listed(recorder_copy(studio->recorder)), "J 0;");
    static const int counts[] = {7999, 1, 1};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        splash_at(studio, i + 1, counts[i]);
        recorder_mark(studio->recorder, i + 1, land);
    }
    assert_string_equal(flushed(studio), "J 0;E 1-1 x7999;# 1;E 2-2 x1;# 2;L 2;E 3-3 x1;# 3;");
    terrain_destroy(land);
    studio_destroy(studio);
}

TEST(the_cast_is_recorded_only_when_its_seats_looks_or_point_of_view_change)
{
    static const struct {
        int seats;
        TeamSet teams;
        const char *first_name;
    } casts[] = {{2, 0, "Ada"}, {2, 0, "Ada"}, {2, 1, "Ada"}, {2, 1, "Ada"}, {1, 1, "Ada"}, {1, 1, "Bob"}};
    Studio *studio = studio_create();
    Roster *roster = NEW(Roster);
    for (int tick = 0; tick < COUNT_OF(casts); tick++) {
        roster->room.seat_count = casts[tick].seats;
        TEXT_COPY(roster->seats[0].look.name, casts[tick].first_name);
        recorder_take_cast(studio->recorder, tick, roster, casts[tick].teams);
    }
    assert_string_equal(flushed(studio), "C 0;C 2;C 4;C 5;");
    free(roster);
    studio_destroy(studio);
}

TEST(the_copy_is_given_up_for_good_once_it_holds_64_mebibytes)
{
    Studio *studio = studio_create();
    size_t size = 0;
    do {
        size = recorder_copy(studio->recorder).size;
        for (int i = 0; i < 20000; i++)
            recorder_take_event(studio->recorder, 1, &(Event){EVENT_STAMP});
        recorder_flush(studio->recorder);
    } while (recorder_copy(studio->recorder).size > size && size < 65 << 20);
    assert_between(size, 64 << 20, (65 << 20) - 1);
    splash_at(studio, 2, 1);
    recorder_flush(studio->recorder);
    assert_int_equal(recorder_copy(studio->recorder).size, 0);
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
          CASE(a_change_to_a_pilot_alone_is_not_recorded),
          CASE(an_event_that_comes_out_of_order_takes_the_tick_of_the_one_before),
          CASE(the_land_is_recorded_again_at_the_first_mark_after_each_8000_events),
          CASE(the_cast_is_recorded_only_when_its_seats_looks_or_point_of_view_change),
          CASE(the_copy_is_given_up_for_good_once_it_holds_64_mebibytes),
          CASE(a_tape_is_flushed_after_every_4096_events_and_views_though_no_land_hash_comes))
