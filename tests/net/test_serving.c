/* The server's core as a program runs it: its port, its answers, and when it asks to be updated. */
#include "base/field_bits.h"
#include "base/text.h"
#include "link/beacon.h"
#include "link/udp.h"
#include "server/admin.h"
#include "server/room.h"
#include "server/session.h"
#include "support/kept.h"
#include "support/rogue.h"

TEST(a_second_server_on_one_port_is_an_error)
{
    Sandbox *sandbox = sandbox_create();
    Error error;
    assert_fails_with(server_create(&sandbox->config, &error), "cannot open UDP");
    sandbox_destroy(sandbox);
}

TEST(a_server_for_4000_players_and_with_no_log_serves)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_players = sandbox->config.policy.max_per_address = 4000;
    sandbox->config.log = (Log){0};
    sandbox_start(sandbox);
    assert_true(client_is_in_room(sandbox_join(sandbox, "A", "test")));
    sandbox_destroy(sandbox);
}

/* Or anyone could work out which addresses share their limits. */
TEST(each_server_hashes_addresses_in_its_own_way)
{
    Sandbox *first = sandbox_create();
    Sandbox *second = sandbox_create();
    assert_int_not_equal(first->server->address_salt, second->server->address_salt);
    sandbox_destroy(first);
    sandbox_destroy(second);
}

/* The answer of the very next update. */
static ServerInfo discover(Sandbox *sandbox)
{
    Error error;
    int socket = udp_open(address_loopback(0), &error);
    BeaconDatagram query = beacon_query(7);
    udp_send(socket, sandbox->address, (Bytes){query.data, query.size});
    sandbox_run(sandbox, STEP_MS);
    Datagram reply;
    BitReader reader = {0};
    ServerInfo info = {0};
    assert_true(udp_receive(socket, &reply));
    assert_true(beacon_read_reply((Bytes){reply.data, reply.size}, &(uint64_t){0}, &reader.bytes));
    assert_true(fields_read(SERVER_INFO_FIELDS, &info, &reader));
    udp_close(socket);
    return info;
}

TEST(discovery_gives_the_servers_name_from_the_start_and_a_new_one_at_once)
{
    Sandbox *sandbox = sandbox_create();
    assert_string_equal(discover(sandbox).name, "Craterfall");
    Policy policy = sandbox->config.policy;
    TEXT_COPY(policy.name, "Renamed");
    admin_set_policy(sandbox->server, &policy);
    sandbox_run(sandbox, STEP_MS);
    assert_string_equal(discover(sandbox).name, "Renamed");
    sandbox_destroy(sandbox);
}

TEST(discovery_stops_counting_a_player_as_soon_as_that_one_has_left)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    RUN_UNTIL(sandbox, discover(sandbox).players == 1, 1000);
    rogue_destroy(rogue);
    sandbox_run(sandbox, STEP_MS);
    assert_int_equal(discover(sandbox).players, 0);
    sandbox_destroy(sandbox);
}

TEST(a_message_is_answered_by_the_update_that_reads_it)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_send(rogue, &(Message){MESSAGE_JOIN, .join = {"Rogue", "test"}});
    rogue_run(rogue, STEP_MS);
    assert_int_equal(rogue->heard[MESSAGE_JOINED], 1);
    assert_true(rogue->heard[MESSAGE_ROOM] > 0);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

static Millis rest_after_update(Sandbox *sandbox)
{
    sandbox_run(sandbox, STEP_MS);
    return sandbox->server_due_ms - sandbox->now;
}

TEST(a_lobby_is_updated_20_times_a_second_and_more_often_while_its_map_is_made)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    sandbox_run(sandbox, 300);
    assert_int_equal(rest_after_update(sandbox), 50);
    room_return_to_lobby(sandbox_room(sandbox));
    assert_between(rest_after_update(sandbox), 1, 5);
    sandbox_destroy(sandbox);
}

TEST(with_nobody_connected_it_wakes_soon_for_the_disk_and_seldom_for_a_waiting_match)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_drop(sandbox, sandbox->players[0].client);
    sandbox_drop(sandbox, sandbox->players[1].client);
    RUN_UNTIL(sandbox, server_is_empty(sandbox->server), 1000);
    assert_int_equal(rest_after_update(sandbox), 5000);

    /* The match is then suspended, which leaves the disk with work. */
    admin_drain(sandbox->server);
    assert_int_equal(rest_after_update(sandbox), 50);
    sandbox_run(sandbox, STEP_MS);
    assert_true(sandbox->server_due_ms == NEVER);
    sandbox_destroy(sandbox);
}

/* Its peer may be someone else's by then. */
TEST(nothing_is_sent_for_a_session_that_has_been_lost)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, NULL);
    Session *session = sandbox->server->sessions[0];
    Peer *peer = session->peer;
    session_lose(session, FAREWELL_LOST);
    session_notify(session, "Too late.");
    peer_close(peer, farewell_code(FAREWELL_DONE));
    assert_int_equal(rogue_fate(rogue), FAREWELL_DONE);
    assert_int_equal(rogue->heard[MESSAGE_NOTICE], 0);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(discovery_gives_the_version_the_limit_on_players_and_whether_there_is_a_password)
{
    for (int has_password = 0; has_password <= 1; has_password++) {
        Sandbox *sandbox = sandbox_prepare();
        sandbox->config.policy.max_players = 11;
        sandbox->config.policy.password_digest = has_password ? key_random() : (Key){0};
        sandbox_start(sandbox);
        ServerInfo info = discover(sandbox);
        assert_int_equal(info.version, PROTOCOL_VERSION);
        assert_int_equal(info.max_players, 11);
        assert_int_equal(info.has_password, has_password);
        sandbox_destroy(sandbox);
    }
}

RUN_TESTS(CASE(a_second_server_on_one_port_is_an_error), CASE(a_server_for_4000_players_and_with_no_log_serves),
          CASE(each_server_hashes_addresses_in_its_own_way),
          CASE(discovery_gives_the_servers_name_from_the_start_and_a_new_one_at_once),
          CASE(discovery_stops_counting_a_player_as_soon_as_that_one_has_left),
          CASE(a_message_is_answered_by_the_update_that_reads_it),
          CASE(a_lobby_is_updated_20_times_a_second_and_more_often_while_its_map_is_made),
          CASE(with_nobody_connected_it_wakes_soon_for_the_disk_and_seldom_for_a_waiting_match),
          CASE(nothing_is_sent_for_a_session_that_has_been_lost),
          CASE(discovery_gives_the_version_the_limit_on_players_and_whether_there_is_a_password))
