/* The link alone, at the places where ENet does not do what its callers expect. */
#include "link/link.h"
#include "link/udp.h"
#include "support/check.h"

#include <enet/enet.h>
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    STEP_MS = 20
};

typedef struct End {
    Link *link;
    Peer *peer; /* the last to connect */
    int received[LANE_COUNT];
} End;

static const uint8_t FULL[MAX_PACKET_BYTES];
static uint16_t unreachable_port;

/* Stands in for the C library's, to fail as a lost route does. */
ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    if (ntohs(((const struct sockaddr_in *)message->msg_name)->sin_port) != unreachable_port)
        return syscall(SYS_sendmsg, fd, message, flags);
    errno = ENETUNREACH;
    return -1;
}

static void poll_round(End *end, Millis now)
{
    for (LinkEvent event; link_poll(end->link, now, &event);) {
        assert_int_not_equal(event.kind, LINK_CLOSED);
        if (event.kind == LINK_CONNECTED)
            end->peer = event.peer;
        else
            end->received[event.lane]++;
    }
}

static End open_server(void)
{
    Error error;
    End server = {link_listen(address_loopback(0), 4, &error)};
    assert_ok(server.link);
    return server;
}

static void run_both(End *server, End *client, Millis *now, Millis duration)
{
    for (Millis end = *now + duration; *now < end; *now += STEP_MS) {
        poll_round(server, *now);
        poll_round(client, *now);
    }
}

static End connect_to(End *server, Millis *now)
{
    Error error;
    End client = {0};
    client.link = link_dial(address_loopback(link_port(server->link)), 0, *now, &client.peer, &error);
    assert_ok(client.link);
    run_both(server, &client, now, 200);
    assert_non_null(server->peer);
    return client;
}

TEST(empty_datagrams_hold_up_nothing_behind_them)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    for (int i = 0; i < 300; i++)
        udp_send(link_socket(client.link), address_loopback(link_port(server.link)), (Bytes){FULL, 0});
    peer_send(client.peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(client.link, now);

    poll_round(&server, now);
    assert_int_equal(server.received[LANE_LATEST], 1);
    assert_int_equal(link_traffic(server.link).bad_datagrams, 300);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_peer_that_cannot_be_reached_holds_up_no_other)
{
    Millis now = 1;
    End server = open_server();
    End lost = connect_to(&server, &now);
    Peer *first = server.peer;
    End client = connect_to(&server, &now);
    unreachable_port = link_port(lost.link);
    peer_send(first, LANE_LATEST, (Bytes){FULL, 1});
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(server.link, now);

    poll_round(&client, now);
    assert_int_equal(client.received[LANE_LATEST], 1);
    run_both(&server, &client, &now, 1000);
    assert_int_equal(link_traffic(server.link).bad_datagrams, 0);
    unreachable_port = 0;
    link_destroy(lost.link);
    link_destroy(client.link);
    link_destroy(server.link);
}

/* Fragments of an unreliable packet would be reliable, and pile up where no backlog counts them. */
TEST(a_peer_that_asks_for_small_datagrams_is_sent_no_fragments)
{
    End server = open_server();
    Address address = address_loopback(link_port(server.link));
    ENetHost *host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0);
    enet_host_connect(host, &(ENetAddress){address.host, address.port}, LANE_COUNT, 0);
    ((ENetOutgoingCommand *)enet_list_front(&host->peers->outgoingCommands))->command.connect.mtu =
        htonl(ENET_PROTOCOL_MINIMUM_MTU);
    ENetEvent event;
    for (int i = 0; i < 5; i++) {
        enet_host_service(host, &event, 0);
        poll_round(&server, 1);
    }
    assert_non_null(server.peer);
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, sizeof FULL});
    link_flush(server.link, 1);

    assert_int_equal(enet_host_service(host, &event, 0), 1);
    assert_int_equal(event.packet->flags & ENET_PACKET_FLAG_RELIABLE, 0);
    enet_packet_destroy(event.packet);
    enet_host_destroy(host);
    link_destroy(server.link);
}

/* Returns the bytes a second that went out. */
static uint64_t send_busily(End *server, Millis *now, int seconds)
{
    uint64_t before = link_traffic(server->link).bytes_sent;
    for (Millis end = *now + (Millis)seconds * 1000; *now < end; *now += STEP_MS) {
        peer_send(server->peer, LANE_LATEST, (Bytes){FULL, 300});
        peer_send(server->peer, LANE_RELIABLE, (Bytes){FULL, 30});
        poll_round(server, *now);
    }
    return (link_traffic(server->link).bytes_sent - before) / (uint64_t)seconds;
}

TEST(a_silent_peer_is_sent_little_and_gets_all_that_is_reliable_once_it_is_back)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    send_busily(&server, &now, 3);
    assert_between(send_busily(&server, &now, 10), 1, 3500);

    run_both(&server, &client, &now, 1000);
    assert_int_equal(client.received[LANE_RELIABLE], 13 * 1000 / STEP_MS);
    client.received[LANE_LATEST] = 0;
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, 1});
    run_both(&server, &client, &now, STEP_MS);
    assert_int_equal(client.received[LANE_LATEST], 1);
    link_destroy(client.link);
    link_destroy(server.link);
}

RUN_TESTS(CASE(empty_datagrams_hold_up_nothing_behind_them), CASE(a_peer_that_cannot_be_reached_holds_up_no_other),
          CASE(a_peer_that_asks_for_small_datagrams_is_sent_no_fragments),
          CASE(a_silent_peer_is_sent_little_and_gets_all_that_is_reliable_once_it_is_back))
