/* A server may send any number of events, and a replay may hold them, each of them valid. */
#include "base/memory.h"
#include "core/mirror.h"
#include "core/playback.h"
#include "proto/event_bits.h"
#include "stored/recorder.h"
#include "support/footage.h"

enum {
    SIDE = 4096
};

/* With its land, and waiting for a first snapshot. */
static Mirror *mirror_with_land(void)
{
    Mirror *mirror = NEW(Mirror);
    mirror->state = MIRROR_WAITING;
    mirror->map.terrain = terrain_create(SIDE, SIDE);
    timeline_set_map(&mirror->timeline, &mirror->rules, map_copy(&mirror->map));
    return mirror;
}

static void discard(Mirror *mirror)
{
    mirror_destroy(mirror);
    free(mirror);
}

static bool deliver(Mirror *mirror, Event event, Millis now, Error *error)
{
    uint8_t bytes[64];
    BitWriter writer = BIT_WRITER(bytes);
    bits_write(&writer, 1, 1);
    bits_write_ranged(&writer, 0, 0, SNAPSHOT_TICKS - 1);
    event_write(&event, &writer);
    bits_write(&writer, 0, 1);
    Message batch = {MESSAGE_EVENTS, .events = {low_bits_of(mirror->event_sequence + 1, EVENT_SEQUENCE_BITS)},
                     .tail = bits_written(&writer)};
    return mirror_take(mirror, &batch, 0, now, error);
}

static Event filling(Shape shape)
{
    return (Event){EVENT_STAMP, .stamp = {.action = STAMP_FILL, .shape = shape}};
}

TEST(events_that_never_come_due_do_not_pile_up)
{
    Error error;
    Mirror *mirror = mirror_with_land();
    for (int i = 0; i < 3 * MAX_WAITING_EVENTS; i++)
        assert_ok(deliver(mirror, (Event){EVENT_SPLASH}, 0, &error));
    assert_between(mirror->timeline.waiting.size, 1, MAX_WAITING_EVENTS * sizeof(TimedEvent));
    discard(mirror);
}

TEST(events_too_many_to_show_still_change_the_land)
{
    Error error;
    Mirror *mirror = mirror_with_land();
    const Scene *scene = &mirror->timeline.scene;
    int map_serial = scene->map_serial;
    for (int i = 0; i < 3 * MAX_WAITING_EVENTS; i++)
        assert_ok(deliver(mirror, filling(shape_rect((Rect){i % SIDE, i / SIDE, 1, 1})), 0, &error));
    timeline_advance(&mirror->timeline, 1);
    assert_int_equal(scene->event_count, MAX_SCENE_EVENTS);
    assert_int_equal(terrain_hash(scene->map.terrain), terrain_hash(mirror->map.terrain));
    assert_int_not_equal(scene->map_serial, map_serial);
    discard(mirror);
}

TEST(stamping_the_whole_map_again_and_again_is_refused)
{
    Error error;
    Mirror *mirror = mirror_with_land();
    int taken = 0;
    while (taken < 200 && deliver(mirror, filling(shape_rect((Rect){0, 0, SIDE, SIDE})), taken, &error))
        taken++;
    assert_between(taken, 1, 100);
    assert_contains(error.message, "faster than any match");
    discard(mirror);
}

TEST(the_largest_craters_and_longest_tunnels_on_every_tick_are_taken)
{
    Error error;
    Mirror *mirror = mirror_with_land();
    const Shape crater = {SHAPE_CIRCLE, {SIDE / 2, SIDE / 2}, .radius = 400};
    const Shape tunnel = {SHAPE_CAPSULE, {0, 0}, {SIDE, SIDE}, 20};
    for (Millis now = 0; now < 10000; now += TICK_MS)
        for (int i = 0; i < 8; i++)
            assert_ok(deliver(mirror, filling(i % 2 ? crater : tunnel), now, &error));
    discard(mirror);
}

typedef struct Barrage {
    int radius, stamps_a_tick, ticks;
    bool keeps_land; /* now and then, as every recording does */
} Barrage;

static bool plays(Barrage barrage, Error *error)
{
    static const Shelf no_shelf;
    Rules rules = rules_default();
    Terrain *land = terrain_create(256, 256);
    Recorder *recorder = recorder_begin(&no_shelf, "empty", &rules, &(Layout){.water_level = 200}, true);
    recorder_take_land(recorder, 0, land);
    View *view = NEW(View);
    slots_add(&view->present, SLOT_STATUS);
    recorder_take_view(recorder, view, &view->present, true);
    Event crater = {EVENT_STAMP, .stamp = stamp_erase(shape_circle((Point){2000, 2000}, barrage.radius))};
    for (int tick = 1; tick <= barrage.ticks; tick++) {
        for (int i = 0; i < barrage.stamps_a_tick; i++)
            recorder_take_event(recorder, tick, &crater);
        if (barrage.keeps_land && tick % (2 * TICKS_PER_SECOND) == 0)
            recorder_mark(recorder, tick, land);
    }
    Replay replay = footage_of(recorder);
    terrain_destroy(land);
    free(view);

    Playback *playback = playback_create(&replay, error);
    bool is_open = playback != NULL;
    playback_destroy(playback);
    return is_open;
}

TEST(a_replay_with_the_largest_craters_on_every_tick_plays)
{
    Error error;
    assert_ok(plays((Barrage){400, 8, 10000, .keeps_land = true}, &error));
}

TEST(a_replay_that_would_be_slow_to_play_or_to_seek_in_is_refused)
{
    Error error;
    assert_fails_with(plays((Barrage){400, 2000, 1, .keeps_land = true}, &error), "by tick 1 the replay changes more");
    assert_fails_with(plays((Barrage){400, 8, 10000, .keeps_land = false}, &error), "more land than any match");
}

RUN_TESTS(CASE(events_that_never_come_due_do_not_pile_up), CASE(events_too_many_to_show_still_change_the_land),
          CASE(stamping_the_whole_map_again_and_again_is_refused),
          CASE(the_largest_craters_and_longest_tunnels_on_every_tick_are_taken),
          CASE(a_replay_with_the_largest_craters_on_every_tick_plays),
          CASE(a_replay_that_would_be_slow_to_play_or_to_seek_in_is_refused))
