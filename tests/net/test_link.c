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

TEST(a_peer_that_only_acknowledges_is_not_silent)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    run_both(&server, &client, &now, LINK_SILENCE_MS + 3000);
    assert_latest_lane_is_open(&server, &client, now);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_peer_that_sends_but_acknowledges_nothing_is_not_silent)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    for (int i = 0; i < 4; i++) {
        peer_send(client.peer, LANE_LATEST, (Bytes){FULL, 1});
        link_flush(client.link, now);
        run_alone(&server, &now, LINK_SILENCE_MS / 2);
    }
    assert_latest_lane_is_open(&server, &client, now);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_call_that_is_not_answered_is_made_again_four_times_a_second)
{
    Millis now = 1;
    End server = open_server();
    End client = dial(&server, now);
    run_alone(&client, &now, 3000);
    assert_between(run_alone(&client, &now, 4000), 12, 17);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_packet_is_resent_four_times_a_second_but_twice_while_its_peer_is_silent_and_open)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    /* ENet sends a command of its own after a second. */
    run_both(&server, &client, &now, 1000);
    peer_send(server.peer, LANE_RELIABLE, (Bytes){FULL, 1});
    run_alone(&server, &now, 500);
    assert_between(run_alone(&server, &now, 1000), 3, 5);
    run_alone(&server, &now, 1000);
    assert_between(run_alone(&server, &now, 4000), 6, 9);
    peer_close(server.peer, 1);
    assert_between(run_alone(&server, &now, 2500), 8, 11);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_slow_peer_is_given_its_round_trip_before_a_resend)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    int sendings = 0;
    for (int i = 0; i < 30; i++) {
        peer_send(server.peer, LANE_RELIABLE, (Bytes){FULL, 1});
        sendings = run_alone(&server, &now, 800);
        poll_round(&client, now);
    }
    assert_int_equal(sendings, 1);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_connection_that_is_left_half_open_is_dropped_after_three_seconds)
{
    Millis now = 1;
    End server = open_server();
    End client = dial(&server, now);
    run_alone(&server, &now, 2900);
    assert_false(link_is_idle(server.link));
    run_alone(&server, &now, 500);
    assert_true(link_is_idle(server.link));
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_peer_that_was_slow_to_connect_still_has_its_time_to_close)
{
    Millis now = 1;
    End server = open_server();
    End client = dial(&server, now);
    run_alone(&server, &now, 400);
    run_both(&server, &client, &now, 4000);
    peer_send(server.peer, LANE_RELIABLE, (Bytes){FULL, 1});
    peer_close(server.peer, 1);
    run_alone(&server, &now, 2900);
    assert_false(link_is_idle(server.link));
    run_alone(&server, &now, 500);
    assert_true(link_is_idle(server.link));
    link_destroy(client.link);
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

TEST(a_near_peer_is_sent_its_first_resend_sooner_than_the_cap)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    /* So that the packet is on its way as the next sweep comes. */
    now += 100;
    peer_send(server.peer, LANE_RELIABLE, (Bytes){FULL, 1});
    link_flush(server.link, now);
    assert_between(run_alone(&server, &now, 240), 1, 4);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(the_time_that_a_slot_stood_free_does_not_count_against_its_next_caller)
{
    Millis now = 1;
    End server = open_server();
    End first = connect_to(&server, &now);
    run_both(&server, &first, &now, 2000);
    End slow = dial(&server, now);
    run_both(&server, &first, &now, 2000);
    run_both(&server, &slow, &now, 200);
    assert_int_equal(server.connections, 2);
    link_destroy(first.link);
    link_destroy(slow.link);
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
          CASE(a_silent_peer_is_sent_little_and_gets_all_that_is_reliable_once_it_is_back),
          CASE(a_peer_that_only_acknowledges_is_not_silent),
          CASE(a_peer_that_sends_but_acknowledges_nothing_is_not_silent),
          CASE(a_call_that_is_not_answered_is_made_again_four_times_a_second),
          CASE(a_packet_is_resent_four_times_a_second_but_twice_while_its_peer_is_silent_and_open),
          CASE(a_slow_peer_is_given_its_round_trip_before_a_resend),
          CASE(a_connection_that_is_left_half_open_is_dropped_after_three_seconds),
          CASE(a_peer_that_was_slow_to_connect_still_has_its_time_to_close),
          CASE(all_who_call_in_one_round_get_in_up_to_the_maximum),
          CASE(a_slot_that_is_freed_in_the_middle_is_used_again_and_those_after_it_go_on),
          CASE(a_round_reads_until_the_socket_is_empty_and_no_further),
          CASE(a_flood_ends_a_round_and_sooner_if_many_slots_are_in_use),
          CASE(neither_a_packet_nor_a_blocked_send_misleads_a_round_about_an_empty_socket),
          CASE(a_near_peer_is_sent_its_first_resend_sooner_than_the_cap),
          CASE(the_time_that_a_slot_stood_free_does_not_count_against_its_next_caller),
          CASE(a_flush_starts_again_only_after_a_failed_send_and_not_for_ever))
