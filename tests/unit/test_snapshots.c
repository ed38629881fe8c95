/* Snapshots of whole matches, and the largest messages. */
#include "base/field_bits.h"
#include "base/memory.h"
#include "lab/crowd.h"
#include "proto/message.h"
#include "proto/snapshot.h"
#include "support/arena.h"

enum {
    PIPE = 64
};

typedef struct Packet {
    int number; /* 0 if there is none */
    size_t size;
    uint8_t bytes[MAX_TAIL_BYTES];
    int acked_newest;
    uint32_t acked_earlier;
} Packet;

/* A server's side and a client's, with a delay and losses between them. */
typedef struct Pair {
    FullView full;
    History history;
    SnapshotSender sender;
    SnapshotReceiver receiver;
    int delay; /* snapshots, each way */
    int loss_percent;
    Random random;
    Packet pipe[PIPE];
    View sent_views[PIPE];
    int heard_at[SLOT_COUNT];
    int longest_wait; /* of anything present, in snapshots */
    int packets;
} Pair;

static bool is_same_record(int slot, const View *a, const View *b)
{
    if (!slots_have(&a->present, slot) || !slots_have(&b->present, slot))
        return slots_have(&a->present, slot) == slots_have(&b->present, slot);
    for (const Field *field = slot_fields(slot); field->name; field++)
        if (field_get(field, &a->records[slot]) != field_get(field, &b->records[slot]))
            return false;
    return true;
}

static void deliver(Pair *pair, Packet *packet)
{
    SnapshotReceiver *receiver = &pair->receiver;
    if (packet->number && !random_chance(&pair->random, pair->loss_percent)) {
        assert_true(snapshot_read(receiver, packet->number, &(BitReader){.bytes = {packet->bytes, packet->size}}));
        const View *truth = &pair->sent_views[packet->number % PIPE];
        for (int slot = SLOT_TEAMS; slot < SLOT_COUNT; slot++) {
            bool is_right = is_same_record(slot, &receiver->view, truth);
            assert_true(is_right || (!receiver->is_complete && !slots_have(&receiver->updated, slot)));
            pair->longest_wait = max_int(pair->longest_wait, packet->number - pair->heard_at[slot]);
            pair->heard_at[slot] = is_right ? packet->number : pair->heard_at[slot];
        }
    }
    packet->acked_newest = receiver->newest;
    packet->acked_earlier = receiver->earlier;
}

static void exchange(Pair *pair, const Match *match)
{
    int number = match->world.tick / SNAPSHOT_TICKS;
    const Packet *returning = &pair->pipe[(number + PIPE - 2 * pair->delay - 1) % PIPE];
    if (!random_chance(&pair->random, pair->loss_percent))
        snapshot_acknowledge(&pair->sender, returning->acked_newest, returning->acked_earlier);

    view_capture(&pair->full, match);
    history_remember(&pair->history, &pair->full.view);
    Packet *packet = &pair->pipe[number % PIPE];
    *packet = (Packet){0};
    if (snapshot_prepare(&pair->sender, &pair->full, (Audience){team_set(0)})) {
        BitWriter writer = BIT_WRITER(packet->bytes);
        snapshot_write(&pair->sender, &pair->full.view, &pair->history, &(DeltaCache){0}, &writer);
        packet->size = bits_written(&writer).size;
        assert_false(writer.failed);
        packet->number = number;
        pair->sent_views[number % PIPE] = pair->full.view;
        pair->packets++;
    }
    deliver(pair, &pair->pipe[(number + PIPE - pair->delay) % PIPE]);
}

/* Returns the longest that anything went without an update, in milliseconds, once the first second is over. */
static int follow_crowd(int delay, int loss_percent)
{
    Crowd *crowd = crowd_create(1);
    Pair *pair = NEW(Pair);
    pair->delay = delay;
    pair->loss_percent = loss_percent;
    for (int tick = 1; tick <= 400; tick++) {
        crowd_step(crowd);
        if (tick % SNAPSHOT_TICKS == 0)
            exchange(pair, &crowd->match);
        pair->longest_wait = tick > TICKS_PER_SECOND + 4 * delay ? pair->longest_wait : 0;
    }
    assert_between(live_bodies(&crowd->match.world), CROWD_SHELLS - 30, CROWD_SHELLS);
    int longest_ms = pair->longest_wait * SNAPSHOT_TICKS * TICK_MS;
    free(pair);
    crowd_destroy(crowd);
    return longest_ms;
}

TEST(with_128_units_and_300_shells_in_the_air_nothing_waits_more_than_200_ms)
{
    for (int delay = 0; delay <= 6; delay += 3) {
        int longest_ms = follow_crowd(delay, 0);
        print_message("round trip %d ms: the longest wait is %d ms\n", 80 * delay, longest_ms);
        assert_between(longest_ms, 40, 200);
    }
}

TEST(whatever_is_lost_what_arrives_decodes_to_the_truth)
{
    assert_between(follow_crowd(2, 25), 40, 2000);
    assert_between(follow_crowd(20, 40), 40, 8000);
}

TEST(a_world_at_rest_has_nothing_to_send_and_a_change_and_its_undoing_both_arrive)
{
    Arena *arena = arena_create(rules_default(), 2);
    Pair *pair = NEW(Pair);
    pair->delay = 3;
    for (int number = 1; number < 400; number++) {
        arena_run(arena, number == 1 ? 1 : SNAPSHOT_TICKS);
        arena->match.world.units[3].health = number == 200 ? 50 : 100;
        exchange(pair, &arena->match);
        if (number == 199)
            assert_between(pair->packets, 1, 8);
    }
    assert_between(pair->packets, 10, 16);
    assert_int_equal(view_unit(&pair->receiver.view, 3)->health, 100);
    free(pair);
    arena_destroy(arena);
}

TEST(the_players_own_unit_is_exact_and_nobody_elses_is_sent)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Pair *pair = NEW(Pair);
    arena->inputs.teams[0].buttons = arena->inputs.teams[1].buttons = BUTTON_JUMP | BUTTON_RIGHT;
    arena_run(arena, 7);
    exchange(pair, &arena->match);
    const PilotView *pilot = view_pilot(&pair->receiver.view, 0);
    assert_memory_equal(&pilot->motion.position, &arena_unit(arena, 0)->motion.position, 2 * sizeof(Vec));
    assert_int_not_equal(pilot->motion.position.x % FIXED_HALF, 0);
    assert_null(view_pilot(&pair->receiver.view, 1));
    free(pair);
    arena_destroy(arena);
}

/* The most that each field can hold. */
static void fill(const Field *fields, uint8_t *object)
{
    for (const Field *field = fields; field->name; field++) {
        if (field->is_list)
            *(int32_t *)(object + field->count_offset) = field->capacity;
        for (size_t i = 0; i < (size_t)max_int(field->capacity, 1); i++) {
            uint8_t *place = object + field->offset + i * field->size;
            if (field->kind == FIELD_GROUP)
                fill(field->members, place);
            else if (field->kind == FIELD_INT)
                field_store(field, place, field->high);
            else
                memset(place, 'x', field->size - (field->kind == FIELD_TEXT));
        }
    }
}

TEST(every_message_at_its_largest_fits_a_datagram_and_reads_back)
{
    enum {
        SEALING_BYTES = 18
    };
    static const uint8_t tail[MAX_TAIL_BYTES];
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        const MessageType *type = &MESSAGE_TYPES[kind];
        Message message = {kind, .tail = {tail, type->has_tail ? sizeof tail : 0}};
        fill(type->fields, (uint8_t *)&message);
        uint8_t bytes[MAX_PACKET_BYTES];
        Bytes written = message_write(&message, &BIT_WRITER(bytes));
        assert_between(written.size, 1, MAX_PACKET_BYTES - (type->is_open ? 0 : SEALING_BYTES));
        assert_true(type->is_open || !type->has_tail);

        Message copy;
        for (Side side = SIDE_CLIENT; side <= SIDE_SERVER; side++)
            assert_int_equal(message_read(&copy, written, side), (type->senders & (int)side) != 0);
        assert_true(message_read(&copy, written, type->senders & SIDE_CLIENT ? SIDE_CLIENT : SIDE_SERVER));
        assert_int_equal(fields_hash(type->fields, &copy, 0), fields_hash(type->fields, &message, 0));
        assert_int_equal(copy.tail.size, message.tail.size);
    }
}

RUN_TESTS(CASE(with_128_units_and_300_shells_in_the_air_nothing_waits_more_than_200_ms),
          CASE(whatever_is_lost_what_arrives_decodes_to_the_truth),
          CASE(a_world_at_rest_has_nothing_to_send_and_a_change_and_its_undoing_both_arrive),
          CASE(the_players_own_unit_is_exact_and_nobody_elses_is_sent),
          CASE(every_message_at_its_largest_fits_a_datagram_and_reads_back))
