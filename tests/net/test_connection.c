/* The handshake and the sealed channel, between two ends that the test drives by hand. */
#include "link/udp.h"
#include "proto/connection.h"
#include "proto/event_bits.h"
#include "support/check.h"

#include <malloc.h>
#include <sodium.h>

typedef crypto_secretstream_xchacha20poly1305_state Sealer;

typedef struct End {
    Link *link;
    Peer *peer;
    Connection *connection;
} End;

typedef struct Pair {
    End client, server;
    KeyPair server_keys;
    Millis now;
} Pair;

typedef struct Packet {
    uint8_t data[MAX_PACKET_BYTES];
    size_t size;
} Packet;

static KeyPair fresh_keys(void)
{
    Key seed = key_random();
    return key_pair_from_seed(&seed);
}

static LinkEvent next_event(Pair *pair, const End *end)
{
    LinkEvent event;
    for (Millis deadline = pair->now + 1000; !link_poll(end->link, pair->now, &event); pair->now++) {
        link_flush(pair->client.link, pair->now);
        link_flush(pair->server.link, pair->now);
        assert_true(pair->now < deadline);
    }
    return event;
}

static Pair pair_connect(void)
{
    Error error;
    Pair pair = {.server = {link_listen(address_loopback(0), 1, &error)}, .server_keys = fresh_keys(), .now = 1000};
    assert_ok(pair.server.link);
    pair.client.link = link_dial(address_loopback(link_port(pair.server.link)), 1, pair.now, &pair.client.peer, &error);
    assert_ok(pair.client.link);
    link_flush(pair.client.link, pair.now);
    assert_false(link_poll(pair.server.link, pair.now, &(LinkEvent){0}));
    assert_int_equal(next_event(&pair, &pair.client).kind, LINK_CONNECTED);
    pair.server.peer = next_event(&pair, &pair.server).peer;
    pair.client.connection = connection_create(pair.client.peer, SIDE_CLIENT);
    pair.server.connection = connection_create(pair.server.peer, SIDE_SERVER);
    return pair;
}

static void pair_destroy(Pair *pair)
{
    connection_destroy(pair->client.connection);
    connection_destroy(pair->server.connection);
    link_destroy(pair->client.link);
    link_destroy(pair->server.link);
}

static Message receive(Pair *pair, const End *end)
{
    LinkEvent event = next_event(pair, end);
    Message message;
    assert_true(connection_read(end->connection, &event, &message));
    return message;
}

static Welcome greet(Pair *pair, const Hello *hello)
{
    assert_true(connection_welcome(pair->server.connection, hello, &pair->server_keys, false));
    return receive(pair, &pair->client).welcome;
}

/* The client's half of the handshake, worked out here so that the test can seal whatever it likes. */
static Sealer shake_hands(Pair *pair)
{
    KeyPair own = fresh_keys();
    Welcome welcome = greet(pair, &(Hello){own.public_key});
    const Key theirs[] = {welcome.server_key, welcome.session_key};
    Key halves[2];
    Key unused;
    for (int i = 0; i < 2; i++)
        assert_int_equal(crypto_kx_client_session_keys(unused.bytes, halves[i].bytes, own.public_key.bytes,
                                                       own.secret_key.bytes, theirs[i].bytes),
                         0);
    Sealer sealer;
    Stream stream;
    Key key = bytes_digest((Bytes){(const uint8_t *)halves, sizeof halves});
    crypto_secretstream_xchacha20poly1305_init_push(&sealer, stream.header, key.bytes);
    assert_true(connection_take_stream(pair->server.connection, &stream));
    return sealer;
}

static Packet packet_of(const Message *message)
{
    Packet packet;
    packet.size = message_write(message, &BIT_WRITER(packet.data)).size;
    return packet;
}

static Packet seal_packet(Sealer *sealer, Packet plain)
{
    uint8_t sealed[MAX_PACKET_BYTES];
    unsigned long long size = 0;
    crypto_secretstream_xchacha20poly1305_push(sealer, sealed, &size, plain.data, plain.size, NULL, 0, 0);
    return packet_of(&(Message){MESSAGE_SEALED, .tail = {sealed, size}});
}

static Packet seal(Sealer *sealer, MessageKind kind)
{
    return seal_packet(sealer, packet_of(&(Message){.kind = kind}));
}

static bool server_reads(const Pair *pair, Packet packet, Lane lane)
{
    LinkEvent event = {LINK_RECEIVED, .lane = lane, .bytes = {packet.data, packet.size}};
    return connection_read(pair->server.connection, &event, &(Message){0});
}

TEST(each_step_of_the_handshake_is_taken_once_in_its_turn_and_with_usable_keys)
{
    Pair pair = pair_connect();
    assert_false(connection_take_stream(pair.server.connection, &(Stream){0}));
    connection_say_hello(pair.client.connection);
    Hello hello = receive(&pair, &pair.server).hello;
    Welcome welcome = greet(&pair, &hello);
    assert_false(connection_welcome(pair.server.connection, &hello, &pair.server_keys, false));

    assert_false(connection_take_welcome(pair.client.connection, &(Welcome){.server_key = welcome.server_key}));
    assert_false(connection_take_welcome(pair.client.connection, &(Welcome){.session_key = welcome.session_key}));
    assert_true(connection_take_welcome(pair.client.connection, &welcome));
    assert_false(connection_take_welcome(pair.client.connection, &welcome));

    Stream stream = receive(&pair, &pair.server).stream;
    assert_true(connection_take_stream(pair.server.connection, &stream));
    connection_send(pair.client.connection, &(Message){.kind = MESSAGE_CHAT});
    assert_int_equal(receive(&pair, &pair.server).kind, MESSAGE_CHAT);
    pair_destroy(&pair);
}

TEST(nothing_is_unsealed_before_the_handshake_has_given_a_key)
{
    Pair pair = pair_connect();
    assert_false(server_reads(&pair, seal(&(Sealer){0}, MESSAGE_JOIN), LANE_RELIABLE));
    pair_destroy(&pair);
}

TEST(a_sealed_message_is_read_once_unaltered_and_in_its_own_lane)
{
    Pair pair = pair_connect();
    Sealer sealer = shake_hands(&pair);
    Packet packet = seal(&sealer, MESSAGE_CHAT);
    Packet altered = packet;
    altered.data[altered.size - 1] ^= 1;
    assert_false(server_reads(&pair, altered, LANE_RELIABLE));
    assert_false(server_reads(&pair, packet, LANE_LATEST));
    assert_true(server_reads(&pair, packet, LANE_RELIABLE));
    assert_false(server_reads(&pair, packet, LANE_RELIABLE));
    pair_destroy(&pair);
}

TEST(a_seal_may_hold_neither_an_open_message_nor_one_of_the_other_side)
{
    Pair pair = pair_connect();
    Sealer sealer = shake_hands(&pair);
    assert_false(server_reads(&pair, seal(&sealer, MESSAGE_HELLO), LANE_RELIABLE));
    assert_false(server_reads(&pair, seal(&sealer, MESSAGE_NOTICE), LANE_RELIABLE));
    assert_true(server_reads(&pair, seal(&sealer, MESSAGE_CHAT), LANE_RELIABLE));
    pair_destroy(&pair);
}

TEST(chunks_are_whole_but_for_the_last_and_none_follows_that)
{
    static const uint8_t piece[CHUNK_BYTES];
    static const struct {
        size_t size;
        bool belongs;
    } chunks[] = {{5, false}, {CHUNK_BYTES, true}, {6, false}, {5, true}, {0, false}};
    Buffer gathered = {0};
    for (int i = 0; i < COUNT_OF(chunks); i++) {
        Message chunk = {MESSAGE_CHUNK, .chunk = {CHUNK_BYTES + 5}, .tail = {piece, chunks[i].size}};
        assert_int_equal(chunk_gather(&chunk, &gathered), chunks[i].belongs);
    }
    buffer_destroy(&gathered);
}

TEST(a_keys_text_is_exactly_its_digits)
{
    Key key = key_random();
    Key read;
    char text[2 * KEY_BYTES + 2] = "";
    memcpy(text, key_text(&key).text, sizeof(KeyText));
    assert_true(key_from_text(text, &read) && key_equals(&key, &read));
    assert_false(key_from_text(text + 2, &read));
    text[sizeof(KeyText) - 1] = 'x';
    assert_false(key_from_text(text, &read));
}

TEST(a_message_that_is_cut_short_anywhere_is_not_read)
{
    Packet packet = packet_of(&(Message){MESSAGE_JOIN, .join = {"Ann"}});
    for (size_t size = 0; size <= packet.size; size++)
        assert_int_equal(message_read(&(Message){0}, (Bytes){packet.data, size}, SIDE_CLIENT), size == packet.size);
}

TEST(a_port_that_is_taken_is_an_error)
{
    Pair pair = pair_connect();
    Error error;
    assert_int_equal(udp_open(address_loopback(link_port(pair.server.link)), &error), NONE);
    assert_contains(error.message, "Address already in use");
    pair_destroy(&pair);
}

TEST(a_message_that_does_not_fit_is_not_written)
{
    static const uint8_t tail[8];
    uint8_t room[2 * sizeof tail];
    Message message = {MESSAGE_SEALED, .tail = {tail, sizeof tail}};
    assert_int_equal(message_write(&message, &(BitWriter){room, sizeof tail}).size, 0);
    assert_int_equal(message_write(&message, &(BitWriter){room, sizeof tail + 1}).size, sizeof tail + 1);
}

TEST(a_good_seal_does_not_excuse_a_message_that_is_cut_short)
{
    Pair pair = pair_connect();
    Sealer sealer = shake_hands(&pair);
    Packet plain = packet_of(&(Message){.kind = MESSAGE_JOIN});
    plain.size--;
    assert_false(server_reads(&pair, seal_packet(&sealer, plain), LANE_RELIABLE));
    pair_destroy(&pair);
}

static bool holds_secret_of(Connection *connection, const Key *public_key)
{
    for (size_t at = 0; at + KEY_BYTES <= malloc_usable_size(connection); at++) {
        Key derived;
        if (crypto_scalarmult_base(derived.bytes, (const uint8_t *)connection + at) == 0 &&
            key_equals(&derived, public_key))
            return true;
    }
    return false;
}

TEST(neither_side_keeps_its_fresh_secret_once_it_can_seal)
{
    Pair pair = pair_connect();
    connection_say_hello(pair.client.connection);
    Hello hello = receive(&pair, &pair.server).hello;
    assert_true(holds_secret_of(pair.client.connection, &hello.key));
    Welcome welcome = greet(&pair, &hello);
    assert_true(connection_take_welcome(pair.client.connection, &welcome));
    assert_false(holds_secret_of(pair.client.connection, &hello.key));
    assert_false(holds_secret_of(pair.server.connection, &welcome.session_key));
    pair_destroy(&pair);
}

static void *watched_block;
static bool was_left_blank;

/* Stands in for libsodium's, since a block cannot be looked at once it is freed. */
void sodium_memzero(void *const pnt, const size_t len)
{
    for (size_t i = 0; i < len; i++)
        ((volatile uint8_t *)pnt)[i] = 0;
    if (pnt && pnt == watched_block)
        was_left_blank = sodium_is_zero(pnt, malloc_usable_size(pnt));
}

TEST(a_connection_is_wiped_before_it_is_freed)
{
    Pair pair = pair_connect();
    shake_hands(&pair);
    watched_block = pair.server.connection;
    pair_destroy(&pair);
    watched_block = NULL;
    assert_true(was_left_blank);
}

TEST(what_must_be_sealed_is_dropped_until_there_is_a_key)
{
    Pair pair = pair_connect();
    connection_send(pair.client.connection, &(Message){MESSAGE_CHAT, .chat = {.text = "secret"}});
    connection_say_hello(pair.client.connection);
    assert_int_equal(receive(&pair, &pair.server).kind, MESSAGE_HELLO);
    pair_destroy(&pair);
}

TEST(a_good_seal_round_more_than_a_packet_is_not_opened)
{
    static const uint8_t plain[4 * MAX_PACKET_BYTES];
    static uint8_t packet[1 + sizeof plain + crypto_secretstream_xchacha20poly1305_ABYTES] = {MESSAGE_SEALED};
    Pair pair = pair_connect();
    Sealer sealer = shake_hands(&pair);
    Sealer unspent = sealer;
    crypto_secretstream_xchacha20poly1305_push(&sealer, packet + 1, NULL, plain, sizeof plain, NULL, 0, 0);
    LinkEvent event = {LINK_RECEIVED, .bytes = {packet, sizeof packet}};
    assert_false(connection_read(pair.server.connection, &event, &(Message){0}));
    assert_true(server_reads(&pair, seal(&unspent, MESSAGE_CHAT), LANE_RELIABLE));
    pair_destroy(&pair);
}

TEST(only_the_first_chunk_says_that_it_is)
{
    static const uint8_t whole[2 * CHUNK_BYTES + 1];
    Pair pair = pair_connect();
    assert_true(
        connection_send_chunks(pair.server.connection, MESSAGE_CHUNK, (Bytes){whole, sizeof whole}, &(size_t){0}));
    for (int i = 0; i < 3; i++)
        assert_int_equal(receive(&pair, &pair.client).chunk.is_first, i == 0);
    pair_destroy(&pair);
}

TEST(a_message_of_no_known_kind_is_not_read)
{
    for (uint8_t kind = MESSAGE_KIND_COUNT; kind < 32; kind++)
        for (Side side = SIDE_CLIENT; side <= SIDE_SERVER; side++)
            assert_false(message_read(&(Message){0}, (Bytes){&kind, 1}, side));
}

TEST(a_message_that_is_read_keeps_nothing_of_the_one_before_it)
{
    Packet packet = packet_of(&(Message){MESSAGE_AMMO, .ammo = {.count = 1, .rounds = {3}}});
    Message message = {MESSAGE_AMMO, .ammo = {.count = 2, .rounds = {5, 5}}};
    assert_true(message_read(&message, (Bytes){packet.data, packet.size}, SIDE_SERVER));
    assert_true(message.ammo.rounds[0] == 3 && message.ammo.rounds[1] == 0);
}

TEST(an_event_of_no_known_kind_is_not_read)
{
    uint8_t bytes[64] = {0};
    BitWriter writer = BIT_WRITER(bytes);
    bits_write_ranged(&writer, EVENT_KIND_COUNT, 0, EVENT_KIND_COUNT);
    Event event;
    assert_false(event_read(&event, &(BitReader){{bytes, sizeof bytes}}));
    assert_between(event.kind, 0, EVENT_KIND_COUNT - 1);
}

/* The other half is left for messages that must not wait. */
TEST(chunks_fill_half_of_enets_window_of_64_kib_and_no_more)
{
    static const uint8_t whole[64 << 10];
    for (size_t waiting = 1; waiting < CHUNK_BYTES; waiting += CHUNK_BYTES / 4) {
        Pair pair = pair_connect();
        peer_send(pair.server.peer, LANE_RELIABLE, (Bytes){whole, waiting});
        assert_false(
            connection_send_chunks(pair.server.connection, MESSAGE_CHUNK, (Bytes){whole, sizeof whole}, &(size_t){0}));
        assert_between(peer_backlog(pair.server.peer), 31 << 10, (32 << 10) + 100);
        pair_destroy(&pair);
    }
}

RUN_TESTS(CASE(each_step_of_the_handshake_is_taken_once_in_its_turn_and_with_usable_keys),
          CASE(nothing_is_unsealed_before_the_handshake_has_given_a_key),
          CASE(a_sealed_message_is_read_once_unaltered_and_in_its_own_lane),
          CASE(a_seal_may_hold_neither_an_open_message_nor_one_of_the_other_side),
          CASE(chunks_are_whole_but_for_the_last_and_none_follows_that), CASE(a_keys_text_is_exactly_its_digits),
          CASE(a_message_that_is_cut_short_anywhere_is_not_read), CASE(a_port_that_is_taken_is_an_error),
          CASE(a_message_that_does_not_fit_is_not_written),
          CASE(a_good_seal_does_not_excuse_a_message_that_is_cut_short),
          CASE(neither_side_keeps_its_fresh_secret_once_it_can_seal), CASE(a_connection_is_wiped_before_it_is_freed),
          CASE(what_must_be_sealed_is_dropped_until_there_is_a_key),
          CASE(a_good_seal_round_more_than_a_packet_is_not_opened), CASE(only_the_first_chunk_says_that_it_is),
          CASE(a_message_of_no_known_kind_is_not_read), CASE(a_message_that_is_read_keeps_nothing_of_the_one_before_it),
          CASE(an_event_of_no_known_kind_is_not_read), CASE(chunks_fill_half_of_enets_window_of_64_kib_and_no_more))
