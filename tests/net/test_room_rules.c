/* The rules of a room that ordinary play seldom meets. */
#include "base/text.h"
#include "stored/replay.h"
#include "support/kept.h"

TEST(in_mid_match_the_owner_can_neither_change_the_teams_nor_end_it_for_the_others)
{
    Sandbox *sandbox = sandbox_in_match("turns", 2);
    Client *owner = sandbox->players[0].client;
    assert_answer(sandbox, owner, (Request){REQUEST_REMOVE_TEAM, 1}, "only in the lobby");
    assert_answer(sandbox, owner, (Request){REQUEST_LOBBY, NONE}, "Others are playing");
    assert_true(client_is_live(owner) && client_roster(owner)->room.seat_count == 2);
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

TEST(a_server_with_one_room_puts_everyone_there)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.policy.only_room, "home");
    sandbox_start(sandbox);
    assert_string_equal(client_roster(sandbox_join(sandbox, "A", "away"))->room.name, "home");
    assert_string_equal(client_roster(sandbox_join(sandbox, "B", ""))->room.name, "home");
    sandbox_destroy(sandbox);
}

TEST(new_rules_keep_the_uploaded_map_and_its_art_goes_into_the_replay)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Client *owner = sandbox_join(sandbox, "A", "test");
    Map map = flat_map();
    buffer_append(&map.art, "picture", 7);
    client_offer_setup(owner, &(Setup){preset("turns"), "mine.png"}, &map);
    RUN_UNTIL(sandbox, client_roster(owner)->setup.upload_bytes, 1000);
    Setup setup = client_roster(owner)->setup;
    setup.rules = preset("realtime");
    client_offer_setup(owner, &setup, NULL);
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    assert_int_equal(owner->mirror.rules.mode, MODE_REALTIME);
    assert_same_land(owner->mirror.map.terrain, map.terrain);

    sandbox_stop(sandbox);
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(sandbox->config.replays_folder, REPLAY_ENDING), &error));
    assert_int_equal(replay.art.size, map.art.size);
    assert_memory_equal(replay.art.data, map.art.data, map.art.size);
    replay_destroy(&replay);
    map_destroy(&map);
    sandbox_destroy(sandbox);
}

TEST(a_late_team_that_finds_no_place_loses_its_seat_and_the_save_still_follows)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset("realtime"), "cell"}, {terrain_create(40, 40), {NO_WATER}}, .players = 1};
    plan.setup.rules.quick_teams = 1;
    plan.setup.rules.mines = plan.setup.rules.barrels = 0;
    Stamp floor = stamp_fill(shape_rect((Rect){14, 30, UNIT_WIDTH, 10}), MATERIAL_ROCK);
    stamp_apply(plan.map.terrain, &floor);
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox->players[0].is_passive = true;
    const Client *late = sandbox_join(sandbox, "Late", "test");
    sandbox_run(sandbox, 1000);
    assert_true(client_is_live(late) && !client_teams(late) && client_roster(late)->room.seat_count == 1);
    SavedMatch *saved = saved_match_in(sandbox->config.matches_folder);
    assert_true(saved->ticks_missed == 0 && saved->match.world.tick > 25);
    saved_match_free(saved);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(more_events_than_fit_a_datagram_all_arrive_and_a_busy_replay_gets_fresh_land)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    Game *game = sandbox_room(sandbox)->game;
    for (int i = 0; i < 9000; i++) {
        Stamp stamp = stamp_fill(shape_circle((Point){i % 1000, i / 1000 * 4}, 1), MATERIAL_GIRDER);
        stamp_apply(game->map.terrain, &stamp);
        News news = {{.kind = EVENT_STAMP, .stamp = stamp}, game->match.world.tick + 1, team_set(0) | team_set(1)};
        buffer_append(&game->news, &news, sizeof news);
        sandbox_run(sandbox, i % 300 == 299 ? 40 : 0);
    }
    sandbox_run(sandbox, 2500);
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(sandbox->server->counts.repairs, 0);

    sandbox_stop(sandbox);
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(sandbox->config.replays_folder, REPLAY_ENDING), &error));
    assert_int_not_equal(replay_find(&replay, REPLAY_LAND, REPLAY_LAND, MAX_TICK), NONE);
    replay_destroy(&replay);
    Terrain *land = last_land_of_replay_in(sandbox->config.replays_folder);
    assert_same_land(land, sandbox->players[0].client->mirror.map.terrain);
    terrain_destroy(land);
    sandbox_destroy(sandbox);
}

TEST(a_hello_with_a_key_of_zeros_is_malformed)
{
    Sandbox *sandbox = sandbox_create();
    Peer *peer = NULL;
    Error error;
    Link *link = link_dial(sandbox->address, PROTOCOL_VERSION, sandbox->now, &peer, &error);
    LinkEvent event = {0};
    RUN_UNTIL(sandbox, link_poll(link, sandbox->now, &event), 1000);
    uint8_t packet[MAX_PACKET_BYTES];
    peer_send(peer, LANE_RELIABLE, message_write(&(Message){.kind = MESSAGE_HELLO}, &BIT_WRITER(packet)));
    RUN_UNTIL(sandbox, link_poll(link, sandbox->now, &event), 1000);
    assert_true(event.kind == LINK_CLOSED && farewell_of_code(event.code) == FAREWELL_MALFORMED);
    link_destroy(link);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(in_mid_match_the_owner_can_neither_change_the_teams_nor_end_it_for_the_others),
          CASE(a_vote_needs_a_player_a_target_and_no_other_vote_and_ends_if_its_target_leaves),
          CASE(one_whose_last_team_is_removed_watches_the_next_match),
          CASE(sixteen_allies_are_given_a_rival_from_among_them), CASE(a_newcomer_is_not_given_a_team_that_is_out),
          CASE(a_server_with_one_room_puts_everyone_there),
          CASE(new_rules_keep_the_uploaded_map_and_its_art_goes_into_the_replay),
          CASE(a_late_team_that_finds_no_place_loses_its_seat_and_the_save_still_follows),
          CASE(more_events_than_fit_a_datagram_all_arrive_and_a_busy_replay_gets_fresh_land),
          CASE(a_hello_with_a_key_of_zeros_is_malformed))
