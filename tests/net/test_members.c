/* The people in a room, as they come, go and return. */
#include "base/text.h"
#include "server/admission.h"
#include "server/members.h"
#include "support/saving.h"

static Client *join_to_watch(Sandbox *sandbox)
{
    Client *client = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(client), 1000);
    return client;
}

TEST(a_newcomer_is_told_the_servers_name)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.policy.name, "The Quarry");
    sandbox_start(sandbox);
    assert_string_equal(sandbox_join(sandbox, "P", "test")->room.server_name, "The Quarry");
    sandbox_destroy(sandbox);
}

TEST(a_newcomer_in_a_freed_place_is_heard_by_those_in_later_ones)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    sandbox_drop(sandbox, CLIENT(0));
    Client *newcomer = sandbox_join(sandbox, "New", "test");
    assert_int_equal(newcomer->room.member, 0);
    client_say(newcomer, "hello", false);
    sandbox_run(sandbox, 100);
    assert_contains(heard_by(CLIENT(1)), "New: hello");
    sandbox_destroy(sandbox);
}

TEST(a_second_connection_takes_over_a_lobbys_member_with_its_name_team_and_room)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    const Client *twin = sandbox_add(sandbox, (ClientConfig){.token = CLIENT(0)->config.token}, NULL)->client;
    RUN_UNTIL(sandbox, CLIENT(0)->state == CLIENT_ENDED && client_is_in_room(twin), 1000);
    assert_string_equal(client_roster(twin)->members[0].name, "P");
    assert_int_equal(client_teams(twin), team_set(0));
    assert_int_equal(client_roster(twin)->room.owner, 0);
    assert_lacks(sandbox_log(sandbox), "left");
    sandbox_destroy(sandbox);
}

TEST(one_who_is_removed_stops_counting_at_once_and_no_token_finds_the_place)
{
    Sandbox *sandbox = sandbox_in_lobby(2);
    Room *room = sandbox_room(sandbox);
    Key digest = key_digest(&CLIENT(1)->config.token);
    assert_int_equal(members_find_by_token(room, &digest), 1);
    members_kick(room, 1);
    assert_int_equal(server_player_count(sandbox->server), 1);
    assert_int_equal(members_find_by_token(room, &digest), NONE);
    assert_int_equal(members_find_by_token(room, &(Key){0}), NONE);
    sandbox_destroy(sandbox);
}

TEST(with_no_player_left_a_room_passes_to_its_first_watcher)
{
    Sandbox *sandbox = sandbox_in_lobby(1);
    const Client *first = join_to_watch(sandbox);
    join_to_watch(sandbox);
    sandbox_drop(sandbox, CLIENT(0));
    assert_int_equal(client_roster(first)->room.owner, first->room.member);
    sandbox_destroy(sandbox);
}

TEST(watchers_are_a_side_of_their_own_in_team_chat)
{
    Sandbox *sandbox = sandbox_in_lobby(1);
    Client *watcher = join_to_watch(sandbox);
    const Client *other_watcher = join_to_watch(sandbox);
    client_say(CLIENT(0), "our plan", true);
    client_say(watcher, "behind you", true);
    sandbox_run(sandbox, 100);
    assert_lacks(heard_by(watcher), "our plan");
    assert_lacks(heard_by(CLIENT(0)), "behind you");
    assert_contains(heard_by(other_watcher), "behind you");
    sandbox_destroy(sandbox);
}

TEST(a_resumed_match_stops_waiting_for_one_who_is_kicked)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    assert_false(members_are_awaited(sandbox_room(sandbox)));
    sandbox_stop(sandbox);
    player_destroy(&sandbox->players[1]);
    sandbox_resume(sandbox);
    Room *room = sandbox_room(sandbox);
    RUN_UNTIL(sandbox, room->members[0].session, RETURN_MS);
    assert_true(room->is_held && members_are_awaited(room));

    members_kick(room, 1);
    assert_false(members_are_awaited(room));
    int tick = room->game->match.world.tick;
    RUN_UNTIL(sandbox, room->game->match.world.tick > tick, 100);
    assert_int_equal(room->roster.seats[1].member, NONE);
    sandbox_destroy(sandbox);
}

TEST(chat_tells_who_spoke_and_whether_only_to_the_team)
{
    Sandbox *sandbox = sandbox_in_lobby(1);
    Client *speaker = sandbox_join(sandbox, "Second", "test");
    for (int is_for_team = 0; is_for_team <= 1; is_for_team++) {
        client_say(speaker, "hello", is_for_team);
        sandbox_run(sandbox, 100);
        const ChatLine *line = chat_log_line(&speaker->room.chat, 0);
        assert_string_equal(line->speaker, "Second");
        assert_int_equal(line->kind, is_for_team ? LINE_TEAM_CHAT : LINE_CHAT);
    }
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_newcomer_is_told_the_servers_name), CASE(a_newcomer_in_a_freed_place_is_heard_by_those_in_later_ones),
          CASE(a_second_connection_takes_over_a_lobbys_member_with_its_name_team_and_room),
          CASE(one_who_is_removed_stops_counting_at_once_and_no_token_finds_the_place),
          CASE(with_no_player_left_a_room_passes_to_its_first_watcher),
          CASE(watchers_are_a_side_of_their_own_in_team_chat),
          CASE(a_resumed_match_stops_waiting_for_one_who_is_kicked),
          CASE(chat_tells_who_spoke_and_whether_only_to_the_team))
