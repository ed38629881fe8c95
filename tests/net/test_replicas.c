/* One client's stream: what each keyframe starts anew, and what may follow it. */
#include "base/field_bits.h"
#include "proto/event_bits.h"
#include "server/room.h"
#include "support/rogue.h"

static Rogue *start_playing(void)
{
    Rogue *rogue = rogue_connect(sandbox_create(), "test");
    rogue_send(rogue, &(Message){MESSAGE_REQUEST, .request = {REQUEST_START, NONE}});
    rogue_run(rogue, 200);
    assert_true(rogue->heard[MESSAGE_SNAPSHOT] > 0);
    return rogue;
}

static Game *game_of(const Rogue *rogue)
{
    return sandbox_room(rogue->sandbox)->game;
}

static Replica *replica_of(const Rogue *rogue)
{
    return &sandbox_room(rogue->sandbox)->members[0].session->replica;
}

static void repair(Rogue *rogue)
{
    rogue_send(rogue, &(Message){.kind = MESSAGE_REPAIR});
    rogue_run(rogue, 200);
}

/* Meanwhile it acknowledges each snapshot. */
static void follow(Rogue *rogue, Millis duration)
{
    for (; duration > 0; duration -= STEP_MS) {
        const SnapshotHeader *newest = &rogue->last[MESSAGE_SNAPSHOT].snapshot;
        if (duration % TICK_MS == 0)
            rogue_send(rogue, &(Message){MESSAGE_INPUTS, .inputs = {newest->epoch, newest->number}});
        rogue_run(rogue, STEP_MS);
    }
}

static void add_tracers(Game *game, int count)
{
    News news = {{.kind = EVENT_TRACER, .at = {500, 100}}, game->match.world.tick + SNAPSHOT_TICKS, EVERY_TEAM};
    for (int i = 0; i < count; i++)
        buffer_append(&game->news, &news, sizeof news);
}

/* Returns how many batches they came in. */
static int publish_events(Rogue *rogue, int count)
{
    int batches = rogue->heard[MESSAGE_EVENTS];
    add_tracers(game_of(rogue), count);
    rogue_run(rogue, 100);
    return rogue->heard[MESSAGE_EVENTS] - batches;
}

static void send_input(Rogue *rogue, int tick, Buttons buttons)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    fields_write_delta(INPUT_FIELDS, &(Input){buttons}, &(Input){0}, &writer);
    rogue_send(rogue,
               &(Message){MESSAGE_INPUTS, .inputs = {rogue->last[MESSAGE_SYNC].sync.epoch, .first_tick = tick, 1},
                          .tail = bits_written(&writer)});
}

TEST(a_repair_is_of_the_same_match_and_numbers_its_events_from_the_start)
{
    Rogue *rogue = start_playing();
    const Sync *sync = &rogue->last[MESSAGE_SYNC].sync;
    assert_true(sync->is_new_match);
    publish_events(rogue, 1);
    repair(rogue);
    assert_false(sync->is_new_match);
    assert_int_equal(sync->match_id, game_of(rogue)->id);
    assert_int_equal(publish_events(rogue, 1), 1);
    assert_int_equal(rogue->last[MESSAGE_EVENTS].events.sequence, 1);
    rogue_destroy_with_sandbox(rogue);
}

TEST(after_a_repair_the_whole_view_is_sent_again)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_join(sandbox, "A", "test");
    client_request(client, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(client), 1000);
    sandbox_run(sandbox, 500);
    int epoch = client->mirror.sync.epoch;
    client_send(client, &(Message){.kind = MESSAGE_REPAIR});
    RUN_UNTIL(sandbox, client->mirror.sync.epoch != epoch && client_is_live(client), 1000);
    const World *world = &sandbox_match(sandbox)->world;
    for (int unit = 0; unit < world->unit_count; unit++)
        assert_non_null(view_unit(client_view(client), unit));
    sandbox_destroy(sandbox);
}

TEST(the_charts_of_a_second_match_are_sent_too)
{
    Rogue *rogue = start_playing();
    for (int matches = 1; matches <= 2; matches++) {
        Match *match = sandbox_match(rogue->sandbox);
        match->phase = PHASE_OVER;
        rogue_run(rogue, 200);
        assert_int_equal(rogue->heard[MESSAGE_CHART], matches * match->world.team_count);
        room_start_match(sandbox_room(rogue->sandbox));
        rogue_run(rogue, 200);
    }
    rogue_destroy_with_sandbox(rogue);
}

TEST(the_events_of_a_snapshot_share_a_batch_until_it_is_full)
{
    Rogue *rogue = start_playing();
    assert_int_equal(publish_events(rogue, 0), 0);
    assert_int_equal(publish_events(rogue, 20), 1);
    assert_between(publish_events(rogue, 400), 2, 8);
    rogue_destroy_with_sandbox(rogue);
}

TEST(at_rest_a_snapshot_goes_out_every_400_ms)
{
    Rogue *rogue = start_playing();
    follow(rogue, 600);
    int snapshots = rogue->heard[MESSAGE_SNAPSHOT];
    int number = rogue->last[MESSAGE_SNAPSHOT].snapshot.number;
    follow(rogue, 1200);
    assert_int_equal(rogue->heard[MESSAGE_SNAPSHOT] - snapshots, 3);
    assert_int_equal((rogue->last[MESSAGE_SNAPSHOT].snapshot.number - number) * SNAPSHOT_TICKS * TICK_MS, 1200);
    rogue_destroy_with_sandbox(rogue);
}

TEST(a_snapshot_tells_which_inputs_the_server_has)
{
    Rogue *rogue = start_playing();
    int tick = game_of(rogue)->match.world.tick + 30;
    send_input(rogue, tick, BUTTON_LEFT);
    rogue_run(rogue, 100);
    const SnapshotHeader *header = &rogue->last[MESSAGE_SNAPSHOT].snapshot;
    assert_int_equal(header->number * SNAPSHOT_TICKS + header->newest_input, tick);
    rogue_destroy_with_sandbox(rogue);
}

TEST(one_who_must_wait_for_a_keyframe_neither_hears_of_the_match_nor_plays_in_it_meanwhile)
{
    Rogue *first = start_playing();
    Game *game = game_of(first);
    /* As if an older one were still being packed. */
    game->keyframe->is_ready = false;
    game->map.terrain->revision++;
    Rogue *late = rogue_connect(first->sandbox, "test");
    send_input(late, game->match.world.tick + 30, BUTTON_LEFT);
    assert_int_equal(publish_events(late, 1), 0);
    assert_int_equal(late->heard[MESSAGE_SYNC] + late->heard[MESSAGE_SNAPSHOT], 0);

    game->keyframe->is_ready = true;
    rogue_run(late, 200);
    assert_int_equal(late->heard[MESSAGE_SYNC], 1);
    assert_true(late->heard[MESSAGE_SNAPSHOT] > 0);
    assert_true(late->last[MESSAGE_SNAPSHOT].snapshot.newest_input < 0);
    rogue_destroy(late);
    rogue_destroy_with_sandbox(first);
}

TEST(art_is_sent_whole_each_time_that_it_is_begun_however_large)
{
    enum {
        CHUNKS = 100
    };
    static const uint8_t chunk[CHUNK_BYTES];
    Buffer bytes = {0};
    for (int i = 0; i < CHUNKS; i++)
        buffer_append(&bytes, chunk, sizeof chunk);
    Parcel *art = parcel_wrap(&bytes);
    Rogue *rogue = start_playing();
    for (int times = 1; times <= 2; times++) {
        replica_begin_art(replica_of(rogue), art);
        rogue_run(rogue, 1000);
        assert_int_equal(rogue->heard[MESSAGE_ART], times * CHUNKS);
    }
    parcel_release(&art);
    rogue_destroy_with_sandbox(rogue);
}

TEST(acknowledgements_still_count_once_the_snapshots_number_has_wrapped)
{
    Rogue *rogue = start_playing();
    game_of(rogue)->match.world.tick += SNAPSHOT_TICKS << SNAPSHOT_NUMBER_BITS;
    repair(rogue);
    const SnapshotSender *sender = &replica_of(rogue)->snapshots;
    int number = (1 << SNAPSHOT_NUMBER_BITS) + rogue->last[MESSAGE_SNAPSHOT].snapshot.number;
    assert_int_equal(sender->unacknowledged[number % SENT_MEMORY], number);
    follow(rogue, 40);
    assert_int_equal(sender->unacknowledged[number % SENT_MEMORY], 0);
    rogue_destroy_with_sandbox(rogue);
}

static int tracers_in(Bytes batch)
{
    BitReader reader = {.bytes = batch};
    int count = 0;
    for (Event event; bits_read(&reader, 1); count += event.kind == EVENT_TRACER) {
        bits_read_ranged(&reader, 0, SNAPSHOT_TICKS - 1);
        assert_true(event_read(&event, &reader));
    }
    return count;
}

TEST(no_event_is_lost_between_two_batches)
{
    Rogue *rogue = start_playing();
    add_tracers(game_of(rogue), 400);
    sandbox_run(rogue->sandbox, 100);
    int count = 0;
    Message message;
    for (DialNews news; (news = dial_poll(&rogue->dial, rogue->sandbox->now, &message)) != DIAL_NOTHING;)
        count += news == DIAL_MESSAGE && message.kind == MESSAGE_EVENTS ? tracers_in(message.tail) : 0;
    assert_int_equal(count, 400);
    rogue_destroy_with_sandbox(rogue);
}

RUN_TESTS(CASE(a_repair_is_of_the_same_match_and_numbers_its_events_from_the_start),
          CASE(after_a_repair_the_whole_view_is_sent_again), CASE(the_charts_of_a_second_match_are_sent_too),
          CASE(the_events_of_a_snapshot_share_a_batch_until_it_is_full), CASE(at_rest_a_snapshot_goes_out_every_400_ms),
          CASE(a_snapshot_tells_which_inputs_the_server_has),
          CASE(one_who_must_wait_for_a_keyframe_neither_hears_of_the_match_nor_plays_in_it_meanwhile),
          CASE(art_is_sent_whole_each_time_that_it_is_begun_however_large),
          CASE(acknowledgements_still_count_once_the_snapshots_number_has_wrapped),
          CASE(no_event_is_lost_between_two_batches))
