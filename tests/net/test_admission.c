/* Whom the server lets in, and where. Every client here has one address, so some are made to seem from another. */
#include "base/text.h"
#include "server/admin.h"
#include "server/admission.h"
#include "support/rogue.h"

#include <arpa/inet.h>

enum {
    ELSEWHERE = 0x01020304
};

static Sandbox *allowing_per_address(int players)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_per_address = players;
    sandbox_start(sandbox);
    return sandbox;
}

static Session *session_of(Sandbox *sandbox, const Client *client)
{
    return server_find_room(sandbox->server, client_roster(client)->room.name)->members[client->room.member].session;
}

static void move_elsewhere(Session *session)
{
    session->address.host = session->room->members[session->member].host = ELSEWHERE;
}

static Client *arrive(Sandbox *sandbox, ClientConfig config)
{
    Client *client = sandbox_add(sandbox, config, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(client), 1000);
    return client;
}

/* Leaves a match running there with nobody connected. */
static void desert(Sandbox *sandbox, const char *room)
{
    Client *client = sandbox_join(sandbox, "A", room);
    client_request(client, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(client), 1000);
    sandbox_drop(sandbox, client);
}

TEST(the_limit_of_one_address_leaves_other_addresses_alone)
{
    Sandbox *sandbox = allowing_per_address(1);
    for (int i = 0; i < 3; i++)
        move_elsewhere(session_of(sandbox, sandbox_join(sandbox, "A", "test")));
    assert_int_equal(server_player_count(sandbox->server), 3);
    sandbox_destroy(sandbox);
}

TEST(a_kick_keeps_out_only_that_address)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    Session *kicked = session_of(sandbox, sandbox_join(sandbox, "B", "test"));
    move_elsewhere(kicked);
    admin_kick(kicked);
    assert_true(client_is_in_room(sandbox_join(sandbox, "C", "test")));
    sandbox_destroy(sandbox);
}

TEST(a_quick_game_is_never_the_one_that_the_player_was_kicked_from)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "");
    admin_kick(session_of(sandbox, sandbox_join(sandbox, "B", "")));
    assert_string_equal(client_roster(sandbox_join(sandbox, "B", ""))->room.name, "quick-2");
    sandbox_destroy(sandbox);
}

TEST(a_watcher_goes_to_the_fullest_quick_game_though_it_has_no_seat)
{
    Sandbox *sandbox = sandbox_create();
    while (sandbox->server->room_count < 2)
        sandbox_join(sandbox, "P", "");
    assert_string_equal(client_roster(arrive(sandbox, (ClientConfig){.is_watching = true}))->room.name, "quick-1");
    sandbox_destroy(sandbox);
}

TEST(a_quick_game_takes_a_name_that_no_room_has)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "quick-1");
    assert_string_equal(client_roster(sandbox_join(sandbox, "B", ""))->room.name, "quick-2");
    sandbox_destroy(sandbox);
}

TEST(a_token_does_not_take_its_holder_to_a_room_other_than_the_one_asked_for)
{
    Sandbox *sandbox = sandbox_create();
    ClientConfig config = sandbox_join(sandbox, "A", "one")->config;
    TEXT_COPY(config.room, "two");
    assert_string_equal(client_roster(arrive(sandbox, config))->room.name, "two");
    sandbox_destroy(sandbox);
}

TEST(no_token_is_no_key_to_a_seat_that_has_none)
{
    Sandbox *sandbox = sandbox_create();
    const Client *first = sandbox_join(sandbox, "A", "test");
    sandbox_room(sandbox)->members[0].token_digest = (Key){0};
    assert_int_equal(sandbox_join(sandbox, "B", "test")->room.member, 1);
    assert_true(client_is_in_room(first));
    sandbox_destroy(sandbox);
}

TEST(asking_with_no_password_is_not_a_guess)
{
    Sandbox *sandbox = sandbox_create();
    arrive(sandbox, (ClientConfig){.room = "test", .room_password = "secret"});
    for (int i = 0; i < 12; i++)
        assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test"}), FAREWELL_ROOM_PASSWORD);
    sandbox_destroy(sandbox);
}

TEST(a_rooms_name_must_be_text)
{
    Sandbox *sandbox = sandbox_create();
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "den\xff"}), FAREWELL_BAD_NAME);
    sandbox_destroy(sandbox);
}

TEST(deserted_matches_are_kept_up_to_the_limit_of_their_address_and_then_the_oldest_goes)
{
    Sandbox *sandbox = allowing_per_address(2);
    desert(sandbox, "old");
    desert(sandbox, "new");
    assert_non_null(server_find_room(sandbox->server, "old"));
    sandbox_join(sandbox, "A", "newest");
    assert_null(server_find_room(sandbox->server, "old"));
    assert_non_null(server_find_room(sandbox->server, "new"));
    sandbox_destroy(sandbox);
}

TEST(the_longest_deserted_match_goes_first_though_it_was_made_later)
{
    Sandbox *sandbox = allowing_per_address(2);
    Client *client = sandbox_join(sandbox, "A", "made first");
    client_request(client, REQUEST_START, NONE, 0);
    desert(sandbox, "left first");
    sandbox_drop(sandbox, client);
    sandbox_join(sandbox, "A", "newest");
    assert_null(server_find_room(sandbox->server, "left first"));
    assert_non_null(server_find_room(sandbox->server, "made first"));
    sandbox_destroy(sandbox);
}

TEST(a_connection_past_the_servers_places_is_refused)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    sandbox->server->session_capacity = 1;
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), FAREWELL_SERVER_FULL);
    sandbox_destroy(sandbox);
}

TEST(one_who_lists_the_rooms_or_leaves_before_joining_is_neither_a_player_nor_refused)
{
    Sandbox *sandbox = sandbox_create();
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.only_lists_rooms = true}), FAREWELL_DONE);
    Rogue *stranger = rogue_connect(sandbox, NULL);
    Error error;
    assert_fails_with(admin_find_player(sandbox->server, "127.0.0.1", &error), "no player here");
    rogue_destroy(stranger);
    RUN_UNTIL(sandbox, sandbox->server->session_count == 0, 1000);
    assert_lacks(sandbox_log(sandbox), "refused");
    sandbox_destroy(sandbox);
}

TEST(a_drain_is_announced_once_and_waits_for_no_lobby_even_just_after_a_match)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_join(sandbox, "A", "test");
    sandbox->server->last_played_ms = sandbox->now;
    admin_drain(sandbox->server);
    admin_drain(sandbox->server);
    sandbox_run(sandbox, 100);
    assert_int_equal(occurrences(heard_by(client), "will close"), 1);
    assert_true(admin_is_drained(sandbox->server));
    sandbox_destroy(sandbox);
}

TEST(a_new_room_never_displaces_the_deserted_match_of_another_address)
{
    Sandbox *sandbox = allowing_per_address(1);
    desert(sandbox, "theirs");
    server_find_room(sandbox->server, "theirs")->creator_host = ELSEWHERE;
    desert(sandbox, "ours");
    sandbox_join(sandbox, "A", "newest");
    assert_non_null(server_find_room(sandbox->server, "theirs"));
    assert_null(server_find_room(sandbox->server, "ours"));
    sandbox_destroy(sandbox);
}

TEST(a_watcher_is_not_sent_to_a_quick_game_that_holds_all_the_people_it_can)
{
    Sandbox *sandbox = allowing_per_address(200);
    sandbox->server->config.policy.max_players = 200;
    for (int i = 0; i <= MAX_MEMBERS; i++)
        arrive(sandbox, (ClientConfig){.is_watching = true});
    assert_int_equal(sandbox->server->room_count, 2);
    sandbox_destroy(sandbox);
}

TEST(a_connection_that_is_replaced_by_its_own_player_is_not_a_refusal)
{
    Sandbox *sandbox = sandbox_create();
    arrive(sandbox, sandbox_join(sandbox, "A", "test")->config);
    assert_int_equal(sandbox->server->counts.farewells[FAREWELL_REPLACED], 1);
    assert_lacks(sandbox_log(sandbox), "refused");
    sandbox_destroy(sandbox);
}

TEST(a_connection_that_has_just_been_closed_leaves_its_address_a_place)
{
    Sandbox *sandbox = allowing_per_address(1);
    Session *session = session_of(sandbox, sandbox_join(sandbox, "A", "test"));
    Rogue *second = rogue_connect(sandbox, NULL);
    Farewell refusal = FAREWELL_LOST;
    assert_false(admission_allows_connection(sandbox->server, session->address, PROTOCOL_VERSION, &refusal));
    admin_kick(session);
    assert_true(admission_allows_connection(sandbox->server, session->address, PROTOCOL_VERSION, &refusal));
    rogue_destroy(second);
    sandbox_destroy(sandbox);
}

TEST(a_room_remembers_its_last_8_kicks)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    for (int kick = 0; kick < MAX_KICKS; kick++)
        sandbox_join(sandbox, "B", "test");
    admin_kick(session_of(sandbox, sandbox_join(sandbox, "C", "test")));
    for (int kick = 1; kick <= MAX_KICKS; kick++) {
        assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test"}), FAREWELL_KICKED);
        Session *other = session_of(sandbox, sandbox->players[kick].client);
        move_elsewhere(other);
        admin_kick(other);
    }
    assert_true(client_is_in_room(sandbox_join(sandbox, "C", "test")));
    sandbox_destroy(sandbox);
}

TEST(the_rooms_of_other_addresses_do_not_count_against_a_deserted_match)
{
    Sandbox *sandbox = allowing_per_address(2);
    desert(sandbox, "theirs");
    server_find_room(sandbox->server, "theirs")->creator_host = ELSEWHERE;
    desert(sandbox, "ours");
    sandbox_join(sandbox, "A", "newest");
    assert_non_null(server_find_room(sandbox->server, "ours"));
    sandbox_destroy(sandbox);
}

TEST(a_room_in_use_is_never_dropped_for_its_makers_next)
{
    Sandbox *sandbox = allowing_per_address(1);
    move_elsewhere(session_of(sandbox, sandbox_join(sandbox, "A", "one")));
    sandbox_join(sandbox, "B", "two");
    assert_int_equal(sandbox->server->room_count, 2);
    sandbox_destroy(sandbox);
}

TEST(quick_games_are_numbered_among_themselves_and_take_no_password)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "named");
    const RoomInfo *room = &client_roster(arrive(sandbox, (ClientConfig){.room_password = "secret"}))->room;
    assert_string_equal(room->name, "quick-1");
    assert_false(room->has_password);
    sandbox_destroy(sandbox);
}

TEST(a_list_gives_each_rooms_rules)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_send(rogue, &(Message){.kind = MESSAGE_LIST_ROOMS});
    assert_int_equal(rogue_fate(rogue), FAREWELL_DONE);
    assert_string_equal(rogue->last[MESSAGE_LISTING].listing.rules, sandbox->config.policy.rules.name);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(a_list_tells_of_a_rooms_match_and_of_its_password)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = arrive(sandbox, (ClientConfig){.room = "test", .room_password = "secret"});
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    Rogue *rogue = rogue_connect(sandbox, NULL);
    rogue_send(rogue, &(Message){.kind = MESSAGE_LIST_ROOMS});
    assert_int_equal(rogue_fate(rogue), FAREWELL_DONE);
    assert_int_equal(rogue->last[MESSAGE_LISTING].listing.phase, ROOM_PLAYING);
    assert_true(rogue->last[MESSAGE_LISTING].listing.has_password);
    rogue_destroy(rogue);
    sandbox_destroy(sandbox);
}

TEST(an_address_that_connects_too_fast_does_not_hold_up_its_neighbour)
{
    Sandbox *sandbox = sandbox_create();
    Server *server = sandbox->server;
    server->address_salt = 1; /* one salt in some thousands gives the two one record */
    sandbox_run(sandbox, STEP_MS);
    Address hasty = address_loopback(1);
    Address neighbour = {inet_addr("127.0.0.2"), 1};
    Farewell refusal = FAREWELL_LOST;
    for (int calls = 0; admission_allows_connection(server, hasty, PROTOCOL_VERSION, &refusal); calls++)
        assert_between(calls, 0, 1000);
    assert_int_equal(refusal, FAREWELL_TOO_FAST);
    assert_true(admission_allows_connection(server, neighbour, PROTOCOL_VERSION, &refusal));
    sandbox_destroy(sandbox);
}

TEST(a_kick_lasts_five_minutes)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    admin_kick(session_of(sandbox, sandbox_join(sandbox, "B", "test")));
    sandbox_run(sandbox, 299000);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test"}), FAREWELL_KICKED);
    sandbox_run(sandbox, 1000);
    assert_true(client_is_in_room(sandbox_join(sandbox, "B", "test")));
    sandbox_destroy(sandbox);
}

TEST(a_server_with_one_room_puts_everyone_there)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.policy.only_room, "home");
    sandbox_start(sandbox);
    assert_string_equal(client_roster(sandbox_join(sandbox, "A", "away"))->room.name, "home");
    assert_string_equal(client_roster(sandbox_join(sandbox, "B", ""))->room.name, "home");
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(the_limit_of_one_address_leaves_other_addresses_alone), CASE(a_kick_keeps_out_only_that_address),
          CASE(a_quick_game_is_never_the_one_that_the_player_was_kicked_from),
          CASE(a_watcher_goes_to_the_fullest_quick_game_though_it_has_no_seat),
          CASE(a_quick_game_takes_a_name_that_no_room_has),
          CASE(a_token_does_not_take_its_holder_to_a_room_other_than_the_one_asked_for),
          CASE(no_token_is_no_key_to_a_seat_that_has_none), CASE(asking_with_no_password_is_not_a_guess),
          CASE(a_rooms_name_must_be_text),
          CASE(deserted_matches_are_kept_up_to_the_limit_of_their_address_and_then_the_oldest_goes),
          CASE(the_longest_deserted_match_goes_first_though_it_was_made_later),
          CASE(a_connection_past_the_servers_places_is_refused),
          CASE(one_who_lists_the_rooms_or_leaves_before_joining_is_neither_a_player_nor_refused),
          CASE(a_drain_is_announced_once_and_waits_for_no_lobby_even_just_after_a_match),
          CASE(a_new_room_never_displaces_the_deserted_match_of_another_address),
          CASE(a_watcher_is_not_sent_to_a_quick_game_that_holds_all_the_people_it_can),
          CASE(a_connection_that_is_replaced_by_its_own_player_is_not_a_refusal),
          CASE(a_connection_that_has_just_been_closed_leaves_its_address_a_place),
          CASE(a_room_remembers_its_last_8_kicks),
          CASE(the_rooms_of_other_addresses_do_not_count_against_a_deserted_match),
          CASE(a_room_in_use_is_never_dropped_for_its_makers_next),
          CASE(quick_games_are_numbered_among_themselves_and_take_no_password), CASE(a_list_gives_each_rooms_rules),
          CASE(a_list_tells_of_a_rooms_match_and_of_its_password),
          CASE(an_address_that_connects_too_fast_does_not_hold_up_its_neighbour), CASE(a_kick_lasts_five_minutes),
          CASE(a_server_with_one_room_puts_everyone_there))
