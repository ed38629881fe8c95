/* What takes a room from its lobby to a match and on to the next, and what ends it. */
#include "server/admin.h"
#include "server/room.h"
#include "support/saving.h"

#define ROSTER (&sandbox_room(sandbox)->roster)
#define MATCH_COUNT (sandbox->server->counts.matches)

enum {
    REMATCH_WAIT_MS = 12000
};

static void ask(Sandbox *sandbox, int player, RequestKind kind, int value)
{
    client_request(CLIENT(player), kind, NONE, value);
    sandbox_run(sandbox, 100);
}

static Sandbox *lobby_on(Sandbox *sandbox, int players)
{
    strcpy(sandbox->config.policy.rules.map, "island:1024x512");
    sandbox->config.policy.rules.units = 1;
    sandbox_start(sandbox);
    for (int i = 0; i < players; i++)
        sandbox_join(sandbox, "P", "test");
    sandbox_room(sandbox)->roster.setup.seed = 7;
    return sandbox;
}

static Sandbox *lobby_of(int players)
{
    return lobby_on(sandbox_prepare(), players);
}

static Sandbox *started(Sandbox *sandbox)
{
    ask(sandbox, 0, REQUEST_START, 0);
    RUN_UNTIL(sandbox, client_is_live(CLIENT(0)), 1000);
    return sandbox;
}

static Sandbox *ended(Sandbox *sandbox)
{
    sandbox_match(sandbox)->phase = PHASE_OVER;
    RUN_UNTIL(sandbox, ROSTER->room.phase == ROOM_RESULTS, 100);
    return sandbox;
}

TEST(a_new_room_is_logged_and_has_no_owner_until_someone_comes)
{
    Sandbox *sandbox = sandbox_create();
    const Room *room = room_create(sandbox->server, "test");
    assert_string_equal(sandbox_log(sandbox), "room_opened room=test\n");
    sandbox_run(sandbox, 100);
    assert_int_equal(room->roster.room.owner, NONE);
    const Client *first = sandbox_join(sandbox, "P", "test");
    assert_int_equal(room->roster.room.owner, first->room.member);
    sandbox_destroy(sandbox);
}

TEST(a_lobby_waits_for_every_player_and_then_plays_the_seed_that_it_showed)
{
    Sandbox *sandbox = lobby_of(3);
    ask(sandbox, 2, REQUEST_WATCH, 0);
    ask(sandbox, 2, REQUEST_READY, true);
    ask(sandbox, 0, REQUEST_READY, true);
    sandbox_run(sandbox, REMATCH_WAIT_MS + 1000);
    assert_int_equal(ROSTER->room.phase, ROOM_LOBBY);
    ask(sandbox, 1, REQUEST_READY, true);
    assert_int_equal(ROSTER->room.phase, ROOM_PLAYING);
    assert_int_equal(ROSTER->setup.seed, 7);
    sandbox_destroy(sandbox);
}

TEST(nobody_is_ready_for_a_setup_that_they_have_not_seen)
{
    Sandbox *sandbox = lobby_of(2);
    ask(sandbox, 1, REQUEST_READY, true);
    assert_true(ROSTER->members[1].is_ready);
    client_offer_setup(CLIENT(0), &(Setup){preset("realtime"), "island:1024x512"}, NULL);
    ask(sandbox, 0, REQUEST_READY, true);
    assert_false(ROSTER->members[1].is_ready);
    assert_int_equal(ROSTER->room.phase, ROOM_LOBBY);
    sandbox_destroy(sandbox);
}

TEST(being_ready_before_or_during_a_match_does_not_cut_its_results_short)
{
    Sandbox *sandbox = lobby_of(1);
    ask(sandbox, 0, REQUEST_READY, true);
    assert_int_equal(ROSTER->room.phase, ROOM_PLAYING);
    ask(sandbox, 0, REQUEST_READY, true);
    sandbox_run(ended(sandbox), REMATCH_WAIT_MS + 1000);
    assert_int_equal(ROSTER->room.phase, ROOM_RESULTS);
    assert_int_equal(occurrences(sandbox_log(sandbox), "match_ended"), 1);
    sandbox_destroy(sandbox);
}

TEST(a_room_of_watchers_goes_on_to_the_next_match_by_itself)
{
    Sandbox *sandbox = started(lobby_of(1));
    ask(sandbox, 0, REQUEST_WATCH, 0);
    sandbox_run(ended(sandbox), REMATCH_WAIT_MS - 100);
    assert_int_equal(MATCH_COUNT, 1);
    RUN_UNTIL(sandbox, MATCH_COUNT == 2, 200);
    assert_int_equal(ROSTER->setup.seed, 8);
    sandbox_destroy(sandbox);
}

TEST(one_who_found_no_team_has_one_in_the_next_match)
{
    Sandbox *sandbox = started(lobby_of(2));
    const Client *late = sandbox_join(sandbox, "Late", "test");
    assert_int_equal(client_teams(late), 0);
    ask(ended(sandbox), 0, REQUEST_LOBBY, 0);
    assert_int_equal(client_teams(late), team_set(2));
    sandbox_destroy(sandbox);
}

TEST(a_repair_that_is_asked_for_as_the_match_goes_is_not_made)
{
    Sandbox *sandbox = started(lobby_of(1));
    client_request(CLIENT(0), REQUEST_LOBBY, NONE, 0);
    client_send(CLIENT(0), &(Message){.kind = MESSAGE_REPAIR});
    RUN_UNTIL(sandbox, CLIENT(0)->mirror.state == MIRROR_PREVIEW, 1000);
    assert_int_equal(sandbox->server->counts.repairs, 0);
    sandbox_destroy(sandbox);
}

TEST(a_draining_server_says_why_it_starts_no_match)
{
    Sandbox *sandbox = lobby_of(1);
    admin_drain(sandbox->server);
    ask(sandbox, 0, REQUEST_START, 0);
    assert_contains(heard_by(CLIENT(0)), "starts no new matches");
    assert_int_equal(ROSTER->room.phase, ROOM_LOBBY);
    sandbox_destroy(sandbox);
}

TEST(a_room_that_is_deserted_at_its_results_goes_at_once)
{
    Sandbox *sandbox = ended(started(lobby_of(1)));
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(sandbox->server->room_count, 0);
    sandbox_destroy(sandbox);
}

TEST(a_room_that_is_deserted_while_it_loads_is_kept_for_its_player)
{
    Sandbox *sandbox = lobby_of(1);
    Key token = CLIENT(0)->config.token;
    room_start_match(sandbox_room(sandbox));
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(ROSTER->room.phase, ROOM_LOADING);
    const Client *back = sandbox_add(sandbox, (ClientConfig){.token = token}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(back), 1000);
    assert_int_equal(client_teams(back), team_set(0));
    sandbox_destroy(sandbox);
}

TEST(a_deserted_match_is_saved_to_its_last_tick)
{
    Sandbox *sandbox = started(lobby_on(sandbox_keeping(), 1));
    run_to_next_write(sandbox);
    sandbox_run(sandbox, 100);
    assert_true(saved_tick() < sandbox_match(sandbox)->world.tick);
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(saved_tick(), sandbox_match(sandbox)->world.tick);
    sandbox_destroy(sandbox);
}

TEST(a_drain_leaves_no_save_of_a_match_that_nobody_can_return_to)
{
    Sandbox *sandbox = started(lobby_on(sandbox_keeping(), 1));
    ask(sandbox, 0, REQUEST_WATCH, 0);
    assert_int_equal(files_in(MATCHES, ""), 1);
    admin_drain(sandbox->server);
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(files_in(MATCHES, ""), 0);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_new_room_is_logged_and_has_no_owner_until_someone_comes),
          CASE(a_lobby_waits_for_every_player_and_then_plays_the_seed_that_it_showed),
          CASE(nobody_is_ready_for_a_setup_that_they_have_not_seen),
          CASE(being_ready_before_or_during_a_match_does_not_cut_its_results_short),
          CASE(a_room_of_watchers_goes_on_to_the_next_match_by_itself),
          CASE(one_who_found_no_team_has_one_in_the_next_match),
          CASE(a_repair_that_is_asked_for_as_the_match_goes_is_not_made),
          CASE(a_draining_server_says_why_it_starts_no_match),
          CASE(a_room_that_is_deserted_at_its_results_goes_at_once),
          CASE(a_room_that_is_deserted_while_it_loads_is_kept_for_its_player),
          CASE(a_deserted_match_is_saved_to_its_last_tick),
          CASE(a_drain_leaves_no_save_of_a_match_that_nobody_can_return_to))
