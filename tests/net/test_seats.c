/* Who gets which team, and when a bot stands in. */

#include "server/admission.h"
#include "server/room.h"
#include "server/seats.h"
#include "support/sandbox.h"

static Sandbox *playing(const char *rules_name, int players, int bots)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {preset(rules_name), "island"}, .players = players, .bots = bots};
    plan.setup.rules.turn_ticks = 5 * TICKS_PER_SECOND;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    for (int i = 0; i < players; i++) {
        sandbox->players[i].is_passive = true;
        client_set_controls(sandbox->players[i].client, &(Input){0});
    }
    return sandbox;
}

static void knock_out(Sandbox *sandbox, int team)
{
    FOR_EACH_UNIT (unit, &sandbox_match(sandbox)->world)
        unit->health = unit->team == team ? 0 : unit->health;
}

static void end_match(Sandbox *sandbox, Room *room)
{
    room->game->match.phase = PHASE_OVER;
    RUN_UNTIL(sandbox, room->roster.room.phase == ROOM_RESULTS, 100);
}

static Room *quick_room(Sandbox *sandbox, int players)
{
    for (int i = 0; i < players; i++)
        sandbox_join(sandbox, "P", "");
    Room *room = server_find_room(sandbox->server, "quick-1");
    RUN_UNTIL(sandbox, room->game, 1000);
    return room;
}

TEST(only_a_players_first_team_wears_their_look)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_add(sandbox, (ClientConfig){.room = "test", .look = {"Moles"}}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(client), 1000);
    client_request(client, REQUEST_ADD_OWN_TEAM, NONE, 0);
    sandbox_join(sandbox, "Bob", "test");
    const SeatInfo *seats = sandbox_room(sandbox)->roster.seats;
    assert_string_equal(seats[0].look.name, "Moles");
    assert_string_equal(seats[1].look.name, "Deep Diggers");
    assert_string_equal(seats[2].look.name, "Bob");
    sandbox_destroy(sandbox);
}

TEST(in_a_full_lobby_a_newcomer_takes_a_bots_team)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    for (int seat = 1; seat < MAX_TEAMS; seat++)
        client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
    assert_int_equal(client_teams(sandbox_join(sandbox, "B", "test")), team_set(1));
    sandbox_destroy(sandbox);
}

TEST(wishing_for_a_seat_that_has_gone_gives_one_that_is_there)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    for (int wish = 0; wish < 2; wish++) {
        client_request(owner, REQUEST_WATCH, NONE, 0);
        client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
        client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
        client_request(owner, REQUEST_REMOVE_TEAM, 1, 0);
        client_request(owner, REQUEST_REMOVE_TEAM, 0, 0);
        client_request(owner, REQUEST_PLAY, wish, 0);
        sandbox_run(sandbox, 100);
        assert_int_equal(client_teams(owner), team_set(0));
    }
    sandbox_destroy(sandbox);
}

TEST(in_real_time_a_newcomer_may_take_a_team_that_is_waiting_to_respawn)
{
    Sandbox *sandbox = playing("realtime", 1, 2);
    knock_out(sandbox, 1);
    assert_int_equal(client_teams(sandbox_join(sandbox, "Late", "test")), team_set(1));
    sandbox_destroy(sandbox);
}

TEST(during_the_results_a_newcomer_may_take_a_beaten_team_but_adds_none)
{
    Sandbox *sandbox = playing("turns", 1, 1);
    sandbox_room(sandbox)->roster.setup.takes_late_teams = true;
    knock_out(sandbox, 1);
    end_match(sandbox, sandbox_room(sandbox));
    assert_int_equal(client_teams(sandbox_join(sandbox, "Late", "test")), team_set(1));
    assert_int_equal(client_teams(sandbox_join(sandbox, "Later", "test")), 0);
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_has_no_owner)
{
    Sandbox *sandbox = sandbox_create();
    const Room *room = quick_room(sandbox, 1);
    Client *first = sandbox->players[0].client;
    client_set_room_password(first, "mine");
    sandbox_run(sandbox, 100);
    assert_false(room->roster.room.has_password);
    assert_contains(heard_by(first), "Only the room's owner");
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_is_filled_with_bots_to_its_rules_number_and_sheds_only_bots)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.rules.quick_teams = 3;
    sandbox_start(sandbox);
    Room *room = quick_room(sandbox, 1);
    assert_int_equal(room->roster.room.seat_count, 3);
    for (int seat = 0; seat < 3; seat++)
        assert_int_equal(room->roster.seats[seat].alliance, seat);
    quick_room(sandbox, 3);
    assert_int_equal(room->roster.room.seat_count, 4);

    sandbox_drop(sandbox, sandbox->players[1].client);
    sandbox_drop(sandbox, sandbox->players[2].client);
    room_start_match(room);
    assert_int_equal(room->roster.room.seat_count, 3);
    assert_true(room->roster.seats[0].member == 0 && room->roster.seats[1].member == NONE &&
                room->roster.seats[2].member == 3);
    sandbox_destroy(sandbox);
}

TEST(between_matches_a_quick_room_takes_players_up_to_its_number)
{
    Sandbox *sandbox = sandbox_create();
    end_match(sandbox, quick_room(sandbox, 3));
    assert_string_equal(client_roster(sandbox_join(sandbox, "P", ""))->room.name, "quick-1");
    assert_string_equal(client_roster(sandbox_join(sandbox, "P", ""))->room.name, "quick-2");
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_whose_only_free_team_is_out_takes_no_player)
{
    Sandbox *sandbox = sandbox_create();
    Room *room = quick_room(sandbox, 4);
    sandbox_run(sandbox, 100);
    client_request(sandbox->players[3].client, REQUEST_WATCH, NONE, 0);
    sandbox_run(sandbox, 100);
    assert_true(seats_have_quick_place(room));
    FOR_EACH_UNIT (unit, &room->game->match.world)
        unit->health = unit->team == 3 ? 0 : unit->health;
    assert_false(seats_have_quick_place(room));
    sandbox_destroy(sandbox);
}

TEST(in_real_time_a_bot_stands_in_for_an_idle_player_until_they_aim_or_choose_a_weapon)
{
    static const Input touches[] = {{.elevation = 512}, {.elevation = 512, .weapon = 1}};
    Sandbox *sandbox = playing("realtime", 1, 1);
    const SeatInfo *seat = &sandbox_room(sandbox)->roster.seats[0];
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->phase == PHASE_PLAY, 6000);
    for (int i = 0; i < COUNT_OF(touches); i++) {
        sandbox_run(sandbox, 9000);
        assert_false(seat->is_bot_playing);
        RUN_UNTIL(sandbox, seat->is_bot_playing, 2000);
        client_set_controls(sandbox->players[0].client, &touches[i]);
        RUN_UNTIL(sandbox, !seat->is_bot_playing, 500);
    }
    sandbox_destroy(sandbox);
}

TEST(in_real_time_a_bot_plays_a_players_second_team)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.rules = preset("realtime");
    sandbox_start(sandbox);
    Client *owner = sandbox_join(sandbox, "A", "test");
    client_request(owner, REQUEST_ADD_OWN_TEAM, NONE, 0);
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    assert_true(!client_roster(owner)->seats[0].is_bot_playing && client_roster(owner)->seats[1].is_bot_playing);
    sandbox_destroy(sandbox);
}

TEST(the_results_show_a_team_as_its_players_though_they_leave)
{
    Sandbox *sandbox = playing("turns", 2, 0);
    end_match(sandbox, sandbox_room(sandbox));
    sandbox_drop(sandbox, sandbox->players[1].client);
    assert_false(sandbox_room(sandbox)->roster.seats[1].is_bot_playing);
    sandbox_destroy(sandbox);
}

TEST(one_who_is_given_a_team_or_has_one_is_not_told_that_none_is_free)
{
    Sandbox *sandbox = sandbox_create();
    Client *client = sandbox_join(sandbox, "A", "test");
    client_request(client, REQUEST_WATCH, NONE, 0);
    client_request(client, REQUEST_PLAY, NONE, 0);
    client_request(client, REQUEST_PLAY, NONE, 0);
    sandbox_run(sandbox, 100);
    assert_int_equal(client_teams(client), team_set(0));
    assert_lacks(heard_by(client), "No team is free");
    sandbox_destroy(sandbox);
}

TEST(in_a_lobby_a_bot_keeps_its_team_unless_someone_asks_for_that_one)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner =
        sandbox_add(sandbox, (ClientConfig){.room = "test", .look = {"Moles"}, .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(owner), 1000);
    client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
    assert_int_equal(client_teams(sandbox_join(sandbox, "B", "test")), team_set(1));
    const SeatInfo *seats = sandbox_room(sandbox)->roster.seats;
    assert_true(seats[0].is_bot_playing && !seats[1].is_bot_playing);
    assert_string_equal(seats[0].look.name, "Hot Shots");

    client_request(owner, REQUEST_PLAY, 0, 0);
    sandbox_run(sandbox, 100);
    assert_int_equal(client_teams(owner), team_set(0));
    assert_false(seats[0].is_bot_playing);
    assert_string_equal(seats[0].look.name, "Moles");
    sandbox_destroy(sandbox);
}

TEST(a_team_that_is_given_up_is_shown_as_a_bots_under_a_bots_name)
{
    Sandbox *sandbox = playing("turns", 2, 0);
    end_match(sandbox, sandbox_room(sandbox));
    const SeatInfo *seat = &sandbox_room(sandbox)->roster.seats[1];
    assert_string_equal(seat->look.name, "P1");
    client_request(sandbox->players[1].client, REQUEST_WATCH, NONE, 0);
    sandbox_run(sandbox, 100);
    assert_true(seat->member == NONE && seat->is_bot_playing);
    assert_string_equal(seat->look.name, "Deep Diggers");
    sandbox_destroy(sandbox);
}

TEST(a_late_team_that_has_yet_to_be_placed_does_not_count_as_out)
{
    Sandbox *sandbox = playing("turns", 2, 0);
    Client *late = sandbox_join(sandbox, "Late", "test");
    sandbox_room(sandbox)->roster.setup.takes_late_teams = true;
    client_request(late, REQUEST_PLAY, NONE, 0);
    client_request(late, REQUEST_WATCH, NONE, 0);
    client_request(late, REQUEST_PLAY, NONE, 0);
    sandbox_run(sandbox, 100);
    assert_int_equal(client_teams(late), team_set(2));
    assert_int_equal(sandbox_match(sandbox)->world.team_count, 3);
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_holds_4_teams_in_turns_and_8_in_real_time_unless_its_rules_ask_for_more)
{
    static const struct {
        const char *rules;
        int quick_teams, most;
    } cases[] = {{"turns", 2, 4}, {"realtime", 2, 8}, {"turns", 6, 6}};
    Sandbox *sandbox = sandbox_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Room *room = room_create(sandbox->server, "test");
        room->roster.room.is_quick = true;
        room->roster.setup.rules = preset(cases[i].rules);
        room->roster.setup.rules.quick_teams = cases[i].quick_teams;
        for (int seat = 0; seat < cases[i].most; seat++)
            assert_int_equal(seats_add(room, NONE, BOT_EASY), seat);
        assert_int_equal(seats_add(room, NONE, BOT_EASY), NONE);
        room_destroy(room);
    }
    sandbox_destroy(sandbox);
}

TEST(between_a_quick_rooms_matches_one_who_waits_takes_over_the_team_of_one_who_left)
{
    Sandbox *sandbox = sandbox_create();
    Room *room = quick_room(sandbox, 2);
    end_match(sandbox, room);
    int colour = room->roster.seats[1].look.colour;
    const Client *late = sandbox_join(sandbox, "Late", "");
    sandbox_drop(sandbox, sandbox->players[1].client);
    room_start_match(room);
    assert_int_equal(room->roster.room.seat_count, 2);
    assert_int_equal(room->roster.seats[1].member, late->room.member);
    assert_int_equal(room->roster.seats[1].look.colour, colour);
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_is_filled_with_normal_bots_by_default)
{
    Sandbox *sandbox = sandbox_create();
    const SeatInfo *seat = &quick_room(sandbox, 1)->roster.seats[1];
    assert_int_equal(seat->member, NONE);
    assert_int_equal(seat->bot_level, BOT_NORMAL);
    sandbox_destroy(sandbox);
}

TEST(a_quick_room_that_has_shed_its_last_team_keeps_its_players_in_later_matches)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.rules.quick_teams = 2;
    sandbox_start(sandbox);
    Room *room = quick_room(sandbox, 4);
    sandbox_drop(sandbox, sandbox->players[3].client);
    for (int match = 0; match < 2; match++) {
        room_start_match(room);
        RUN_UNTIL(sandbox, room->roster.room.phase == ROOM_PLAYING, 1000);
        assert_int_equal(room->roster.room.seat_count, 3);
    }
    sandbox_destroy(sandbox);
}

TEST(removing_a_team_from_a_full_lobby_moves_up_the_later_teams_and_nothing_else)
{
    Sandbox *sandbox = sandbox_create();
    sandbox_join(sandbox, "A", "test");
    Room *room = sandbox_room(sandbox);
    while (room->roster.room.seat_count < MAX_TEAMS)
        assert_int_not_equal(seats_add(room, NONE, BOT_EASY), NONE);
    sandbox_run(sandbox, 100);
    static Room expected;
    memcpy(&expected, room, sizeof expected);
    memcpy(&expected.roster.seats[MAX_TEAMS - 2], &room->roster.seats[MAX_TEAMS - 1], sizeof(SeatInfo));
    room_edit(&expected)->room.seat_count--;
    seats_remove(room, MAX_TEAMS - 2);
    assert_memory_equal(room, &expected, sizeof expected);
    sandbox_destroy(sandbox);
}

TEST(one_whose_last_team_is_removed_watches_the_next_match)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    const Client *guest = sandbox_join(sandbox, "B", "test");
    client_request(owner, REQUEST_REMOVE_TEAM, 1, 0);
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(guest), 1000);
    assert_int_equal(client_teams(guest), 0);
    sandbox_destroy(sandbox);
}

TEST(sixteen_allies_are_given_a_rival_from_among_them)
{
    Sandbox *sandbox = sandbox_create();
    Client *owner = sandbox_join(sandbox, "A", "test");
    for (int seat = 1; seat < MAX_TEAMS; seat++) {
        client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
        client_request(owner, REQUEST_ALLIANCE, seat, 0);
    }
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    assert_true(world_are_allies(&sandbox_match(sandbox)->world, 0, MAX_TEAMS - 2));
    assert_false(world_are_allies(&sandbox_match(sandbox)->world, 0, MAX_TEAMS - 1));
    sandbox_destroy(sandbox);
}

TEST(a_newcomer_is_not_given_a_team_that_is_out)
{
    Sandbox *sandbox = sandbox_create();
    GamePlan plan = {.setup = {preset("turns"), "island"}, .players = 1, .bots = 2};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    FOR_EACH_UNIT (unit, &sandbox_match(sandbox)->world)
        unit->health = unit->team == 1 ? 0 : unit->health;
    assert_int_equal(client_teams(sandbox_join(sandbox, "Late", "test")), team_set(2));
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(only_a_players_first_team_wears_their_look), CASE(in_a_full_lobby_a_newcomer_takes_a_bots_team),
          CASE(wishing_for_a_seat_that_has_gone_gives_one_that_is_there),
          CASE(in_real_time_a_newcomer_may_take_a_team_that_is_waiting_to_respawn),
          CASE(during_the_results_a_newcomer_may_take_a_beaten_team_but_adds_none), CASE(a_quick_room_has_no_owner),
          CASE(a_quick_room_is_filled_with_bots_to_its_rules_number_and_sheds_only_bots),
          CASE(between_matches_a_quick_room_takes_players_up_to_its_number),
          CASE(a_quick_room_whose_only_free_team_is_out_takes_no_player),
          CASE(in_real_time_a_bot_stands_in_for_an_idle_player_until_they_aim_or_choose_a_weapon),
          CASE(in_real_time_a_bot_plays_a_players_second_team),
          CASE(the_results_show_a_team_as_its_players_though_they_leave),
          CASE(one_who_is_given_a_team_or_has_one_is_not_told_that_none_is_free),
          CASE(in_a_lobby_a_bot_keeps_its_team_unless_someone_asks_for_that_one),
          CASE(a_team_that_is_given_up_is_shown_as_a_bots_under_a_bots_name),
          CASE(a_late_team_that_has_yet_to_be_placed_does_not_count_as_out),
          CASE(a_quick_room_holds_4_teams_in_turns_and_8_in_real_time_unless_its_rules_ask_for_more),
          CASE(between_a_quick_rooms_matches_one_who_waits_takes_over_the_team_of_one_who_left),
          CASE(a_quick_room_is_filled_with_normal_bots_by_default),
          CASE(a_quick_room_that_has_shed_its_last_team_keeps_its_players_in_later_matches),
          CASE(removing_a_team_from_a_full_lobby_moves_up_the_later_teams_and_nothing_else),
          CASE(one_whose_last_team_is_removed_watches_the_next_match),
          CASE(sixteen_allies_are_given_a_rival_from_among_them), CASE(a_newcomer_is_not_given_a_team_that_is_out))
