/* When a server records a room's match, and what it puts at the end. */
#include "rules/mode.h"
#include "server/seats.h"
#include "stored/replay.h"
#include "support/saving.h"

static Sandbox *sandbox_playing(int replay_mib)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox->config.policy.replay_mib = replay_mib;
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset("realtime"), "mine.png"}, flat_map(), .players = 1, .bots = 1};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    map_destroy(&plan.map);
    return sandbox;
}

static Replay the_replay(void)
{
    Replay replay;
    Error error;
    assert_ok(replay_load(&replay, only_file_in(REPLAYS, REPLAY_ENDING), &error));
    return replay;
}

TEST(a_server_without_a_budget_spends_no_work_on_recording)
{
    Sandbox *sandbox = sandbox_playing(0);
    assert_true(sandbox_room(sandbox)->game->is_kept);
    assert_null(sandbox_room(sandbox)->recorder);
    sandbox_destroy(sandbox);
}

TEST(the_replay_on_disk_is_never_ahead_of_the_save)
{
    Sandbox *sandbox = sandbox_playing(64);
    /* As for any room but the server's first, the save's own writes are out of step with the match. */
    sandbox->server->counts.ticks += SNAPSHOT_TICKS;
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->world.tick == LAND_HASH_TICKS, 3000);
    assert_int_not_equal(sandbox_room(sandbox)->server_tick % MAX_LOGGED_TICKS, 0);
    worker_drain(sandbox->server->disk.worker);
    Replay replay = the_replay();
    assert_int_equal(replay.last_tick, LAND_HASH_TICKS);
    assert_int_equal(saved_tick(), LAND_HASH_TICKS);
    replay_destroy(&replay);
    sandbox_destroy(sandbox);
}

TEST(a_replay_ends_with_each_teams_chart_only_if_the_match_was_played_out)
{
    for (int is_played_out = 0; is_played_out < 2; is_played_out++) {
        Sandbox *sandbox = sandbox_playing(64);
        Match *match = sandbox_match(sandbox);
        if (is_played_out)
            match_end(match, 0);
        ReplayEnd expected = {is_played_out ? 2 : 0};
        for (int team = 0; team < 2; team++)
            expected.charts[team] = match->standings[team].chart = (Chart){2, {5, team}};
        sandbox_destroy(sandbox);
        Replay replay = the_replay();
        assert_true(replay.is_complete && fields_equal(REPLAY_END_FIELDS, &replay.end, &expected));
        replay_destroy(&replay);
    }
}

TEST(one_who_takes_a_seat_as_the_match_ends_starts_no_recording)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    Client *watcher = sandbox_add(sandbox, (ClientConfig){.is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(watcher), 5000);
    Room *room = sandbox->server->rooms[0];
    assert_true(seats_offer(room, 0, NONE));
    match_end(&room->game->match, 0);
    sandbox_run(sandbox, 500);
    assert_int_equal(room->roster.room.phase, ROOM_RESULTS);
    sandbox_destroy(sandbox);
    assert_int_equal(files_in(REPLAYS, REPLAY_ENDING), 0);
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

RUN_TESTS(CASE(a_server_without_a_budget_spends_no_work_on_recording),
          CASE(the_replay_on_disk_is_never_ahead_of_the_save),
          CASE(a_replay_ends_with_each_teams_chart_only_if_the_match_was_played_out),
          CASE(one_who_takes_a_seat_as_the_match_ends_starts_no_recording),
          CASE(new_rules_keep_the_uploaded_map_and_its_art_goes_into_the_replay))
