/* What a link keeps for each peer, and that none of it passes to another. */
#include "link/udp.h"
#include "link_ends.h"
#include "support/lock_count.h"

/* Every `lost_every`th is taken off the server's socket, unread; 0 loses none. */
static void send_packets(End *server, const End *client, Millis now, Lane lane, int count, int lost_every)
{
    for (int i = 0; i < count; i++) {
        peer_send(client->peer, lane, (Bytes){FULL, 1});
        link_flush(client->link, now);
        if (lost_every && i % lost_every == 0)
            assert_true(udp_receive(link_socket(server->link), &(Datagram){0}));
        poll_round(server, now);
    }
}

TEST(loss_is_that_of_the_last_few_hundred_packets_on_the_latest_lane)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    assert_between(peer_loss(server.peer), 0, 0);
    send_packets(&server, &client, now, LANE_LATEST, 400, 2);
    assert_between(peer_loss(server.peer), 0.49, 0.51);
    send_packets(&server, &client, now, LANE_RELIABLE, 50, 0);
    assert_between(peer_loss(server.peer), 0.49, 0.51);
    send_packets(&server, &client, now, LANE_LATEST, 200, 0);
    assert_between(peer_loss(server.peer), 0.32, 0.34);
    send_packets(&server, &client, now, LANE_LATEST, 1300, 0);
    assert_between(peer_loss(server.peer), 0, 0.03);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(only_what_is_reliable_counts_as_backlog_and_only_until_it_is_acknowledged)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, 500});
    assert_int_equal(peer_backlog(server.peer), 0);
    peer_send(server.peer, LANE_BULK, (Bytes){FULL, 500});
    assert_between(peer_backlog(server.peer), 500, 600);
    run_both(&server, &client, &now, 200);
    assert_int_equal(peer_backlog(server.peer), 0);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(one_packet_from_a_silent_peer_opens_the_latest_lane_at_once)
{
    Millis now = 1;
    End server = open_server();
    End client = connect_to(&server, &now);
    run_alone(&server, &now, LINK_SILENCE_MS + 500);
    send_packets(&server, &client, now - STEP_MS, LANE_LATEST, 1, 0);
    assert_latest_lane_is_open(&server, &client, now);
    link_destroy(client.link);
    link_destroy(server.link);
}

/* By then the 32 bits of ENet's clock are more than half used. */
TEST(a_peer_that_has_never_spoken_falls_silent_on_a_machine_that_has_been_up_for_a_month)
{
    Millis now = (Millis)30 * 24 * 3600 * 1000;
    End server = open_server();
    End client = connect_to(&server, &now);
    run_alone(&server, &now, LINK_SILENCE_MS + 500);
    peer_send(server.peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(server.link, now);
    poll_round(&client, now);
    assert_int_equal(client.received[LANE_LATEST], 0);
    link_destroy(client.link);
    link_destroy(server.link);
}

typedef enum Parting {
    PARTING_ABANDONED,
    PARTING_LEFT,
    PARTING_COUNT,
} Parting;

static void part(End *server, End *client, Millis now, Parting parting)
{
    peer_abandon(parting == PARTING_LEFT ? client->peer : server->peer, 1);
    LinkEvent event;
    int closings = 0;
    while (link_poll(server->link, now, &event))
        closings += event.kind == LINK_CLOSED;
    assert_int_equal(closings, parting == PARTING_LEFT);
    link_destroy(client->link);
}

TEST(a_new_peer_has_neither_the_owner_nor_the_loss_nor_the_silence_of_the_last_in_its_slot)
{
    for (Parting parting = 0; parting < PARTING_COUNT; parting++) {
        Millis now = 1;
        End server = open_server_for(1);
        End earlier = connect_to(&server, &now);
        peer_set_owner(server.peer, &earlier);
        send_packets(&server, &earlier, now, LANE_LATEST, 10, 2);
        run_alone(&server, &now, LINK_SILENCE_MS + 500);
        part(&server, &earlier, now, parting);

        End client = dial(&server, now);
        run_both(&server, &client, &now, STEP_MS);
        LinkEvent event;
        assert_true(link_poll(server.link, now, &event) && event.kind == LINK_CONNECTED);
        assert_null(event.owner);
        assert_between(peer_loss(event.peer), 0, 0);
        assert_latest_lane_is_open(&server, &client, now);
        link_destroy(client.link);
        link_destroy(server.link);
    }
}

TEST(a_half_open_connection_is_dropped_from_a_slot_that_was_used_before)
{
    for (Parting parting = 0; parting < PARTING_COUNT; parting++) {
        Millis now = 1;
        End server = open_server_for(1);
        End earlier = connect_to(&server, &now);
        part(&server, &earlier, now, parting);
        End caller = dial(&server, now);
        assert_gives_up_after_three_seconds(&server, &now);
        link_destroy(caller.link);
        link_destroy(server.link);
    }
}

/* The slot is first held by a call that is never completed, and the one after it by a peer that stays. */
TEST(a_caller_has_all_its_time_however_long_ago_its_slot_was_freed)
{
    for (Millis free_ms = 0; free_ms <= 2000; free_ms += 2000) {
        Millis now = 1;
        End server = open_server();
        End half_open = dial(&server, now);
        End staying = connect_to(&server, &now);
        now += 3000;
        run_both(&server, &staying, &now, free_ms);

        End slow = dial(&server, now);
        run_both(&server, &staying, &now, 2000);
        run_both(&server, &slow, &now, 200);
        assert_int_equal(server.connections, 2);
        link_destroy(half_open.link);
        link_destroy(staying.link);
        link_destroy(slow.link);
        link_destroy(server.link);
    }
}

/* Abandoning one peer sends what is queued for the others. */
TEST(links_that_share_enet_take_its_lock_and_keep_their_own_clocks)
{
    Millis now = 100000;
    End server = open_server();
    End leaving = connect_to(&server, &now);
    Peer *first = server.peer;
    End client = connect_to(&server, &now);
    End behind = open_server();
    peer_send(server.peer, LANE_RELIABLE, (Bytes){FULL, 1});
    poll_round(&behind, now - 20000);
    peer_abandon(first, 1);

    poll_round(&client, now);
    poll_round(&server, now + STEP_MS);
    assert_int_equal(client.received[LANE_RELIABLE], 1);
    assert_between(peer_round_trip_ms(server.peer), 0, 1000);
    assert_int_equal(locks_held, 0);
    assert_int_equal(stray_unlocks, 0);
    link_destroy(behind.link);
    link_destroy(leaving.link);
    link_destroy(client.link);
    link_destroy(server.link);
}

TEST(a_call_that_is_made_at_the_time_zero_is_given_up_as_soon_as_any_other)
{
    End deaf = open_server();
    End caller = dial(&deaf, 0);
    LinkEvent event;
    assert_false(link_poll(caller.link, LINK_TIMEOUT_MS - 1000, &event));
    assert_true(link_poll(caller.link, LINK_TIMEOUT_MS + 1000, &event) && event.kind == LINK_CLOSED);
    link_destroy(caller.link);
    link_destroy(deaf.link);
}

RUN_TESTS(CASE(loss_is_that_of_the_last_few_hundred_packets_on_the_latest_lane),
          CASE(only_what_is_reliable_counts_as_backlog_and_only_until_it_is_acknowledged),
          CASE(one_packet_from_a_silent_peer_opens_the_latest_lane_at_once),
          CASE(a_peer_that_has_never_spoken_falls_silent_on_a_machine_that_has_been_up_for_a_month),
          CASE(a_new_peer_has_neither_the_owner_nor_the_loss_nor_the_silence_of_the_last_in_its_slot),
          CASE(a_half_open_connection_is_dropped_from_a_slot_that_was_used_before),
          CASE(a_caller_has_all_its_time_however_long_ago_its_slot_was_freed),
          CASE(links_that_share_enet_take_its_lock_and_keep_their_own_clocks),
          CASE(a_call_that_is_made_at_the_time_zero_is_given_up_as_soon_as_any_other))
