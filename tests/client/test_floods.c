/* A server may send any number of events, each of them valid. */
#include "base/memory.h"
#include "core/mirror.h"
#include "proto/event_bits.h"
#include "support/check.h"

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

RUN_TESTS(CASE(events_that_never_come_due_do_not_pile_up), CASE(events_too_many_to_show_still_change_the_land),
          CASE(stamping_the_whole_map_again_and_again_is_refused),
          CASE(the_largest_craters_and_longest_tunnels_on_every_tick_are_taken))
