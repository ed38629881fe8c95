/* What is read from a datagram before ENet sees it: discovery queries, fragments and tags. */
#include "link/beacon.h"
#include "link/fragment.h"
#include "link/tag.h"
#include "link/udp.h"
#include "link_ends.h"
#include "support/denial.h"

#include <dlfcn.h>

static const uint64_t NONCE = 0x0123456789abcdef;

/* Stands in for ENet's, which reads past its table for a command that it does not know, where no sanitizer looks. */
size_t enet_protocol_command_size(enet_uint8 command)
{
    assert_true(command < ENET_PROTOCOL_COMMAND_COUNT);
    size_t (*enets)(enet_uint8) = NULL;
    void *address = dlsym(RTLD_NEXT, __func__);
    memcpy(&enets, &address, sizeof enets);
    return enets(command);
}

/* The reply has no size if none came. */
static Datagram ask(End *server)
{
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    assert_ok(socket != NONE);
    BeaconDatagram query = beacon_query(NONCE);
    udp_send(socket, address_loopback(link_port(server->link)), (Bytes){query.data, query.size});
    poll_round(server, 1);
    Datagram reply = {0};
    udp_receive(socket, &reply);
    udp_close(socket);
    return reply;
}

TEST(a_query_is_answered_with_its_nonce_and_as_much_of_the_beacon_as_fits)
{
    uint8_t beacon[MAX_BEACON_PAYLOAD + 1];
    for (size_t i = 0; i < sizeof beacon; i++)
        beacon[i] = (uint8_t)(i + 1);
    End server = open_server();
    assert_int_equal(ask(&server).size, 0);

    for (size_t size = MAX_BEACON_PAYLOAD - 1; size <= sizeof beacon; size++) {
        link_set_beacon(server.link, (Bytes){beacon, size});
        Datagram reply = ask(&server);
        uint64_t nonce = 0;
        Bytes payload;
        assert_true(beacon_read_reply((Bytes){reply.data, reply.size}, &nonce, &payload));
        assert_int_equal(nonce, NONCE);
        assert_int_equal(payload.size, min_size(size, MAX_BEACON_PAYLOAD));
        assert_memory_equal(payload.data, beacon, payload.size);
    }
    link_destroy(server.link);
}

TEST(a_reply_needs_its_own_mark_and_a_whole_header)
{
    BeaconDatagram query = beacon_query(NONCE);
    BeaconDatagram reply;
    assert_true(beacon_answer((Bytes){query.data, query.size}, (Bytes){FULL, 0}, &reply));
    uint64_t nonce = 0;
    Bytes payload;
    assert_true(beacon_read_reply((Bytes){reply.data, reply.size}, &nonce, &payload));
    assert_false(beacon_read_reply((Bytes){reply.data, reply.size - 1}, &nonce, &payload));
    assert_false(beacon_read_reply((Bytes){query.data, query.size}, &nonce, &payload));
}

/* A header with no time, and a tag. */
static Datagram start_datagram(void)
{
    return (Datagram){.size = tag_offset(0) + sizeof(enet_uint32)};
}

static void add_command(Datagram *datagram, enet_uint8 command)
{
    datagram->data[datagram->size] = command;
    datagram->size += enet_protocol_command_size(command);
}

static void add_data(Datagram *datagram, uint8_t filler, int size)
{
    datagram->data[datagram->size - 2] = (uint8_t)(size >> 8);
    datagram->data[datagram->size - 1] = (uint8_t)size;
    memset(datagram->data + datagram->size, filler, (size_t)size);
    datagram->size += (size_t)size;
}

static bool holds_fragment(const Datagram *datagram)
{
    return datagram_holds_fragment((Bytes){datagram->data, datagram->size});
}

TEST(either_kind_of_fragment_is_found_behind_any_packet_but_not_inside_one)
{
    static const enet_uint8 packets[] = {ENET_PROTOCOL_COMMAND_SEND_RELIABLE, ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE,
                                         ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED};
    static const enet_uint8 fragments[] = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT,
                                           ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT};
    for (int i = 0; i < COUNT_OF(packets); i++) {
        for (int j = 0; j < COUNT_OF(fragments); j++) {
            Datagram datagram = start_datagram();
            add_command(&datagram, packets[i]);
            add_data(&datagram, fragments[j], 300);
            assert_false(holds_fragment(&datagram));
            add_command(&datagram, fragments[j]);
            assert_true(holds_fragment(&datagram));
        }
    }
}

/* ENet reads no further either. */
TEST(the_search_for_a_fragment_ends_at_an_unknown_command)
{
    static const enet_uint8 unknown[] = {ENET_PROTOCOL_COMMAND_NONE, ENET_PROTOCOL_COMMAND_COUNT,
                                         ENET_PROTOCOL_COMMAND_MASK};
    for (int i = 0; i < COUNT_OF(unknown); i++) {
        Datagram datagram = start_datagram();
        datagram.data[datagram.size++] = unknown[i];
        memset(datagram.data + datagram.size, ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 100);
        datagram.size += 100;
        assert_false(holds_fragment(&datagram));
    }
}

TEST(nothing_is_read_past_the_end_of_a_datagram_that_is_cut_short)
{
    Datagram whole = start_datagram();
    size_t tag_end = whole.size;
    memset(whole.data + tag_offset(0), 0xff, sizeof(enet_uint32));
    add_command(&whole, ENET_PROTOCOL_COMMAND_SEND_RELIABLE);
    add_data(&whole, 0, 4);

    for (size_t size = 0; size <= whole.size; size++) {
        uint8_t *cut = copy_before_a_fence((Bytes){whole.data, size});
        assert_false(datagram_holds_fragment((Bytes){cut, size}));
        if (size)
            assert_int_equal(tag_of(&(ENetBuffer){cut, size}, 1), size < tag_end ? 0 : UINT32_MAX);
    }
}

RUN_TESTS(CASE(a_query_is_answered_with_its_nonce_and_as_much_of_the_beacon_as_fits),
          CASE(a_reply_needs_its_own_mark_and_a_whole_header),
          CASE(either_kind_of_fragment_is_found_behind_any_packet_but_not_inside_one),
          CASE(the_search_for_a_fragment_ends_at_an_unknown_command),
          CASE(nothing_is_read_past_the_end_of_a_datagram_that_is_cut_short))
