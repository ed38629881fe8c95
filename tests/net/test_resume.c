/* Matches survive the server. */
#include "base/memory.h"
#include "base/text.h"
#include "files/rules_file.h"
#include "server/admin.h"
#include "server/admission.h"
#include "stored/replay.h"
#include "support/denial.h"
#include "support/saving.h"

static void play_and_compare(const char *name)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Rules rules = preset(name);
    GamePlan plan = {.setup = setup_for_rules(&rules), .players = 2, .bots = 1};
    plan.setup.seed = 5;
    plan.setup.takes_late_teams = true;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    for (int round = 0; round < 9; round++) {
        /* The first takes the bot's team, and the second brings a new one. */
        if (round == 1 || round == 2)
            sandbox_player(sandbox, sandbox_join(sandbox, "Late", "test"))->is_passive = false;
        if (round == 3)
            sandbox_drop(sandbox, sandbox->players[1].client);
        sandbox_run(sandbox, 3700);
        run_to_next_write(sandbox);
        if (sandbox_match(sandbox)->phase == PHASE_OVER)
            break;
        assert_save_is_the_live_match(sandbox);
    }
    assert_int_equal(sandbox_match(sandbox)->world.team_count, 4);
    assert_lacks(sandbox_log(sandbox), "disk_error");
    sandbox_destroy(sandbox);
}

TEST(in_every_preset_the_save_holds_the_live_match)
{
    char name[MAX_BUILTIN_NAME];
    for (int i = 0; preset_name(i, name); i++)
        play_and_compare(name);
}

TEST(a_clean_stop_loses_no_tick_and_players_return_to_their_seats)
{
    Sandbox *sandbox = sandbox_saving();
    Client *watcher = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(watcher), 1000);
    uint64_t hash = live_hash(sandbox);
    sandbox_stop(sandbox);
    sandbox_run(sandbox, 3000);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_int_equal(live_hash(sandbox), hash);
    await_return(sandbox);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(client_teams(sandbox->players[i].client), i < 2 ? team_set(i) : 0);
        assert_int_equal(sandbox->players[i].client->reconnects, 1);
    }
    int attacks = sandbox_match(sandbox)->standings[0].attacks;
    sandbox_run(sandbox, 5000);
    assert_false(sandbox_room(sandbox)->roster.seats[0].is_bot_playing);
    assert_true(sandbox_match(sandbox)->standings[0].attacks > attacks);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_crash_loses_half_a_second_at_most)
{
    Sandbox *sandbox = sandbox_saving();
    for (int crash = 0; crash < 8; crash++) {
        sandbox_run(sandbox, (Millis)crash * 130);
        int tick = sandbox_match(sandbox)->world.tick;
        sandbox_crash(sandbox);
        assert_int_equal(sandbox_resume(sandbox), 1);
        assert_between(tick - sandbox_match(sandbox)->world.tick, 0, MAX_LOGGED_TICKS);
        await_return(sandbox);
    }
    assert_all_have_the_servers_land(sandbox);
    assert_lacks(sandbox_log(sandbox), "disk_error");
    sandbox_destroy(sandbox);
}

TEST(it_waits_a_moment_for_those_who_were_there_and_then_goes_on_under_a_new_owner)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox->is_frozen[0] = true;
    /* Twice, since the second save is made before anyone is back. */
    for (int stop = 0; stop < 2; stop++) {
        sandbox_stop(sandbox);
        sandbox_resume(sandbox);
    }
    int tick = sandbox_match(sandbox)->world.tick;
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->members[1].session, RETURN_MS);
    sandbox_run(sandbox, 3500);
    assert_int_equal(sandbox_match(sandbox)->world.tick, tick);
    assert_int_equal(sandbox_room(sandbox)->roster.room.owner, 0);
    sandbox_run(sandbox, 1000);
    assert_true(sandbox_match(sandbox)->world.tick > tick && sandbox_room(sandbox)->roster.seats[0].is_bot_playing);
    assert_int_equal(sandbox_room(sandbox)->roster.room.owner, 1);
    sandbox_destroy(sandbox);
}

TEST(a_match_that_nobody_returns_to_is_dropped_after_five_minutes)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    player_destroy(&sandbox->players[0]);
    player_destroy(&sandbox->players[1]);
    sandbox_resume(sandbox);
    sandbox_run(sandbox, 299000);
    assert_int_equal(files_in(MATCHES, ""), 1);
    sandbox_run(sandbox, 2000);
    assert_int_equal(files_in(MATCHES, "") + sandbox->server->room_count, 0);
    sandbox_destroy(sandbox);
}

TEST(the_rooms_password_and_its_uploaded_map_with_its_art_survive)
{
    GamePlan plan;
    Sandbox *sandbox = sandbox_saving_own_map(&plan);
    Client *owner = sandbox->players[0].client;
    client_set_room_password(owner, "open sesame");
    sandbox_run(sandbox, 1000);
    sandbox_crash(sandbox);
    sandbox_resume(sandbox);
    await_return(sandbox);
    assert_int_equal(client_roster(owner)->setup.art_bytes, plan.map.art.size);

    assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){.room = "test", .room_password = "open"}),
                     FAREWELL_ROOM_PASSWORD);
    Client *guest = sandbox_add(sandbox, (ClientConfig){.room = "test", .room_password = "open sesame"}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(guest), 1000);
    Buffer art = {0};
    client_request(guest, REQUEST_ART, NONE, 0);
    RUN_UNTIL(sandbox, client_take_art(guest, &art), 1000);
    assert_int_equal(art.size, plan.map.art.size);
    assert_memory_equal(art.data, plan.map.art.data, art.size);

    /* The next match is on the map as it was before any crater. */
    assert_true(land_pixels(guest->mirror.map.terrain) < land_pixels(plan.map.terrain));
    sandbox_drop(sandbox, guest);
    client_request(owner, REQUEST_LOBBY, NONE, 0);
    RUN_UNTIL(sandbox, owner->mirror.state == MIRROR_PREVIEW, 1000);
    assert_same_land(owner->mirror.map.terrain, plan.map.terrain);
    assert_int_equal(files_in(MATCHES, ""), 0);
    buffer_destroy(&art);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(the_replay_is_cut_back_and_goes_on_in_the_same_file)
{
    Sandbox *sandbox = sandbox_saving();
    assert_int_equal(shell("cp -r data/matches older")->status, 0);
    sandbox_run(sandbox, 6000);
    int abandoned_tick = sandbox_match(sandbox)->world.tick;
    sandbox_stop(sandbox);
    assert_int_equal(shell("rm -r data/matches && mv older data/matches")->status, 0);
    sandbox_resume(sandbox);
    assert_true(sandbox_match(sandbox)->world.tick < abandoned_tick - 250);
    await_return(sandbox);
    sandbox_run(sandbox, 9000);
    assert_all_have_the_servers_land(sandbox);
    sandbox_run(sandbox, 5000);

    Terrain *land = last_land_of_replay_in(REPLAYS);
    assert_same_land(land, sandbox_room(sandbox)->game->map.terrain);
    terrain_destroy(land);
    sandbox_destroy(sandbox);
}

TEST(inputs_that_this_build_cannot_follow_fall_back_to_the_checkpoint)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    sandbox_resume(sandbox);
    int tick = sandbox_match(sandbox)->world.tick;
    uint64_t hash = live_hash(sandbox);
    /* From here on the server is as another build: its inputs lead somewhere else. */
    sandbox_match(sandbox)->world.random.state++;
    await_return(sandbox);
    sandbox_run(sandbox, 2100);
    sandbox_crash(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_int_equal(live_hash(sandbox), hash);
    char line[64];
    TEXT_FORMAT(line, "tick=%d ticks_missed=1", tick);
    assert_contains(sandbox_log(sandbox), line);
    await_return(sandbox);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_finished_match_leaves_no_save)
{
    Sandbox *sandbox = sandbox_saving();
    assert_int_equal(files_in(MATCHES, ""), 1);
    sandbox_match(sandbox)->phase_ends_tick = sandbox_match(sandbox)->world.tick + 1;
    sandbox_run(sandbox, 200);
    assert_int_equal(sandbox_room(sandbox)->roster.room.phase, ROOM_RESULTS);
    assert_int_equal(files_in(MATCHES, ""), 0);
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 0);
    sandbox_destroy(sandbox);
}

TEST(a_drain_leaves_a_deserted_match_on_disk_for_the_next_server)
{
    Sandbox *sandbox = sandbox_saving();
    admin_drain(sandbox->server);
    sandbox_drop(sandbox, sandbox->players[0].client);
    sandbox_drop(sandbox, sandbox->players[1].client);
    assert_int_equal(sandbox->server->room_count, 0);
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    sandbox_destroy(sandbox);
}

TEST(one_who_did_not_come_back_is_not_waited_for_after_the_next_restart)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    player_destroy(&sandbox->players[0]);
    sandbox_resume(sandbox);
    RUN_UNTIL(sandbox, !sandbox_room(sandbox)->is_held, (Millis)2 * RETURN_MS);
    sandbox_stop(sandbox);
    sandbox_resume(sandbox);
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->members[1].session, RETURN_MS);
    assert_false(sandbox_room(sandbox)->is_held);
    sandbox_destroy(sandbox);
}

TEST(steady_play_holds_no_more_descriptors_and_saves_the_room_no_more_times)
{
    Sandbox *sandbox = sandbox_saving();
    int descriptors = open_descriptors();
    for (int step = 0; step < 200; step++) {
        sandbox_run(sandbox, STEP_MS);
        assert_false(sandbox_room(sandbox)->is_roster_unsaved);
    }
    assert_int_equal(open_descriptors(), descriptors);
    sandbox_destroy(sandbox);
}

TEST(a_team_that_joins_late_is_named_in_the_replay)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_join(sandbox, "Late", "test");
    sandbox_run(sandbox, 100);
    sandbox_stop(sandbox);
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(REPLAYS, REPLAY_ENDING), &error));
    ReplayCast cast;
    replay_read_cast(&replay, replay_find(&replay, REPLAY_CAST, REPLAY_CAST, MAX_TICK), &cast);
    assert_string_equal(cast.looks[2].name, "Late");
    replay_destroy(&replay);
    sandbox_destroy(sandbox);
}

TEST(a_match_that_was_saved_between_two_snapshots_falls_into_step_with_them)
{
    Sandbox *sandbox = sandbox_saving();
    for (int tries = 0; saved_tick() % SNAPSHOT_TICKS == 0; tries++) {
        assert_between(tries, 0, 20);
        sandbox_run(sandbox, 250);
    }
    sandbox_crash(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    const World *world = &sandbox_match(sandbox)->world;
    int tick = world->tick;
    assert_int_equal(tick % SNAPSHOT_TICKS, 1);
    RUN_UNTIL(sandbox, world->tick > tick, RETURN_MS);
    assert_int_equal(world->tick, tick + 1);
    assert_int_equal(sandbox_room(sandbox)->server_tick, sandbox->server->counts.ticks);
    sandbox_run(sandbox, 2000);
    assert_int_equal(world->tick, tick + 1 + 2 * TICKS_PER_SECOND);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_save_is_left_on_disk_if_the_table_of_rooms_is_full)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    sandbox_start(sandbox);
    Server *server = sandbox->server;
    /* One room stands for thousands. */
    Room *filler = NEW(Room);
    while (server->room_count < MAX_LINK_PEERS)
        server->rooms[server->room_count++] = filler;
    assert_int_equal(server_resume(server, sandbox->now), MAX_LINK_PEERS);
    server->room_count--;
    assert_int_equal(server_resume(server, sandbox->now), MAX_LINK_PEERS);

    server->rooms[0] = sandbox_room(sandbox);
    server->room_count = 1;
    free(filler);
    sandbox_destroy(sandbox);
}

TEST(one_who_had_left_is_not_waited_for_however_many_restarts_follow)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_drop(sandbox, sandbox->players[0].client);
    for (int stop = 0; stop < 2; stop++) {
        sandbox_stop(sandbox);
        sandbox_resume(sandbox);
    }
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->members[1].session, RETURN_MS);
    assert_false(sandbox_room(sandbox)->is_held);
    sandbox_destroy(sandbox);
}

TEST(a_spectator_is_not_waited_for_and_keeps_neither_a_place_nor_the_room)
{
    Sandbox *sandbox = sandbox_saving();
    Player *watcher = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL);
    RUN_UNTIL(sandbox, client_is_live(watcher->client), 1000);
    int member = watcher->client->room.member;
    room_edit(sandbox_room(sandbox))->room.owner = member;
    sandbox_stop(sandbox);
    player_destroy(watcher);
    sandbox_resume(sandbox);
    const Room *room = sandbox_room(sandbox);
    assert_false(room->roster.members[member].is_present);
    assert_int_equal(room->roster.room.owner, NONE);
    RUN_UNTIL(sandbox, room->members[0].session && room->members[1].session, RETURN_MS);
    assert_false(room->is_held);
    sandbox_destroy(sandbox);
}

TEST(a_room_comes_back_playing_with_no_vote_and_no_stray_art_or_address_whatever_its_save_says)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    SavedMatch *saved = saved_match_in(MATCHES);
    saved->room.roster.room.phase = ROOM_LOBBY;
    saved->room.roster.room.vote = (Vote){VOTE_RESTART, .ayes = 1, .needed = 2};
    saved->room.roster.setup.art_bytes = 100;
    TEXT_COPY(saved->room.members[1].host.text, "nowhere");
    replace_saved_room(&saved->room);
    saved_match_free(saved);
    assert_int_equal(sandbox_resume(sandbox), 1);
    const Room *room = sandbox_room(sandbox);
    assert_int_equal(room->roster.room.phase, ROOM_PLAYING);
    assert_int_equal(room->roster.room.vote.kind, VOTE_NONE);
    assert_int_equal(room->roster.setup.art_bytes, 0);
    assert_int_equal(room->members[0].host, address_loopback(0).host);
    assert_int_equal(room->members[1].host, 0);
    sandbox_destroy(sandbox);
}

TEST(no_map_is_made_for_a_match_that_has_come_back_with_its_own)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    sandbox_resume(sandbox);
    await_return(sandbox);
    assert_null(sandbox_room(sandbox)->preview);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(in_every_preset_the_save_holds_the_live_match),
          CASE(a_clean_stop_loses_no_tick_and_players_return_to_their_seats), CASE(a_crash_loses_half_a_second_at_most),
          CASE(it_waits_a_moment_for_those_who_were_there_and_then_goes_on_under_a_new_owner),
          CASE(a_match_that_nobody_returns_to_is_dropped_after_five_minutes),
          CASE(the_rooms_password_and_its_uploaded_map_with_its_art_survive),
          CASE(the_replay_is_cut_back_and_goes_on_in_the_same_file),
          CASE(inputs_that_this_build_cannot_follow_fall_back_to_the_checkpoint), CASE(a_finished_match_leaves_no_save),
          CASE(a_drain_leaves_a_deserted_match_on_disk_for_the_next_server),
          CASE(one_who_did_not_come_back_is_not_waited_for_after_the_next_restart),
          CASE(steady_play_holds_no_more_descriptors_and_saves_the_room_no_more_times),
          CASE(a_team_that_joins_late_is_named_in_the_replay),
          CASE(a_match_that_was_saved_between_two_snapshots_falls_into_step_with_them),
          CASE(a_save_is_left_on_disk_if_the_table_of_rooms_is_full),
          CASE(one_who_had_left_is_not_waited_for_however_many_restarts_follow),
          CASE(a_spectator_is_not_waited_for_and_keeps_neither_a_place_nor_the_room),
          CASE(a_room_comes_back_playing_with_no_vote_and_no_stray_art_or_address_whatever_its_save_says),
          CASE(no_map_is_made_for_a_match_that_has_come_back_with_its_own))
