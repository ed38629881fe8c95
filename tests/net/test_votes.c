/* Who counts in a vote, what ends one, and what it changes. */
#include "support/sandbox.h"

#define VOTE (client_roster(CLIENT(1))->room.vote)

static void ask(Sandbox *sandbox, int player, Request request)
{
    client_send(CLIENT(player), &(Message){MESSAGE_REQUEST, .request = request});
    sandbox_run(sandbox, 100);
}

TEST(a_vote_to_kick_needs_someone_other_than_its_caller)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, 0, VOTE_KICK});
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_KICK});
    assert_int_equal(occurrences(heard_by(CLIENT(0)), "no such other player"), 2);
    sandbox_destroy(sandbox);
}

TEST(everyone_sees_the_count_as_it_changes)
{
    Sandbox *sandbox = sandbox_in_lobby(5);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    ask(sandbox, 1, (Request){REQUEST_VOTE, NONE, true});
    assert_int_equal(VOTE.ayes, 2);
    ask(sandbox, 2, (Request){REQUEST_VOTE, NONE, false});
    assert_int_equal(VOTE.noes, 1);
    assert_int_equal(VOTE.needed, 3);
    sandbox_join(sandbox, "Late", "test");
    sandbox_run(sandbox, 100);
    assert_int_equal(VOTE.needed, 4);
    sandbox_destroy(sandbox);
}

TEST(a_vote_ends_when_its_caller_leaves_but_not_when_a_bystander_does)
{
    Sandbox *sandbox = sandbox_in_lobby(6);
    ask(sandbox, 2, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(VOTE.kind, VOTE_MAP);
    sandbox_drop(sandbox, CLIENT(2));
    assert_int_equal(VOTE.kind, VOTE_NONE);
    ask(sandbox, 3, (Request){REQUEST_CALL_VOTE, 4, VOTE_KICK});
    sandbox_drop(sandbox, CLIENT(5));
    assert_int_equal(VOTE.kind, VOTE_KICK);
    sandbox_destroy(sandbox);
}

TEST(a_player_who_has_dropped_out_has_no_vote_and_no_place_in_the_next_match)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    ask(sandbox, 0, (Request){REQUEST_START, NONE});
    RUN_UNTIL(sandbox, client_is_live(CLIENT(1)), 1000);
    sandbox_drop(sandbox, CLIENT(0));
    assert_true(client_roster(CLIENT(1))->members[0].is_present);
    ask(sandbox, 1, (Request){REQUEST_CALL_VOTE, NONE, VOTE_RESTART});
    assert_contains(heard_by(CLIENT(1)), "The vote passed");
    assert_false(client_roster(CLIENT(1))->members[0].is_present);
    sandbox_destroy(sandbox);
}

TEST(a_vote_for_any_map_leaves_an_uploaded_one_for_the_rules_own)
{
    Sandbox *sandbox = sandbox_in_lobby(1);
    Map map = flat_map();
    Setup setup = {preset("turns"), "mine.png"};
    client_offer_setup(CLIENT(0), &setup, &map);
    RUN_UNTIL(sandbox, client_roster(CLIENT(0))->setup.upload_bytes, 1000);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    assert_string_equal(client_roster(CLIENT(0))->setup.map, setup.rules.map);
    map_destroy(&map);
    sandbox_destroy(sandbox);
}

TEST(a_vote_for_any_map_in_a_lobby_keeps_the_kind_of_map_takes_the_next_seed_and_starts_nothing)
{
    Sandbox *sandbox = sandbox_in_lobby(1);
    client_offer_setup(CLIENT(0), &(Setup){preset("turns"), "forts:1024x512", .seed = 7}, NULL);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    const Roster *roster = client_roster(CLIENT(0));
    assert_string_equal(roster->setup.map, "forts:1024x512");
    assert_int_equal(roster->setup.seed, 8);
    assert_int_equal(roster->room.phase, ROOM_LOBBY);
    sandbox_destroy(sandbox);
}

TEST(only_a_kick_has_a_target_and_only_a_change_of_map_needs_a_real_map)
{
    Sandbox *sandbox = sandbox_in_lobby(3);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, 2, VOTE_MAP, "nowhere"});
    assert_contains(heard_by(CLIENT(0)), "there is no map");
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, 2, VOTE_MAP});
    assert_true(VOTE.kind == VOTE_MAP && VOTE.target == 0);
    ask(sandbox, 1, (Request){REQUEST_VOTE, NONE, true});
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, 2, VOTE_KICK, "nowhere"});
    assert_true(VOTE.kind == VOTE_KICK && VOTE.target == 2);
    sandbox_destroy(sandbox);
}

TEST(neither_a_call_for_no_vote_nor_a_count_that_stands_still_gives_the_room_anything_to_save)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    Room *room = sandbox_room(sandbox);
    room->is_roster_unsaved = false;
    ask(sandbox, 1, (Request){REQUEST_CALL_VOTE, NONE, VOTE_NONE});
    assert_false(room->is_roster_unsaved);

    ask(sandbox, 1, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    assert_true(room->is_roster_unsaved);
    room->is_roster_unsaved = false;
    sandbox_run(sandbox, 100);
    assert_false(room->is_roster_unsaved);
    sandbox_destroy(sandbox);
}

TEST(the_caller_of_a_vote_that_failed_waits_20_seconds_to_call_another)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    ask(sandbox, 1, (Request){REQUEST_VOTE, NONE, false});
    sandbox_run(sandbox, 19800);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    assert_int_equal(VOTE.kind, VOTE_NONE);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    assert_int_equal(VOTE.kind, VOTE_MAP);
    sandbox_destroy(sandbox);
}

TEST(a_vote_stays_open_for_30_seconds)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    ask(sandbox, 0, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP});
    sandbox_run(sandbox, 29800);
    assert_int_equal(VOTE.kind, VOTE_MAP);
    sandbox_run(sandbox, 200);
    assert_int_equal(VOTE.kind, VOTE_NONE);
    sandbox_destroy(sandbox);
}

TEST(a_vote_needs_a_player_a_target_and_no_other_vote_and_ends_if_its_target_leaves)
{
    Sandbox *sandbox = sandbox_create();
    Client *first = sandbox_join(sandbox, "A", "test");
    Client *second = sandbox_join(sandbox, "B", "test");
    Client *watcher = sandbox_join(sandbox, "C", "test");
    client_request(watcher, REQUEST_WATCH, NONE, 0);
    assert_answer(sandbox, watcher, (Request){REQUEST_CALL_VOTE, 0, VOTE_KICK}, "only those who play");
    assert_answer(sandbox, first, (Request){REQUEST_CALL_VOTE, 9, VOTE_KICK}, "no such other player");
    assert_answer(sandbox, first, (Request){REQUEST_CALL_VOTE, NONE, VOTE_RESTART}, "no match is running");
    client_request(first, REQUEST_CALL_VOTE, 2, VOTE_KICK);
    RUN_UNTIL(sandbox, client_roster(second)->room.vote.kind == VOTE_KICK, 100);
    assert_answer(sandbox, second, (Request){REQUEST_CALL_VOTE, NONE, VOTE_MAP}, "another vote is under way");
    sandbox_drop(sandbox, watcher);
    assert_int_equal(client_roster(second)->room.vote.kind, VOTE_NONE);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_vote_to_kick_needs_someone_other_than_its_caller), CASE(everyone_sees_the_count_as_it_changes),
          CASE(a_vote_ends_when_its_caller_leaves_but_not_when_a_bystander_does),
          CASE(a_player_who_has_dropped_out_has_no_vote_and_no_place_in_the_next_match),
          CASE(a_vote_for_any_map_leaves_an_uploaded_one_for_the_rules_own),
          CASE(a_vote_for_any_map_in_a_lobby_keeps_the_kind_of_map_takes_the_next_seed_and_starts_nothing),
          CASE(only_a_kick_has_a_target_and_only_a_change_of_map_needs_a_real_map),
          CASE(neither_a_call_for_no_vote_nor_a_count_that_stands_still_gives_the_room_anything_to_save),
          CASE(the_caller_of_a_vote_that_failed_waits_20_seconds_to_call_another),
          CASE(a_vote_stays_open_for_30_seconds),
          CASE(a_vote_needs_a_player_a_target_and_no_other_vote_and_ends_if_its_target_leaves))
