/* Rooms as players use them. */
#include "server/admission.h"
#include "support/sandbox.h"

static const RoomInfo *room_of(const Client *client)
{
    return &client_roster(client)->room;
}

static const char *own_name(const Client *client)
{
    return client_roster(client)->members[client->room.member].name;
}

static void ask(Sandbox *sandbox, Client *client, RequestKind kind, int target, int value)
{
    client_request(client, kind, target, value);
    sandbox_run(sandbox, 100);
}

TEST(a_bare_address_puts_friends_in_one_game_at_once)
{
    Sandbox *sandbox = sandbox_create();
    Client *clients[5];
    for (int i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = sandbox_join(sandbox, "Friend", "");
        RUN_UNTIL(sandbox, client_is_live(clients[i]) && view_team(client_view(clients[i]), clients[i]->mirror.team),
                  500);
        /* The first meets a bot, the second takes its team, and the next ones get their own until turns would drag. */
        assert_int_equal(room_of(clients[i])->seat_count, i < 4 ? max_int(i + 1, 2) : 2);
        assert_int_equal(strcmp(room_of(clients[i])->name, room_of(clients[0])->name) == 0, i < 4);
    }
    sandbox_destroy(sandbox);
}

TEST(a_named_room_is_made_listed_and_gone_when_its_lobby_is_empty)
{
    Sandbox *sandbox = sandbox_create();
    Client *first = sandbox_join(sandbox, "A", "Our Room");
    Client *second = sandbox_join(sandbox, "B", " our room ");
    sandbox_join(sandbox, "C", "other");
    assert_true(room_of(second)->phase == ROOM_LOBBY && room_of(second)->seat_count == 2 &&
                room_of(second)->owner == first->room.member);
    RUN_UNTIL(sandbox, second->mirror.state == MIRROR_PREVIEW, 1000);
    assert_true(land_pixels(client_scene(second)->map.terrain) > 0);

    Client *lister = sandbox_add(sandbox, (ClientConfig){.only_lists_rooms = true}, NULL)->client;
    RUN_UNTIL(sandbox, lister->state == CLIENT_ENDED, 1000);
    const Listing *listings = (const Listing *)lister->listings.data;
    assert_true(lister->farewell == FAREWELL_DONE && lister->listings.size == 2 * sizeof(Listing));
    assert_true(strcmp(listings[0].room, "Our Room") == 0 && listings[0].players == 2 && listings[1].players == 1);

    sandbox_drop(sandbox, first);
    assert_true(room_of(second)->seat_count == 1 && room_of(second)->owner == second->room.member);
    sandbox_drop(sandbox, second);
    assert_null(server_find_room(sandbox->server, "Our Room"));
    sandbox_destroy(sandbox);
}

TEST(a_lobby_sets_up_teams_alliances_and_bots_and_starts_when_all_are_ready)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    Client *guest = sandbox_join(sandbox, "B", "test");
    ask(sandbox, owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
    ask(sandbox, owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
    ask(sandbox, owner, REQUEST_REMOVE_TEAM, 2, 0);
    ask(sandbox, owner, REQUEST_BOT_LEVEL, 2, BOT_HARD);
    ask(sandbox, guest, REQUEST_ALLIANCE, 1, 0);
    client_send(guest, &(Message){MESSAGE_LOOK, .look = {1, {"Moles\n", {"Ada"}, .colour = 0, .emblem = 9}}});
    ask(sandbox, guest, REQUEST_READY, NONE, 1);

    const SeatInfo *seats = client_roster(owner)->seats;
    assert_true(room_of(owner)->phase == ROOM_LOBBY && room_of(owner)->seat_count == 3 &&
                seats[2].bot_level == BOT_HARD);
    assert_string_equal(seats[1].look.name, "Moles");
    assert_true(seats[1].look.emblem == 9 && seats[1].look.colour != seats[0].look.colour &&
                strcmp(seats[1].look.unit_names[0], "Ada") == 0 && *seats[1].look.unit_names[7]);

    ask(sandbox, owner, REQUEST_READY, NONE, 1);
    RUN_UNTIL(sandbox, client_is_live(guest), 1000);
    const World *world = &sandbox_match(sandbox)->world;
    assert_true(world->team_count == 3 && world_are_allies(world, 0, 1) && !world_are_allies(world, 0, 2));
    sandbox_destroy(sandbox);
}

TEST(only_the_owner_changes_the_room)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    Client *guest = sandbox_join(sandbox, "B", "test");
    sandbox_run(sandbox, 100);
    Roster before = *client_roster(owner);
    static const RequestKind kinds[] = {REQUEST_ADD_BOT, REQUEST_START, REQUEST_REMOVE_TEAM, REQUEST_BOT_LEVEL,
                                        REQUEST_LOBBY};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        ask(sandbox, guest, kinds[i], 0, 0);
    ask(sandbox, guest, REQUEST_ALLIANCE, 0, 5);
    client_send(guest, &(Message){MESSAGE_LOOK, .look = {0, {"Fools"}}});
    client_offer_setup(guest, &(Setup){preset("race"), "maze"}, NULL);
    client_set_room_password(guest, "mine now");
    sandbox_run(sandbox, 500);
    assert_memory_equal(client_roster(owner), &before, sizeof before);
    assert_contains(heard_by(guest), "Only the room's owner");
    sandbox_destroy(sandbox);
}

TEST(a_map_that_cannot_be_played_is_explained_and_the_lobby_stays)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    client_offer_setup(owner, &(Setup){preset("race"), "/etc/passwd"}, NULL);
    sandbox_run(sandbox, 100);
    assert_contains(heard_by(owner), "there is no map");
    client_offer_setup(owner, &(Setup){preset("race"), "island"}, NULL);
    ask(sandbox, owner, REQUEST_START, NONE, 0);
    assert_contains(heard_by(owner), "a race needs a map with a start and a goal");
    assert_int_equal(room_of(owner)->phase, ROOM_LOBBY);
    sandbox_destroy(sandbox);
}

TEST(a_running_match_can_be_watched_and_a_bots_team_taken_over)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {preset("turns"), "island"}, .players = 1, .bots = 2};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    Client *watcher = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(watcher), 1000);
    assert_int_equal(client_teams(watcher), 0);
    ask(sandbox, watcher, REQUEST_PLAY, 2, 0);
    assert_int_equal(client_teams(watcher), team_set(2));
    assert_int_equal(client_teams(sandbox_join(sandbox, "Next", "test")), team_set(1));

    Client *last = sandbox_join(sandbox, "Last", "test");
    ask(sandbox, last, REQUEST_PLAY, 0, 0);
    assert_int_equal(client_teams(last), 0);
    assert_contains(heard_by(last), "No team is free");
    ask(sandbox, watcher, REQUEST_WATCH, NONE, 0);
    assert_true(client_roster(last)->seats[2].is_bot_playing);
    sandbox_destroy(sandbox);
}

TEST(in_real_time_a_newcomer_is_a_new_player)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_run(sandbox, 5000);
    Client *late = sandbox_join(sandbox, "Late", "test");
    sandbox_player(sandbox, late)->is_passive = false;
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->standings[2].attacks > 0, 3000);
    assert_int_equal(client_teams(late), team_set(2));
    sandbox_destroy(sandbox);
}

TEST(people_at_one_machine_take_their_turns_on_one_connection)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_join(sandbox, "Sofa", "test");
    ask(sandbox, client, REQUEST_ADD_OWN_TEAM, NONE, 0);
    ask(sandbox, client, REQUEST_START, NONE, 0);
    sandbox->players[0].is_passive = false;
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->standings[1].attacks > 0, 30000);
    assert_true(client_teams(client) == 3 && client->mirror.team == 1 &&
                !client_roster(client)->seats[1].is_bot_playing);
    sandbox_destroy(sandbox);
}

TEST(names_are_cleaned_made_unique_or_refused)
{
    static const char *const cases[][2] = {
        {"", "Player"},
        {"\xe2\x80\x8b \xe3\x85\xa4", "Player 2"},
        {" Bo\r\nbo ", "Bo bo"},
        {"BO BO", "BO BO 2"},
        {"0123456789012345678901234567890\xc3\xa9\xc3\xa9", "0123456789012345678901234567890"},
        {"0123456789012345678901234567890", "01234567890123456789012345678 2"},
    };
    Sandbox *sandbox = sandbox_create();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(own_name(sandbox_join(sandbox, cases[i][0], "test")), cases[i][1]);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.name = "caf\xe9", .room = "test"}), FAREWELL_BAD_NAME);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "\xe2\x80\x8b"}), FAREWELL_BAD_NAME);
    sandbox_destroy(sandbox);
}

TEST(chat_goes_to_all_or_to_the_team_and_can_be_muted)
{
    Sandbox *sandbox = sandbox_create();
    Client *speaker = sandbox_join(sandbox, "A", "test");
    Client *ally = sandbox_join(sandbox, "B", "test");
    Client *rival = sandbox_join(sandbox, "C", "test");
    Client *outsider = sandbox_join(sandbox, "D", "elsewhere");
    ask(sandbox, ally, REQUEST_ALLIANCE, 1, 0);
    client_say(speaker, "hello\nB: forged %s", false);
    client_say(speaker, "go left", true);
    sandbox_run(sandbox, 100);
    assert_contains(heard_by(rival), "A: hello B: forged %s\n");
    assert_contains(heard_by(ally), "A: go left");
    assert_lacks(heard_by(rival), "go left");
    assert_lacks(heard_by(outsider), "hello");

    rival->room.is_muted[speaker->room.member] = true;
    for (int i = 0; i < 20; i++)
        client_say(speaker, "spam", false);
    sandbox_run(sandbox, 100);
    assert_lacks(heard_by(rival), "spam");
    assert_contains(heard_by(speaker), "too fast");
    assert_between(ally->room.chat.total, 4, 9);
    sandbox_destroy(sandbox);
}

TEST(a_majority_can_kick_and_the_kicked_stay_out_for_a_while)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 3, (Impairment){0});
    Client *caller = sandbox->players[0].client;
    Client *target = sandbox->players[2].client;
    ask(sandbox, caller, REQUEST_CALL_VOTE, target->room.member, VOTE_KICK);
    ask(sandbox, caller, REQUEST_VOTE, NONE, 1);
    ask(sandbox, sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client, REQUEST_VOTE,
        NONE, 1);
    ask(sandbox, sandbox->players[3].client, REQUEST_VOTE, NONE, 1);
    assert_true(room_of(target)->vote.ayes == 1 && room_of(target)->vote.needed == 2 && target->state == CLIENT_JOINED);

    ask(sandbox, sandbox->players[1].client, REQUEST_VOTE, NONE, 1);
    assert_true(target->state == CLIENT_ENDED && target->farewell == FAREWELL_KICKED);
    assert_int_equal(client_roster(caller)->seats[2].member, NONE);
    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test", .token = target->config.token}),
                     FAREWELL_KICKED);
    sandbox_run(sandbox, 301000);
    sandbox_join(sandbox, "Back", "test");
    sandbox_destroy(sandbox);
}

TEST(a_vote_changes_the_map_only_if_it_passes)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    Client *first = sandbox->players[0].client;
    Client *second = sandbox->players[1].client;
    ask(sandbox, first, REQUEST_CALL_VOTE, NONE, VOTE_MAP);
    ask(sandbox, second, REQUEST_VOTE, NONE, 0);
    assert_contains(heard_by(first), "The vote failed");
    ask(sandbox, first, REQUEST_CALL_VOTE, NONE, VOTE_RESTART);
    assert_contains(heard_by(first), "only a moment ago");

    client_send(second, &(Message){MESSAGE_REQUEST, .request = {REQUEST_CALL_VOTE, NONE, VOTE_MAP, "island:1024x512"}});
    sandbox_run(sandbox, 100);
    ask(sandbox, first, REQUEST_VOTE, NONE, 1);
    RUN_UNTIL(sandbox, client_is_live(first) && first->mirror.map.terrain->width == 1024, 1000);
    assert_int_equal(sandbox->server->counts.matches, 2);

    ask(sandbox, second, REQUEST_CALL_VOTE, NONE, VOTE_RESTART);
    RUN_UNTIL(sandbox, room_of(first)->vote.kind == VOTE_NONE, 31000);
    assert_int_equal(sandbox->server->counts.matches, 2);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_bare_address_puts_friends_in_one_game_at_once),
          CASE(a_named_room_is_made_listed_and_gone_when_its_lobby_is_empty),
          CASE(a_lobby_sets_up_teams_alliances_and_bots_and_starts_when_all_are_ready),
          CASE(only_the_owner_changes_the_room), CASE(a_map_that_cannot_be_played_is_explained_and_the_lobby_stays),
          CASE(a_running_match_can_be_watched_and_a_bots_team_taken_over),
          CASE(in_real_time_a_newcomer_is_a_new_player), CASE(people_at_one_machine_take_their_turns_on_one_connection),
          CASE(names_are_cleaned_made_unique_or_refused), CASE(chat_goes_to_all_or_to_the_team_and_can_be_muted),
          CASE(a_majority_can_kick_and_the_kicked_stay_out_for_a_while), CASE(a_vote_changes_the_map_only_if_it_passes))
