/* What a peer can make a link carry and hold. */
#include "link/tag.h"
#include "link/udp.h"
#include "link_ends.h"

static long blocks_in_use;

static void *allocate_counted(size_t size)
{
    blocks_in_use++;
    return malloc(size);
}

static void free_counted(void *block)
{
    blocks_in_use -= block != NULL;
    free(block);
}

static void exchange(ENetHost *host, End *server, Millis *now)
{
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;)
        assert_int_equal(event.type, ENET_EVENT_TYPE_CONNECT);
    run_alone(server, now, STEP_MS);
}

/* Plain ENet, which keeps to none of a link's rules. */
static ENetHost *connect_plainly(End *server, Millis *now)
{
    Address address = address_loopback(link_port(server->link));
    ENetHost *host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0);
    host->checksum = tag_of;
    enet_host_connect(host, &(ENetAddress){address.host, address.port}, LANE_COUNT, 0);
    for (int i = 0; i < 5; i++)
        exchange(host, server, now);
    assert_non_null(server->peer);
    return host;
}

TEST(a_packet_of_a_byte_too_many_is_ignored)
{
    Millis now = 1;
    End server = open_server();
    ENetHost *host = connect_plainly(&server, &now);
    static const uint8_t bytes[MAX_PACKET_BYTES + 1];
    for (size_t size = MAX_PACKET_BYTES; size <= sizeof bytes; size++) {
        enet_peer_send(host->peers, LANE_RELIABLE, enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE));
        exchange(host, &server, &now);
        assert_int_equal(server.received[LANE_RELIABLE], 1);
    }
    enet_host_destroy(host);
    link_destroy(server.link);
}

TEST(no_more_than_256_kib_is_held_behind_a_packet_that_never_comes)
{
    enum {
        PACKET_BYTES = 1024,
        PACKETS = 400,
    };
    Millis now = 1;
    End server = open_server();
    ENetHost *host = connect_plainly(&server, &now);
    host->peers->channels[LANE_RELIABLE].outgoingReliableSequenceNumber++;
    ENetPacket *packet = enet_packet_create(FULL, PACKET_BYTES, ENET_PACKET_FLAG_RELIABLE);
    for (int i = 0; i < PACKETS; i++)
        enet_peer_send(host->peers, LANE_RELIABLE, packet);
    packet->referenceCount++;
    for (int i = 0; i < 100; i++)
        exchange(host, &server, &now);

    size_t unacknowledged = --packet->referenceCount;
    assert_int_equal((PACKETS - unacknowledged) * PACKET_BYTES, 256 << 10);
    enet_host_destroy(host);
    link_destroy(server.link);
}

TEST(neither_end_sends_a_datagram_of_more_than_1200_bytes)
{
    Millis now = 1;
    End ends[2] = {open_server()};
    ends[1] = connect_to(&ends[0], &now);
    for (int i = 0; i < 100; i++)
        for (int end = 0; end < 2; end++)
            peer_send(ends[end].peer, LANE_LATEST, (Bytes){FULL, 100});
    for (int end = 0; end < 2; end++) {
        link_flush(ends[end].link, now);
        size_t largest = 0;
        for (Datagram datagram; udp_receive(link_socket(ends[!end].link), &datagram);)
            largest = datagram.size > largest ? datagram.size : largest;
        assert_between(largest, 1100, 1200);
    }
    link_destroy(ends[0].link);
    link_destroy(ends[1].link);
}

TEST(callers_past_the_limit_of_their_address_get_no_answer)
{
    Millis now = 1;
    End server = open_server();
    link_limit_address(server.link, 2);
    End clients[3];
    for (int i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = connect_to(&server, &now);
        assert_int_equal(link_traffic(clients[i].link).bytes_received > 0, i < 2);
    }
    for (int i = 0; i < COUNT_OF(clients); i++)
        link_destroy(clients[i].link);
    link_destroy(server.link);
}

TEST(every_packet_that_is_received_is_freed)
{
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){allocate_counted, free_counted});
    blocks_in_use = 0;
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    for (int i = 0; i < 3; i++)
        peer_send(client.peer, LANE_RELIABLE, (Bytes){FULL, 1});
    link_flush(client.link, now);
    for (int i = 0; i < 2; i++)
        assert_true(link_poll(server.link, now, &(LinkEvent){0}));
    link_destroy(client.link);
    link_destroy(server.link);
    assert_int_equal(blocks_in_use, 0);
}

RUN_TESTS(CASE(a_packet_of_a_byte_too_many_is_ignored),
          CASE(no_more_than_256_kib_is_held_behind_a_packet_that_never_comes),
          CASE(neither_end_sends_a_datagram_of_more_than_1200_bytes),
          CASE(callers_past_the_limit_of_their_address_get_no_answer), CASE(every_packet_that_is_received_is_freed))
