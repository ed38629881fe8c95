/* One snapshot at a time, of views made by hand: what it costs, what it is based on, and what a reader refuses. */
#include "base/field_bits.h"
#include "base/memory.h"
#include "proto/message.h"
#include "proto/snapshot.h"
#include "support/check.h"

typedef struct Source {
    FullView full;
    History history;
    DeltaCache cache;
} Source;

typedef struct Viewer {
    SnapshotSender sender;
    SnapshotReceiver receiver;
} Viewer;

static const UnitView STANDING = {{1000, 800}, .team = 1, .health = 100, .facing = 1};

static void put(Source *source, int slot, Record record)
{
    source->full.view.records[slot] = record;
    source->full.seen_by[slot] = EVERY_TEAM;
    slots_add(&source->full.view.present, slot);
    slots_add(&source->full.changed, slot);
}

static void capture(Source *source, int number)
{
    source->full.view.tick = number * SNAPSHOT_TICKS;
    source->cache = (DeltaCache){0};
    history_remember(&source->history, &source->full.view);
}

/* Returns how many bits the snapshot took. It arrives, but is not acknowledged. */
static int send_within(Source *source, Viewer *viewer, size_t capacity)
{
    uint8_t bytes[MAX_TAIL_BYTES];
    BitWriter writer = {bytes, capacity};
    snapshot_prepare(&viewer->sender, &source->full, (Audience){team_set(0)});
    snapshot_write(&viewer->sender, &source->full.view, &source->history, &source->cache, &writer);
    assert_false(writer.failed);
    int bits = (int)writer.position;
    int number = source->full.view.tick / SNAPSHOT_TICKS;
    assert_true(snapshot_read(&viewer->receiver, number, &(BitReader){bits_written(&writer)}));
    return bits;
}

static int send(Source *source, Viewer *viewer, int number)
{
    capture(source, number);
    int bits = send_within(source, viewer, MAX_TAIL_BYTES);
    source->full.changed = (SlotSet){0};
    return bits;
}

static bool has_news(const Source *source, Viewer *viewer)
{
    return snapshot_prepare(&viewer->sender, &source->full, (Audience){team_set(0)});
}

static bool holds(const Viewer *viewer, int slot, const Record *record)
{
    const View *view = &viewer->receiver.view;
    return slots_have(&view->present, slot) && fields_equal(slot_fields(slot), &view->records[slot], record);
}

TEST(the_first_and_last_record_of_each_kind_arrive_whole)
{
    static const struct {
        int first, end;
        size_t size;
        Record record;
    } kinds[] = {
        {SLOT_STATUS, SLOT_PILOTS, sizeof(StatusView), {.status = {PHASE_OVER, 900, 150, 3, 7, -99, 99, 800, 2}}},
        {SLOT_PILOTS,
         SLOT_ROPES,
         sizeof(PilotView),
         {.pilot = {{{7, 8}, {-9, 9}, .facing = -1}, BUTTON_FIRE, 1, 1, 77}}},
        {SLOT_ROPES,
         SLOT_TEAMS,
         sizeof(Rope),
         {.rope = {MAX_ROPE_POINTS, 999, {{-5, 6}, [MAX_ROPE_POINTS - 1] = {7, 8}}}}},
        {SLOT_TEAMS, SLOT_UNITS, sizeof(TeamView), {.team = {1, 2, 3, 1, 5, 6, 7, 8, 9, 10, 11, 12, 13}}},
        {SLOT_UNITS, SLOT_BODIES, sizeof(UnitView), {.unit = {{1, 2, 3, 4, 1}, 6, 3, 80, .elevation = -9, 2, 40}}},
        {SLOT_BODIES, SLOT_COUNT, sizeof(BodyView), {.body = {{1, 2, 3, 4, 1}, 20, 5, 100, NONE, 3}}},
    };
    Source *source = NEW(Source);
    Viewer *viewer = NEW(Viewer);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        put(source, kinds[i].first, kinds[i].record);
        put(source, kinds[i].end - 1, kinds[i].record);
        send(source, viewer, 1 + i);
        assert_memory_equal(&viewer->receiver.view.records[kinds[i].first], &kinds[i].record, kinds[i].size);
        assert_memory_equal(&viewer->receiver.view.records[kinds[i].end - 1], &kinds[i].record, kinds[i].size);
    }
    free(viewer);
    free(source);
}

/* Of a snapshot that holds `after`, that many snapshots after one that held `before` and was acknowledged. */
static int cost_of_change(int slot, Record before, Record after, int age)
{
    Source *source = NEW(Source);
    Viewer *viewer = NEW(Viewer);
    put(source, slot, before);
    send(source, viewer, 100);
    snapshot_acknowledge(&viewer->sender, 100, 0);
    put(source, slot, after);
    int bits = send(source, viewer, 100 + age);
    assert_true(holds(viewer, slot, &after));
    free(viewer);
    free(source);
    return bits;
}

TEST(a_record_that_holds_no_surprise_costs_a_few_bytes_whatever_is_in_it)
{
    Record status = {.status = {PHASE_PLAY, 9000, 150, 3, 7, FIXED(0.1), FIXED(0.2), 800, NONE}};
    Record team = {.team = {1, 2, 400, 1, 5, 6000, 7, 8, 900, 10, 110, 12, 13}};
    assert_between(cost_of_change(SLOT_STATUS, status, status, 3), 1, 16);
    assert_between(cost_of_change(SLOT_TEAMS, team, team, 3), 1, 32);
    assert_between(cost_of_change(SLOT_UNITS, (Record){.unit = STANDING}, (Record){.unit = STANDING}, 3), 1, 32);
}

TEST(what_flies_straight_on_costs_no_more_than_what_lies_still)
{
    static const int slots[] = {SLOT_UNITS, SLOT_BODIES};
    for (int i = 0; i < COUNT_OF(slots); i++) {
        for (int age = 1; age <= 30; age += 29) {
            Record still = {.body = {{1000, 800}}};
            Record flying = {.body = {{1000, 800, 5 * SPEED_STEPS, -3 * SPEED_STEPS}}};
            Record flown = flying;
            flown.mover.x += 5 * age * SNAPSHOT_TICKS * PLACE_STEPS;
            flown.mover.y -= 3 * age * SNAPSHOT_TICKS * PLACE_STEPS;
            assert_int_equal(cost_of_change(slots[i], flying, flown, age), cost_of_change(slots[i], still, still, age));
        }
    }
}

TEST(a_delta_is_against_the_newest_that_was_acknowledged_in_whatever_order)
{
    Record hurt = {.unit = STANDING};
    hurt.unit.health = 50;
    for (int first = 100; first <= 101; first++) {
        Source *source = NEW(Source);
        Viewer *viewer = NEW(Viewer);
        put(source, SLOT_UNITS, (Record){.unit = STANDING});
        send(source, viewer, 100);
        put(source, SLOT_UNITS, hurt);
        send(source, viewer, 101);
        snapshot_acknowledge(&viewer->sender, first, 0);
        snapshot_acknowledge(&viewer->sender, 201 - first, 0);
        put(source, SLOT_UNITS, hurt);
        assert_int_equal(send(source, viewer, 102), cost_of_change(SLOT_UNITS, hurt, hurt, 1));
        free(viewer);
        free(source);
    }
}

TEST(a_record_is_sent_until_a_snapshot_that_held_it_is_acknowledged)
{
    enum {
        SENT = 100
    };
    static const struct {
        int newest;
        uint32_t earlier;
        bool counts;
    } acks[] = {
        {SENT, 0, true},
        {SENT + 1, 1, true},
        {SENT + 1, ~1U, false},
        {SENT + SNAPSHOT_ACK_BITS, 1U << (SNAPSHOT_ACK_BITS - 1), true},
        {SENT + SENT_MEMORY, 0, false},
        {SENT - SENT_MEMORY, 0, false},
        {0, UINT32_MAX, false},
    };
    for (int i = 0; i < COUNT_OF(acks); i++) {
        Source *source = NEW(Source);
        Viewer *viewer = NEW(Viewer);
        put(source, SLOT_UNITS, (Record){.unit = STANDING});
        send(source, viewer, SENT - SENT_MEMORY);
        send(source, viewer, SENT);
        snapshot_acknowledge(&viewer->sender, acks[i].newest, acks[i].earlier);
        assert_int_equal(has_news(source, viewer), !acks[i].counts);
        free(viewer);
        free(source);
    }
}

TEST(a_client_reports_which_of_the_last_sixteen_snapshots_came)
{
    static const struct {
        int number;
        uint32_t earlier;
    } arrivals[] = {{3, 0}, {4, 0x1}, {7, 0xc}, {20, 0x9000}, {21, 0x2001}, {37, 0x8000}, {54, 0}, {55, 0x1}, {88, 0}};
    Source *source = NEW(Source);
    Viewer *viewer = NEW(Viewer);
    for (int i = 0; i < COUNT_OF(arrivals); i++) {
        send(source, viewer, arrivals[i].number);
        assert_int_equal(viewer->receiver.newest, arrivals[i].number);
        assert_int_equal(viewer->receiver.earlier, arrivals[i].earlier);
    }
    free(viewer);
    free(source);
}

TEST(a_client_that_starts_afresh_keeps_nothing_of_the_match_before)
{
    Source *source = NEW(Source);
    Viewer *viewer = NEW(Viewer);
    put(source, SLOT_UNITS, (Record){.unit = STANDING});
    for (int number = 1; number <= BASE_AGES; number++)
        send(source, viewer, number);
    snapshot_receiver_reset(&viewer->receiver);
    assert_null(view_unit(&viewer->receiver.view, 0));
    assert_true(viewer->receiver.newest == 0 && viewer->receiver.earlier == 0);

    memset(source, 0, sizeof *source);
    memset(&viewer->sender, 0, sizeof viewer->sender);
    Record other = {.unit = {{60, 70}, .health = 30}};
    put(source, SLOT_UNITS, other);
    send(source, viewer, 1);
    assert_true(holds(viewer, SLOT_UNITS, &other));
    free(viewer);
    free(source);
}

static const int MIXED_SLOTS[] = {SLOT_STATUS, SLOT_TEAMS, SLOT_UNITS, SLOT_BODIES};

/* Small records, of a size that differs with `detail`. */
static Source *mixed_source(int detail)
{
    Source *source = NEW(Source);
    put(source, SLOT_STATUS, (Record){.status = {.round = 1}});
    put(source, SLOT_TEAMS, (Record){.team = {.health = 400, .deaths = 9}});
    put(source, SLOT_UNITS, (Record){.unit = {{1 << detail, .vx = detail & 1}}});
    put(source, SLOT_BODIES, (Record){.body = {{3, 4}}});
    capture(source, 100);
    return source;
}

static int mixed_records_held(const Viewer *viewer, const Source *source)
{
    int count = 0;
    for (int i = 0; i < COUNT_OF(MIXED_SLOTS); i++)
        count += holds(viewer, MIXED_SLOTS[i], &source->full.view.records[MIXED_SLOTS[i]]);
    return count;
}

static int send_to_newcomer(Source *source, Viewer *viewer, size_t capacity)
{
    memset(&viewer->sender, 0, sizeof viewer->sender);
    snapshot_receiver_reset(&viewer->receiver);
    return send_within(source, viewer, capacity);
}

TEST(a_snapshot_uses_its_room_to_the_last_bit_and_says_whether_it_left_anything_out)
{
    Viewer *viewer = NEW(Viewer);
    int exact_fits = 0;
    for (int detail = 0; detail < 12; detail++) {
        Source *source = mixed_source(detail);
        int bits = send_to_newcomer(source, viewer, MAX_TAIL_BYTES);
        exact_fits += bits % 8 == 0;
        for (int capacity = 1; capacity <= bits / 8 + 1; capacity++) {
            send_to_newcomer(source, viewer, (size_t)capacity);
            assert_int_equal(viewer->receiver.is_complete, capacity * 8 >= bits);
            assert_int_equal(mixed_records_held(viewer, source) == COUNT_OF(MIXED_SLOTS), capacity * 8 >= bits);
        }
        free(source);
    }
    assert_true(exact_fits > 0);

    Source *source = NEW(Source);
    put(source, SLOT_TEAMS, (Record){.team = {.health = 400}});
    capture(source, 100);
    send_to_newcomer(source, viewer, 1);
    assert_false(viewer->receiver.is_complete);
    free(source);
    free(viewer);
}

TEST(one_clients_full_datagram_does_not_spoil_the_deltas_of_the_next)
{
    Viewer *viewer = NEW(Viewer);
    Source *source = mixed_source(9);
    for (size_t capacity = 1; capacity < 40; capacity++) {
        capture(source, 100);
        send_to_newcomer(source, viewer, capacity);
        send_to_newcomer(source, viewer, MAX_TAIL_BYTES);
        assert_int_equal(mixed_records_held(viewer, source), COUNT_OF(MIXED_SLOTS));
    }
    free(source);
    free(viewer);
}

TEST(a_small_delta_is_worked_out_once_for_all_who_need_it)
{
    Viewer *viewer = NEW(Viewer);
    Source *source = mixed_source(9);
    Source *untouched = mixed_source(9);
    send_to_newcomer(source, viewer, MAX_TAIL_BYTES);
    /* Only the cache still knows them. */
    memset(source->full.view.records, 0, sizeof source->full.view.records);
    send_to_newcomer(source, viewer, MAX_TAIL_BYTES);
    assert_int_equal(mixed_records_held(viewer, untouched), COUNT_OF(MIXED_SLOTS));
    free(untouched);
    free(source);
    free(viewer);
}

TEST(units_that_do_not_all_fit_take_turns_from_the_first_each_time_that_they_outgrow_a_snapshot)
{
    enum {
        ROOM_FOR_ONE = 7
    };
    Source *source = NEW(Source);
    Viewer *viewer = NEW(Viewer);
    static const int turns[] = {0, 1, 2, 0, NONE, 0, 1};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        for (int unit = 0; unit < 3; unit++)
            put(source, SLOT_UNITS + unit, (Record){.unit = {{20, 20}}});
        capture(source, 100 + i);
        send_within(source, viewer, turns[i] == NONE ? MAX_TAIL_BYTES : ROOM_FOR_ONE);
        for (int unit = 0; unit < 3; unit++)
            assert_int_equal(slots_have(&viewer->receiver.updated, SLOT_UNITS + unit),
                             turns[i] == NONE || turns[i] == unit);
    }
    free(viewer);
    free(source);
}

/* Reads snapshot 5, whose one entry lies `slot` places from the start and moves the status's start from tick 0. */
static bool accepts_entry(uint32_t slot, int age, int start_tick)
{
    uint8_t bytes[64];
    BitWriter writer = BIT_WRITER(bytes);
    bits_write(&writer, 1, 1);
    bits_write_small(&writer, slot, 0);
    bits_write(&writer, 1, 1);
    bits_write_ranged(&writer, age, 0, BASE_AGES - 1);
    fields_write_delta(slot_fields(SLOT_STATUS), &(StatusView){.start_tick = 10 + start_tick},
                       &(StatusView){.start_tick = 10}, &writer);
    bits_write(&writer, 0, 1);
    bits_write(&writer, 1, 1);

    SnapshotReceiver *receiver = NEW(SnapshotReceiver);
    bool is_accepted = snapshot_read(receiver, 5, &(BitReader){bits_written(&writer)});
    assert_int_equal(slots_have(&receiver->view.present, SLOT_STATUS), is_accepted);
    free(receiver);
    return is_accepted;
}

TEST(an_entry_past_the_last_slot_or_based_before_the_match_or_out_of_range_is_refused)
{
    assert_true(accepts_entry(SLOT_STATUS, 5, 1));
    assert_false(accepts_entry(SLOT_COUNT, 5, 1));
    assert_false(accepts_entry(SLOT_STATUS, 6, 1));
    assert_false(accepts_entry(SLOT_STATUS, 5, -1));
}

TEST(the_deltas_of_one_record_from_different_bases_are_each_worked_out_once)
{
    Source *source = NEW(Source);
    Viewer *viewers = NEW_ARRAY(Viewer, 2);
    Record record = {.unit = STANDING};
    for (int i = 0; i < 2; i++) {
        record.unit.health -= 10;
        put(source, SLOT_UNITS, record);
        send(source, &viewers[i], 100 + i);
        snapshot_acknowledge(&viewers[i].sender, 100 + i, 0);
    }
    record.unit.health -= 10;
    put(source, SLOT_UNITS, record);
    capture(source, 102);
    for (int i = 0; i < 2; i++) {
        Viewer *twin = memcpy(NEW(Viewer), &viewers[i], sizeof(Viewer));
        send_within(source, twin, MAX_TAIL_BYTES);
        free(twin);
    }
    /* Only the cache still knows it. */
    source->full.view.records[SLOT_UNITS].unit.health = 1;
    for (int i = 0; i < 2; i++) {
        send_within(source, &viewers[i], MAX_TAIL_BYTES);
        assert_true(holds(&viewers[i], SLOT_UNITS, &record));
    }
    free(viewers);
    free(source);
}

RUN_TESTS(CASE(the_first_and_last_record_of_each_kind_arrive_whole),
          CASE(a_record_that_holds_no_surprise_costs_a_few_bytes_whatever_is_in_it),
          CASE(what_flies_straight_on_costs_no_more_than_what_lies_still),
          CASE(a_delta_is_against_the_newest_that_was_acknowledged_in_whatever_order),
          CASE(a_record_is_sent_until_a_snapshot_that_held_it_is_acknowledged),
          CASE(a_client_reports_which_of_the_last_sixteen_snapshots_came),
          CASE(a_client_that_starts_afresh_keeps_nothing_of_the_match_before),
          CASE(a_snapshot_uses_its_room_to_the_last_bit_and_says_whether_it_left_anything_out),
          CASE(one_clients_full_datagram_does_not_spoil_the_deltas_of_the_next),
          CASE(a_small_delta_is_worked_out_once_for_all_who_need_it),
          CASE(units_that_do_not_all_fit_take_turns_from_the_first_each_time_that_they_outgrow_a_snapshot),
          CASE(an_entry_past_the_last_slot_or_based_before_the_match_or_out_of_range_is_refused),
          CASE(the_deltas_of_one_record_from_different_bases_are_each_worked_out_once))
