/* When a link resends, and when it takes a peer for silent or gone. */
#include "link_ends.h"

#include <enet/enet.h>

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
    assert_gives_up_after_three_seconds(&server, &now);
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
    assert_gives_up_after_three_seconds(&server, &now);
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

RUN_TESTS(CASE(a_silent_peer_is_sent_little_and_gets_all_that_is_reliable_once_it_is_back),
          CASE(a_peer_that_only_acknowledges_is_not_silent),
          CASE(a_peer_that_sends_but_acknowledges_nothing_is_not_silent),
          CASE(a_call_that_is_not_answered_is_made_again_four_times_a_second),
          CASE(a_packet_is_resent_four_times_a_second_but_twice_while_its_peer_is_silent_and_open),
          CASE(a_near_peer_is_sent_its_first_resend_sooner_than_the_cap),
          CASE(a_slow_peer_is_given_its_round_trip_before_a_resend),
          CASE(a_connection_that_is_left_half_open_is_dropped_after_three_seconds),
          CASE(a_peer_that_was_slow_to_connect_still_has_its_time_to_close),
          CASE(the_time_that_a_slot_stood_free_does_not_count_against_its_next_caller))
