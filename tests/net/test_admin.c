/* What an operator does to the server's core, and what players see of it. */
#include "base/text.h"
#include "server/admin.h"
#include "server/admission.h"
#include "server/room.h"
#include "support/operating.h"
#include "support/saving.h"

/* Returns how many connections it closed. */
static int ban_only(Sandbox *sandbox, const char *range)
{
    Bans bans = {0};
    bans_add(&bans, &(Ban){range_of(range)});
    return admin_set_bans(sandbox->server, &bans);
}

TEST(a_range_covers_its_hosts_and_no_others)
{
    assert_string_equal(host_range_text(range_of("192.0.2.77/26")).text, "192.0.2.64/26");
    assert_string_equal(host_range_text(range_of("192.0.2.77:5000")).text, "192.0.2.77");
    assert_true(host_range_covers(range_of("192.0.2.64/26"), range_of("192.0.2.127").host));
    assert_false(host_range_covers(range_of("192.0.2.64/26"), range_of("192.0.2.128").host));
    assert_false(host_range_covers(range_of("192.0.2.1"), range_of("192.0.2.0").host));
    assert_true(host_range_covers(range_of("0.0.0.0/0"), range_of("203.0.113.9").host));
    static const char *const wrong[] = {"",           "192.0.2",    "192.0.2.256", "192.0.2.1/33", "192.0.2.1/",
                                        "192.0.02.1", "192.0.2.1:", "localhost",   "::1",          "192.0.2.*"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(host_range_parse(wrong[i], &(HostRange){0}, &(uint16_t){0}));
}

TEST(a_ban_ends_connections_and_refuses_newcomers_and_tokens_until_it_is_lifted)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    Client *client = sandbox->players[1].client;
    ClientConfig returning = client->config;
    assert_int_equal(ban_only(sandbox, "127.0.1.0/24"), 0);
    assert_int_equal(ban_only(sandbox, "127.0.0.0/24"), 2);
    assert_int_equal(ban_only(sandbox, "127.0.0.0/24"), 0);
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED, 1000);
    assert_int_equal(client->farewell, FAREWELL_BANNED);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_BANNED);
    assert_int_equal(sandbox_refusal(sandbox, returning), FAREWELL_BANNED);
    assert_int_equal(sandbox->server->counts.refusals[FAREWELL_BANNED], 2);
    assert_int_equal(sandbox->server->counts.farewells[FAREWELL_BANNED], 4);

    admin_set_bans(sandbox->server, &(Bans){0});
    client = sandbox_add(sandbox, returning, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(client), 2000);
    assert_int_equal(client_teams(client), 1 << 1);
    sandbox_destroy(sandbox);
}

TEST(a_banned_players_token_is_refused_from_another_address)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    ClientConfig returning = sandbox->players[1].client->config;
    int member = sandbox->players[1].client->room.member;
    sandbox_drop(sandbox, sandbox->players[1].client);
    /* Every client here has the same address, so this one is made to have played from another. */
    sandbox_room(sandbox)->members[member].host = range_of("192.0.2.9").host;
    assert_int_equal(ban_only(sandbox, "192.0.2.9"), 0);
    assert_int_equal(sandbox_refusal(sandbox, returning), FAREWELL_BANNED);
    assert_true(client_is_live(sandbox->players[0].client));
    sandbox_destroy(sandbox);
}

TEST(a_kick_takes_exactly_the_player_who_was_meant)
{
    Sandbox *sandbox = sandbox_create();
    Client *first = sandbox_join(sandbox, "Ann", "one");
    Client *second = sandbox_join(sandbox, "Ann", "two");
    Client *poser = sandbox_join(sandbox, "192.0.2.1", "two");
    Error error;
    assert_fails_with(admin_find_player(sandbox->server, "ann", &error), "fits 2 players");
    assert_fails_with(admin_find_player(sandbox->server, "127.0.0.1", &error), "fits 3 players");
    assert_fails_with(admin_find_player(sandbox->server, "192.0.2.1", &error), "no player here");

    error = (Error){""};
    admin_kick(admin_find_player(sandbox->server, address_text(sandbox->server->sessions[1]->address).text, &error));
    assert_string_equal(error.message, "");
    sandbox_run(sandbox, 200);
    assert_true(second->state == CLIENT_ENDED && second->farewell == FAREWELL_KICKED);
    assert_true(client_is_in_room(first) && client_is_in_room(poser));
    assert_contains(heard_by(poser), "Ann was removed by the server's operator.");
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "two"}), FAREWELL_KICKED);
    sandbox_destroy(sandbox);
}

TEST(a_new_policy_holds_for_newcomers_and_leaves_the_match_alone)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    uint64_t id = sandbox_room(sandbox)->game->id;
    Policy policy = sandbox->config.policy;
    policy.max_players = 1;
    policy.rules = preset("realtime");
    admin_set_policy(sandbox->server, &policy);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_SERVER_FULL);
    policy.max_players = 3;
    admin_set_policy(sandbox->server, &policy);
    assert_string_equal(client_roster(sandbox_join(sandbox, "C", "new"))->setup.rules.name, policy.rules.name);
    assert_true(sandbox_room(sandbox)->game->id == id && client_is_live(sandbox->players[1].client));
    assert_string_not_equal(sandbox_room(sandbox)->roster.setup.rules.name, policy.rules.name);
    sandbox_destroy(sandbox);
}

TEST(a_drain_waits_for_the_match_and_its_results_but_not_for_a_lobby)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    Client *waiting = sandbox_join(sandbox, "W", "lobby");
    assert_false(admin_is_drained(sandbox->server));
    admin_drain(sandbox->server);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_DRAINING);
    client_request(waiting, REQUEST_START, NONE, 0);
    relay_change_ports(sandbox->players[0].relay);
    RUN_UNTIL(sandbox, sandbox->players[0].client->reconnects == 1, 4000);
    sandbox_run(sandbox, 6000);
    assert_contains(heard_by(waiting), "will close once");
    assert_int_equal(client_roster(waiting)->room.phase, ROOM_LOBBY);
    assert_false(admin_is_drained(sandbox->server));

    sandbox_match(sandbox)->phase = PHASE_OVER;
    sandbox_run(sandbox, 3000);
    assert_int_equal(client_roster(sandbox->players[1].client)->room.phase, ROOM_RESULTS);
    assert_false(admin_is_drained(sandbox->server));
    RUN_UNTIL(sandbox, admin_is_drained(sandbox->server), 3000);
    sandbox_destroy(sandbox);
}

TEST(ticks_lost_to_a_stall_are_counted)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    assert_int_equal(sandbox->server->counts.ticks_skipped, 0);
    sandbox->now += 1000;
    sandbox_run(sandbox, STEP_MS);
    assert_between(sandbox->server->counts.ticks_skipped, 39, 41);
    sandbox_destroy(sandbox);
}

TEST(the_loss_and_round_trip_that_are_shown_are_those_of_the_link)
{
    for (int percent = 0; percent <= 20; percent += 20) {
        Sandbox *sandbox = sandbox_create();
        Rules rules = preset("turns");
        sandbox_play(sandbox, &rules, 2, (Impairment){.loss_percent = percent, .latency_ms = 100});
        sandbox_run(sandbox, 30000);
        const Peer *peer = sandbox_room(sandbox)->members[0].session->peer;
        assert_between(100 * peer_loss(peer), percent * 0.7, percent * 1.3);
        assert_between(peer_round_trip_ms(peer), 90, 140);
        sandbox_destroy(sandbox);
    }
}

/* Restarts the server on a match whose second player was last at the host, and returns how that one would come back. */
static ClientConfig restart_with_player_from(Sandbox *sandbox, const char *host)
{
    sandbox_start(sandbox);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    ClientConfig returning = sandbox->players[1].client->config;
    int member = sandbox->players[1].client->room.member;
    sandbox_drop(sandbox, sandbox->players[1].client);
    sandbox_room(sandbox)->members[member].host = range_of(host).host;
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    return returning;
}

TEST(a_restart_forgets_neither_a_banned_seats_address_nor_who_made_the_room)
{
    Sandbox *sandbox = sandbox_keeping();
    ClientConfig returning = restart_with_player_from(sandbox, "192.0.2.9");
    ban_only(sandbox, "192.0.2.9");
    assert_int_equal(sandbox_refusal(sandbox, returning), FAREWELL_BANNED);
    assert_int_equal(sandbox_room(sandbox)->creator_host, address_loopback(0).host);
    sandbox_destroy(sandbox);
}

TEST(a_saved_seat_with_no_address_falls_under_no_ban)
{
    Sandbox *sandbox = sandbox_keeping();
    ClientConfig returning = restart_with_player_from(sandbox, "0.0.0.0");
    ban_only(sandbox, "0.0.0.0/8");
    Client *client = sandbox_add(sandbox, returning, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(client), 6000);
    assert_int_equal(client_teams(client), team_set(1));
    sandbox_destroy(sandbox);
}

TEST(the_limit_on_players_can_be_raised_only_as_far_as_was_reserved)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_players = 1;
    sandbox->config.reserved_players = 2;
    sandbox_start(sandbox);
    Policy policy = sandbox->config.policy;
    policy.max_players = 3;
    admin_set_policy(sandbox->server, &policy);
    sandbox_join(sandbox, "A", "test");
    sandbox_join(sandbox, "B", "test");
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_SERVER_FULL);
    sandbox_destroy(sandbox);
}

TEST(a_new_policy_prunes_the_replays_only_if_their_budget_has_changed)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Policy policy = sandbox->config.policy;
    for (int change = 0; change <= 1; change++) {
        policy.replay_mib -= change;
        admin_set_policy(sandbox->server, &policy);
        assert_int_equal(worker_load(sandbox->server->disk.worker), change);
    }
    sandbox_destroy(sandbox);
}

TEST(what_the_operator_says_and_a_drain_are_logged)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    assert_int_equal(admin_say(sandbox->server, "Back soon"), 1);
    admin_drain(sandbox->server);
    assert_contains(sandbox_log(sandbox), "said text=Back soon\ndraining rooms=1\n");
    sandbox_destroy(sandbox);
}

TEST(a_drain_waits_for_a_match_that_is_still_loading)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    room_start_match(sandbox_room(sandbox));
    admin_drain(sandbox->server);
    assert_int_equal(server_match_count(sandbox->server), 1);
    assert_false(admin_is_drained(sandbox->server));
    sandbox_destroy(sandbox);
}

TEST(the_log_tells_a_player_who_quit_from_one_who_was_lost)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_drop(sandbox, sandbox_join(sandbox, "A", "test"));
    assert_contains(sandbox_log(sandbox), "reason=quit");
    sandbox_join(sandbox, "B", "test");
    sandbox->is_frozen[0] = true;
    RUN_UNTIL(sandbox, server_player_count(sandbox->server) == 0, (Millis)2 * LINK_TIMEOUT_MS);
    assert_contains(sandbox_log(sandbox), "reason=lost");
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_range_covers_its_hosts_and_no_others),
          CASE(a_ban_ends_connections_and_refuses_newcomers_and_tokens_until_it_is_lifted),
          CASE(a_banned_players_token_is_refused_from_another_address),
          CASE(a_kick_takes_exactly_the_player_who_was_meant),
          CASE(a_new_policy_holds_for_newcomers_and_leaves_the_match_alone),
          CASE(a_drain_waits_for_the_match_and_its_results_but_not_for_a_lobby),
          CASE(ticks_lost_to_a_stall_are_counted), CASE(the_loss_and_round_trip_that_are_shown_are_those_of_the_link),
          CASE(a_restart_forgets_neither_a_banned_seats_address_nor_who_made_the_room),
          CASE(a_saved_seat_with_no_address_falls_under_no_ban),
          CASE(the_limit_on_players_can_be_raised_only_as_far_as_was_reserved),
          CASE(a_new_policy_prunes_the_replays_only_if_their_budget_has_changed),
          CASE(what_the_operator_says_and_a_drain_are_logged), CASE(a_drain_waits_for_a_match_that_is_still_loading),
          CASE(the_log_tells_a_player_who_quit_from_one_who_was_lost))
