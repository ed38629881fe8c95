/* Reading a replay's events and views: those that a recorder wrote, and those that none would. */
#include "base/field_bits.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/event_bits.h"
#include "stored/recorder.h"
#include "stored/reel.h"
#include "support/arena.h"
#include "support/footage.h"

#include <time.h>

enum {
    SIDE = 128,
    UNIT_RUN = 3, /* of RECORDED_RUNS */
};

static const Shelf NO_SHELF;

static Terrain *solid_land(void)
{
    Terrain *land = terrain_create(SIDE, SIDE);
    Stamp fill = stamp_fill(shape_rect(terrain_bounds(land)), MATERIAL_LAND);
    stamp_apply(land, &fill);
    return land;
}

static Recorder *recorder_on(const Terrain *land)
{
    Rules rules = rules_default();
    Recorder *recorder = recorder_begin(&NO_SHELF, "solid", &rules, &(Layout){0}, true);
    recorder_take_land(recorder, 0, land);
    return recorder;
}

/* Each event's name, or record's kind, and its tick. Good until the next call. */
static const char *happenings_until(Reel *reel, int tick)
{
    static char list[200];
    *list = '\0';
    for (Happening next; reel_next(reel, tick, &next);) {
        if (next.record)
            TEXT_APPEND(list, "%c %d;", next.record->kind, next.tick);
        else
            TEXT_APPEND(list, "%s %d;", event_kind_name((int)next.event.kind), next.tick);
    }
    return list;
}

TEST(the_land_at_a_tick_has_the_stamps_up_to_that_tick_and_no_other_change)
{
    Terrain *land = solid_land();
    Recorder *recorder = recorder_on(land);
    uint64_t hashes[6] = {terrain_hash(land)};
    for (int tick = 1; tick < COUNT_OF(hashes); tick++) {
        Event event = {EVENT_STAMP, .stamp = stamp_erase(shape_circle((Point){20 * tick, 60}, 8))};
        stamp_apply(land, &event.stamp);
        hashes[tick] = terrain_hash(land);
        recorder_take_event(recorder, tick, &event);
        recorder_take_event(recorder, tick, &(Event){EVENT_SPLASH});
        if (tick % 2)
            recorder_mark(recorder, tick, land);
    }
    terrain_destroy(land);
    Replay replay = footage_of(recorder);
    for (int tick = 0; tick < COUNT_OF(hashes); tick++) {
        Error error;
        land = reel_seek_land(&(Reel){0}, &replay, tick, &error);
        assert_ok(land);
        assert_int_equal(terrain_hash(land), hashes[tick]);
        terrain_destroy(land);
    }
    replay_destroy(&replay);
}

/* Two units, of which the first walks and the second is away in the middle. */
static void stage(View *view, int tick)
{
    view->tick = tick;
    view->present = (SlotSet){0};
    for (int unit = 0; unit < (tick == 4 || tick == 1502 ? 1 : 2); unit++) {
        slots_add(&view->present, SLOT_UNITS + unit);
        view->records[SLOT_UNITS + unit].unit = (UnitView){{unit ? 50 : tick, 70}, unit, .health = 30, .facing = 1};
    }
}

static const int STAGED_TICKS[] = {2, 4, 6, 8, 1502, 1504};

/* Each two views have a record, and the third record is whole. */
static Replay staged_replay(void)
{
    Terrain *land = solid_land();
    Recorder *recorder = recorder_on(land);
    View *view = NEW(View);
    SlotSet walker = {0};
    slots_add(&walker, SLOT_UNITS);
    for (int i = 0; i < COUNT_OF(STAGED_TICKS); i++) {
        stage(view, STAGED_TICKS[i]);
        recorder_take_view(recorder, view, &walker, i != 3);
        if (i % 2)
            recorder_flush(recorder);
    }
    free(view);
    terrain_destroy(land);
    Replay replay = footage_of(recorder);
    assert_string_equal(footage_listed(buffer_bytes(&replay.bytes)), "J 0;W 2-4 x2;V 6-8 x2;W 1502-1504 x2;");
    return replay;
}

static void assert_shows(const ViewReel *views, int tick)
{
    View *view = NEW(View);
    stage(view, tick);
    assert_int_equal(views->view.tick, tick);
    assert_memory_equal(&views->view.present, &view->present, sizeof(SlotSet));
    FOR_EACH_SLOT (slot, &view->present)
        assert_true(fields_equal(slot_fields(slot), &views->view.records[slot], &view->records[slot]));
    free(view);
}

static bool shows_nothing(const ViewReel *views)
{
    return slots_next(&views->view.present, 0) == SLOT_COUNT;
}

TEST(views_come_back_as_recorded_each_at_its_tick_with_what_it_updated)
{
    Replay replay = staged_replay();
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, 0);
    for (int i = 0; i < COUNT_OF(STAGED_TICKS); i++) {
        int tick = STAGED_TICKS[i];
        assert_false(view_reel_next(views, tick - 1));
        if (i)
            assert_shows(views, STAGED_TICKS[i - 1]);
        assert_true(view_reel_next(views, tick));
        assert_shows(views, tick);
        assert_int_equal(views->is_complete, i != 3);
        assert_true(slots_have(&views->updated, SLOT_UNITS));
        assert_int_equal(slots_have(&views->updated, SLOT_UNITS + 1), tick != 8);
    }
    assert_false(view_reel_next(views, MAX_TICK));
    free(views);
    replay_destroy(&replay);
}

TEST(a_seek_back_gives_the_last_view_by_that_tick_and_before_the_first_nothing)
{
    Replay replay = staged_replay();
    ViewReel *views = NEW(ViewReel);
    for (int i = COUNT_OF(STAGED_TICKS) - 1; i >= 0; i--) {
        view_reel_seek(views, &replay, STAGED_TICKS[i] + 1);
        assert_shows(views, STAGED_TICKS[i]);
    }
    view_reel_seek(views, &replay, 1);
    assert_true(shows_nothing(views));
    free(views);
    replay_destroy(&replay);
}

TEST(a_stillness_is_read_as_a_view_that_updates_nothing_just_before_the_next_move)
{
    Terrain *land = solid_land();
    Recorder *recorder = recorder_on(land);
    View *view = NEW(View);
    stage(view, 2);
    recorder_take_view(recorder, view, &view->present, true);
    view->tick = 98;
    recorder_take_view(recorder, view, &(SlotSet){0}, true);
    stage(view, 100);
    recorder_take_view(recorder, view, &view->present, true);
    Replay replay = footage_of(recorder);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, 2);
    assert_true(view_reel_next(views, MAX_TICK) && views->view.tick == 98 && views->is_complete);
    assert_int_equal(slots_next(&views->updated, 0), SLOT_COUNT);
    assert_true(view_reel_next(views, MAX_TICK));
    assert_shows(views, 100);
    free(views);
    free(view);
    terrain_destroy(land);
    replay_destroy(&replay);
}

TEST(a_field_that_the_file_lacks_reads_as_zero_whatever_was_read_before)
{
    Replay replay = staged_replay();
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, 2);
    json_t *head = footage_head();
    json_t *unit = entry_named(json_object_get(head, "dialect"), "records", "unit");
    json_object_set_new(entry_named(unit, "fields", "health"), "name", json_string("vigour"));
    Buffer bytes = footage_begin(head);
    for (int i = 0; i < replay_record_count(&replay); i++)
        record_add(&bytes, *replay_record(&replay, i));
    Replay other = footage_open(&bytes);
    view_reel_seek(views, &other, 2);
    assert_int_equal(view_unit(&views->view, 0)->mover.y, 70);
    assert_int_equal(view_unit(&views->view, 0)->health, 0);
    free(views);
    replay_destroy(&other);
    replay_destroy(&replay);
}

/* With a record for the land, which nothing here unpacks. */
static Buffer begin_by_hand(json_t *head)
{
    Buffer bytes = footage_begin(head);
    record_add(&bytes, (FileRecord){REPLAY_LEAP});
    return bytes;
}

/* A splash, and a fizzle after the gap, whatever the record claims. */
static void add_two_events(Buffer *bytes, FileRecord record, uint32_t gap_ticks)
{
    uint8_t body[32];
    BitWriter writer = BIT_WRITER(body);
    bits_write_small(&writer, 0, 0);
    event_write(&(Event){EVENT_SPLASH}, &writer);
    bits_write_small(&writer, gap_ticks, 0);
    event_write(&(Event){EVENT_FIZZLE}, &writer);
    record.body = bits_written(&writer);
    record_add(bytes, record);
}

TEST(events_hashes_and_land_come_in_order_and_none_before_its_tick)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_two_events(&bytes, (FileRecord){REPLAY_EVENTS, 3, 5, 2}, 2);
    record_add(&bytes, (FileRecord){'?', 99, 99, 1});
    record_add(&bytes, (FileRecord){REPLAY_HASH, 7, 7});
    record_add(&bytes, (FileRecord){REPLAY_LAND, 7, 7});
    Replay replay = footage_open(&bytes);
    Reel reel = {&replay, NONE};
    assert_string_equal(happenings_until(&reel, 4), "J 0;splash 3;");
    assert_string_equal(happenings_until(&reel, 6), "fizzle 5;");
    assert_string_equal(happenings_until(&reel, 7), "# 7;L 7;");
    assert_string_equal(happenings_until(&reel, MAX_TICK), "");
    assert_int_equal(reel.record, replay_record_count(&replay) - 1);
    replay_destroy(&replay);
}

TEST(an_event_of_a_kind_that_this_version_lacks_is_passed_over)
{
    json_t *head = footage_head();
    json_object_set_new(entry_named(json_object_get(head, "dialect"), "events", "splash"), "name", json_string("hail"));
    Buffer bytes = begin_by_hand(head);
    add_two_events(&bytes, (FileRecord){REPLAY_EVENTS, 3, 5, 2}, 2);
    Replay replay = footage_open(&bytes);
    Reel reel = {&replay, NONE};
    assert_string_equal(happenings_until(&reel, MAX_TICK), "J 0;fizzle 5;");
    assert_false(reel.is_damaged);
    replay_destroy(&replay);
}

TEST(no_event_is_later_than_its_record_and_only_a_record_of_events_holds_any)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_two_events(&bytes, (FileRecord){REPLAY_EVENTS, 3, 5, 2}, INT32_MAX);
    add_two_events(&bytes, (FileRecord){REPLAY_HASH, 7, 7, 2}, 0);
    Replay replay = footage_open(&bytes);
    assert_string_equal(happenings_until(&(Reel){&replay, NONE}, MAX_TICK), "J 0;splash 3;fizzle 5;# 7;");
    replay_destroy(&replay);
}

TEST(a_record_with_fewer_events_than_it_claims_ends_the_reel_as_damaged)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_two_events(&bytes, (FileRecord){REPLAY_EVENTS, 3, 5, INT32_MAX}, 2);
    record_add(&bytes, (FileRecord){REPLAY_HASH, 7, 7});
    Replay replay = footage_open(&bytes);
    Reel reel = {&replay, NONE};
    assert_string_equal(happenings_until(&reel, MAX_TICK), "J 0;splash 3;fizzle 5;");
    assert_true(reel.is_damaged);
    replay_destroy(&replay);
}

/* A view in which the unit of this index appears, all zeros. */
static void add_view_of(Buffer *bytes, FileRecord record, uint32_t unit)
{
    uint8_t body[32];
    BitWriter writer = BIT_WRITER(body);
    bits_write_small(&writer, 0, 0);
    bits_write(&writer, true, 1); /* nothing is left out */
    bits_write(&writer, true, 1); /* an entry follows */
    bits_write_ranged(&writer, UNIT_RUN, 0, RECORDED_RUN_COUNT - 1);
    bits_write_small(&writer, unit, 2);
    bits_write(&writer, true, 1); /* it is present */
    fields_write_delta(slot_fields(SLOT_UNITS), &(UnitView){0}, &(UnitView){0}, &writer);
    bits_write(&writer, false, 1);
    record.body = bits_written(&writer);
    record_add(bytes, record);
}

TEST(a_view_of_a_unit_past_the_last_touches_no_slot_and_ends_the_reel_as_damaged)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_view_of(&bytes, (FileRecord){REPLAY_WHOLE_VIEWS, 2, 2, 1}, MAX_UNITS - 1);
    add_view_of(&bytes, (FileRecord){REPLAY_VIEWS, 4, 4, 2}, MAX_UNITS);
    add_view_of(&bytes, (FileRecord){REPLAY_VIEWS, 6, 6, 1}, 0);
    Replay replay = footage_open(&bytes);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, MAX_TICK);
    assert_true(views->reel.is_damaged && !views->reel.items_left);
    assert_false(view_reel_next(views, MAX_TICK));
    SlotSet last_unit = {0};
    slots_add(&last_unit, SLOT_UNITS + MAX_UNITS - 1);
    assert_memory_equal(&views->view.present, &last_unit, sizeof last_unit);
    free(views);
    replay_destroy(&replay);
}

TEST(views_that_follow_no_whole_one_are_not_shown)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_view_of(&bytes, (FileRecord){REPLAY_VIEWS, 2, 2, 1}, 0);
    Replay replay = footage_open(&bytes);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, MAX_TICK);
    assert_true(shows_nothing(views));
    free(views);
    replay_destroy(&replay);
}

TEST(a_record_of_no_whole_views_leaves_the_view_as_it_was)
{
    Buffer bytes = begin_by_hand(footage_head());
    add_view_of(&bytes, (FileRecord){REPLAY_WHOLE_VIEWS, 2, 2, 1}, 0);
    record_add(&bytes, (FileRecord){REPLAY_WHOLE_VIEWS, 4, 4, 0});
    Replay replay = footage_open(&bytes);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, 2);
    assert_false(view_reel_next(views, MAX_TICK));
    assert_non_null(view_unit(&views->view, 0));
    free(views);
    replay_destroy(&replay);
}

TEST(a_kind_of_event_or_record_past_the_last_of_the_dialect_is_damage)
{
    uint8_t bodies[2][8];
    BitWriter event = BIT_WRITER(bodies[0]);
    bits_write_small(&event, 0, 0);
    bits_write_ranged(&event, EVENT_KIND_COUNT, 0, EVENT_KIND_COUNT);
    BitWriter view = BIT_WRITER(bodies[1]);
    bits_write_small(&view, 0, 0);
    bits_write(&view, true, 1); /* nothing is left out */
    bits_write(&view, true, 1); /* an entry follows */
    bits_write_ranged(&view, RECORDED_RUN_COUNT, 0, RECORDED_RUN_COUNT);
    bits_write_small(&view, 0, 2);
    bits_write(&view, true, 1); /* it is present */
    bits_write(&view, 0, 16);

    Buffer bytes = begin_by_hand(footage_head());
    record_add(&bytes, (FileRecord){REPLAY_EVENTS, 2, 2, 1, bits_written(&event)});
    record_add(&bytes, (FileRecord){REPLAY_WHOLE_VIEWS, 2, 2, 1, bits_written(&view)});
    Replay replay = footage_open(&bytes);
    Reel reel = {&replay, NONE};
    assert_string_equal(happenings_until(&reel, MAX_TICK), "J 0;");
    assert_true(reel.is_damaged);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, MAX_TICK);
    assert_true(views->reel.is_damaged && shows_nothing(views));
    free(views);
    replay_destroy(&replay);
}

TEST(a_view_of_the_largest_records_comes_back_whole)
{
    View *view = NEW(View);
    Rope rope = {MAX_ROPE_POINTS, 999};
    for (int i = 0; i < MAX_ROPE_POINTS; i++)
        rope.points[i] = (RopePoint){(int16_t)(2000 + i), (int16_t)(1000 - i)};
    for (int team = 0; team < MAX_TEAMS; team++) {
        slots_add(&view->present, SLOT_ROPES + team);
        view->records[SLOT_ROPES + team].rope = rope;
    }
    Terrain *land = solid_land();
    Recorder *recorder = recorder_on(land);
    recorder_take_view(recorder, view, &view->present, true);
    Replay replay = footage_of(recorder);
    ViewReel *views = NEW(ViewReel);
    view_reel_seek(views, &replay, 0);
    assert_memory_equal(&views->view.present, &view->present, sizeof(SlotSet));
    for (int team = 0; team < MAX_TEAMS; team++)
        assert_memory_equal(view_rope(&views->view, team), &rope, sizeof rope);
    free(views);
    free(view);
    terrain_destroy(land);
    replay_destroy(&replay);
}

TEST(a_replay_tells_when_its_recording_began)
{
    Terrain *land = solid_land();
    time_t before = time(NULL);
    Replay replay = footage_of(recorder_on(land));
    assert_between(replay.head.began_at, (double)before, (double)time(NULL));
    terrain_destroy(land);
    replay_destroy(&replay);
}

RUN_TESTS(CASE(the_land_at_a_tick_has_the_stamps_up_to_that_tick_and_no_other_change),
          CASE(views_come_back_as_recorded_each_at_its_tick_with_what_it_updated),
          CASE(a_seek_back_gives_the_last_view_by_that_tick_and_before_the_first_nothing),
          CASE(a_stillness_is_read_as_a_view_that_updates_nothing_just_before_the_next_move),
          CASE(a_field_that_the_file_lacks_reads_as_zero_whatever_was_read_before),
          CASE(events_hashes_and_land_come_in_order_and_none_before_its_tick),
          CASE(an_event_of_a_kind_that_this_version_lacks_is_passed_over),
          CASE(no_event_is_later_than_its_record_and_only_a_record_of_events_holds_any),
          CASE(a_record_with_fewer_events_than_it_claims_ends_the_reel_as_damaged),
          CASE(a_view_of_a_unit_past_the_last_touches_no_slot_and_ends_the_reel_as_damaged),
          CASE(views_that_follow_no_whole_one_are_not_shown),
          CASE(a_record_of_no_whole_views_leaves_the_view_as_it_was),
          CASE(a_kind_of_event_or_record_past_the_last_of_the_dialect_is_damage),
          CASE(a_view_of_the_largest_records_comes_back_whole), CASE(a_replay_tells_when_its_recording_began))
