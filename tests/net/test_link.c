/* The link alone, at the places where ENet does not do what its callers expect. */
#include "link/tag.h"
#include "link/udp.h"
#include "link_ends.h"
#include "support/check.h"
#include "support/lock_count.h"

#include <enet/enet.h>
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FLOOD_DATAGRAMS = 50000,
};

static uint16_t unreachable_port;
static int unreachable_errno = ENETUNREACH;
static int socket_reads, failed_sends, flood_left;
static ssize_t flood_datagram_bytes;

/* Stands in for the C library's, to fail as a lost route or a full socket does. */
ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    if (ntohs(((const struct sockaddr_in *)message->msg_name)->sin_port) != unreachable_port)
        return syscall(SYS_sendmsg, fd, message, flags);
    failed_sends++;
    errno = unreachable_errno;
    return -1;
}

/* Likewise, to count reads, and to feign a flood that no socket could hold. */
ssize_t recvmsg(int fd, struct msghdr *message, int flags)
{
    socket_reads++;
    if (!flood_left)
        return syscall(SYS_recvmsg, fd, message, flags);
    flood_left--;
    memset(message->msg_name, 0, message->msg_namelen);
    memset(message->msg_iov->iov_base, 0, (size_t)flood_datagram_bytes);
    return flood_datagram_bytes;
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
    Millis now = 1;
    End server = open_server();
    Address address = address_loopback(link_port(server.link));
    ENetHost *host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0);
    host->checksum = tag_of;
    enet_host_connect(host, &(ENetAddress){address.host, address.port}, LANE_COUNT, 0);
    ((ENetOutgoingCommand *)enet_list_front(&host->peers->outgoingCommands))->command.connect.mtu =
        htonl(ENET_PROTOCOL_MINIMUM_MTU);
    ENetEvent event;
    for (int i = 0; i < 5; i++) {
        enet_host_service(host, &event, 0);
        run_alone(&server, &now, STEP_MS);
    }
    assert_non_null(server.peer);
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, sizeof FULL});
    link_flush(server.link, now);

    assert_int_equal(enet_host_service(host, &event, 0), 1);
    assert_int_equal(event.packet->flags & ENET_PACKET_FLAG_RELIABLE, 0);
    enet_packet_destroy(event.packet);
    enet_host_destroy(host);
    link_destroy(server.link);
}

/* They all call at once and answer at once, and the server has one round for each of the two. */
static ENetHost *crowd_in(End *server, int count)
{
    Address address = address_loopback(link_port(server->link));
    ENetHost *crowd = enet_host_create(NULL, (size_t)count, LANE_COUNT, 0, 0);
    crowd->checksum = tag_of;
    for (int i = 0; i < count; i++)
        enet_host_connect(crowd, &(ENetAddress){address.host, address.port}, LANE_COUNT, 0);
    for (int round = 0; round < 2; round++) {
        for (ENetEvent event; enet_host_service(crowd, &event, 0) > 0;)
            assert_int_equal(event.type, ENET_EVENT_TYPE_CONNECT);
        poll_round(server, 1 + (Millis)round * STEP_MS);
    }
    return crowd;
}

TEST(all_who_call_in_one_round_get_in_up_to_the_maximum)
{
    for (int callers = 39; callers <= 42; callers++) {
        End server = open_server_for(40);
        enet_host_destroy(crowd_in(&server, callers));
        assert_int_equal(server.connections, min_int(callers, 40));
        link_destroy(server.link);
    }
}

TEST(a_slot_that_is_freed_in_the_middle_is_used_again_and_those_after_it_go_on)
{
    Millis now = 1;
    End server = open_server();
    End clients[4];
    Peer *peers[COUNT_OF(clients)];
    for (int i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = connect_to(&server, &now);
        peers[i] = server.peer;
    }
    peer_abandon(peers[1], 1);
    link_destroy(clients[1].link);
    peer_send(clients[3].peer, LANE_RELIABLE, (Bytes){FULL, 1});
    run_both(&server, &clients[3], &now, 100);
    assert_int_equal(server.received[LANE_RELIABLE], 1);

    clients[1] = connect_to(&server, &now);
    assert_int_equal(server.connections, 5);
    assert_ptr_equal(server.peer, peers[1]);
    for (int i = 0; i < COUNT_OF(clients); i++) {
        server.peer = peers[i];
        assert_latest_lane_is_open(&server, &clients[i], now);
        link_destroy(clients[i].link);
    }
    link_destroy(server.link);
}

static int reads_in_a_round(End *server, int datagrams, ssize_t bytes_each)
{
    socket_reads = 0;
    flood_left = datagrams;
    flood_datagram_bytes = bytes_each;
    poll_round(server, 1);
    flood_left = 0;
    return socket_reads;
}

TEST(a_round_reads_until_the_socket_is_empty_and_no_further)
{
    End server = open_server();
    assert_int_equal(reads_in_a_round(&server, 0, 0), 1);
    assert_int_equal(reads_in_a_round(&server, 1000, 1), 1001);
    assert_int_equal(link_traffic(server.link).bad_datagrams, 0);
    link_destroy(server.link);
}

/* Each empty datagram costs a call into ENet, and so a walk over the slots that it is shown. */
TEST(a_flood_ends_a_round_and_sooner_if_many_slots_are_in_use)
{
    End server = open_server_for(MAX_LINK_PEERS);
    int most = reads_in_a_round(&server, FLOOD_DATAGRAMS, 0);
    assert_between(most, 1000, FLOOD_DATAGRAMS - 1);
    assert_int_equal(reads_in_a_round(&server, FLOOD_DATAGRAMS, 1), most);
    enet_host_destroy(crowd_in(&server, 150));
    for (int round = 0; round < 2; round++)
        assert_between(reads_in_a_round(&server, FLOOD_DATAGRAMS, 0), 1000, most - 1);
    link_destroy(server.link);
}

TEST(neither_a_packet_nor_a_blocked_send_misleads_a_round_about_an_empty_socket)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    peer_send(client.peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(client.link, now);
    socket_reads = 0;
    poll_round(&server, now);
    assert_int_equal(socket_reads, 2);

    unreachable_port = link_port(client.link);
    unreachable_errno = EWOULDBLOCK;
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, 1});
    int reads = reads_in_a_round(&server, 1000, 1);
    unreachable_port = 0;
    unreachable_errno = ENETUNREACH;
    assert_int_equal(reads, 1001);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_slot_that_was_put_out_of_sight_does_not_keep_the_age_of_its_last_peer)
{
    Millis now = 1;
    End server = open_server();
    End clients[5];
    Peer *peers[3];
    for (int i = 0; i < 3; i++) {
        clients[i] = connect_to(&server, &now);
        peers[i] = server.peer;
    }
    /* Two are seen closing, and are gone, with a datagram after them, before the next sweep. */
    peer_close(peers[1], 1);
    peer_close(peers[2], 1);
    run_alone(&server, &now, 200);
    for (int i = 1; i < 3; i++)
        while (link_poll(clients[i].link, now, &(LinkEvent){0})) {
        }
    peer_send(clients[0].peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(clients[0].link, now);
    poll_round(&server, now - STEP_MS);
    run_both(&server, &clients[0], &now, 4000);

    clients[3] = dial(&server, now);
    clients[4] = dial(&server, now);
    run_alone(&server, &now, 200);
    run_both(&server, &clients[3], &now, 100);
    run_both(&server, &clients[4], &now, 100);
    assert_int_equal(server.connections, 5);
    for (int i = 0; i < COUNT_OF(clients); i++)
        link_destroy(clients[i].link);
    link_destroy(server.link);
}

/* Takes it off the client's socket, unread. */
static Datagram first_latest_datagram(End *server, const End *client, Millis now)
{
    Datagram datagram;
    peer_send(server->peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(server->link, now);
    assert_true(udp_receive(link_socket(client->link), &datagram));
    return datagram;
}

TEST(a_datagram_of_an_earlier_connection_on_the_same_port_is_ignored)
{
    Millis now = 1;
    End server = open_server();
    End earlier = connect_to(&server, &now);
    Datagram stray = first_latest_datagram(&server, &earlier, now);
    End client = connect_to(&server, &now);
    Datagram own = first_latest_datagram(&server, &client, now);

    udp_send(link_socket(server.link), peer_address(server.peer), (Bytes){stray.data, stray.size});
    poll_round(&client, now);
    assert_int_equal(client.received[LANE_LATEST], 0);
    udp_send(link_socket(server.link), peer_address(server.peer), (Bytes){own.data, own.size});
    poll_round(&client, now);
    assert_int_equal(client.received[LANE_LATEST], 1);
    link_destroy(earlier.link);
    link_destroy(client.link);
    link_destroy(server.link);
}

/* Each call into ENet takes its lock once. */
static int calls_to_flush(const End *server, Millis now, int packets)
{
    for (int i = 0; i < packets; i++)
        peer_send(server->peer, LANE_LATEST, (Bytes){FULL, sizeof FULL});
    locks_taken = failed_sends = 0;
    link_flush(server->link, now);
    return locks_taken;
}

TEST(a_flush_starts_again_only_after_a_failed_send_and_not_for_ever)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    assert_int_equal(calls_to_flush(&server, now, 1), 1);
    unreachable_port = link_port(client.link);
    unreachable_errno = EWOULDBLOCK;
    int calls_when_full = calls_to_flush(&server, now, 1);
    unreachable_errno = ENETUNREACH;
    calls_to_flush(&server, now, 1000);
    unreachable_port = 0;
    assert_int_equal(calls_when_full, 1);
    assert_between(failed_sends, 100, 500);
    link_destroy(client.link);
    link_destroy(server.link);
}

RUN_TESTS(CASE(a_datagram_of_an_earlier_connection_on_the_same_port_is_ignored),
          CASE(a_slot_that_was_put_out_of_sight_does_not_keep_the_age_of_its_last_peer),
          CASE(empty_datagrams_hold_up_nothing_behind_them), CASE(a_peer_that_cannot_be_reached_holds_up_no_other),
          CASE(a_peer_that_asks_for_small_datagrams_is_sent_no_fragments),
          CASE(all_who_call_in_one_round_get_in_up_to_the_maximum),
          CASE(a_slot_that_is_freed_in_the_middle_is_used_again_and_those_after_it_go_on),
          CASE(a_round_reads_until_the_socket_is_empty_and_no_further),
          CASE(a_flood_ends_a_round_and_sooner_if_many_slots_are_in_use),
          CASE(neither_a_packet_nor_a_blocked_send_misleads_a_round_about_an_empty_socket),
          CASE(a_flush_starts_again_only_after_a_failed_send_and_not_for_ever))
