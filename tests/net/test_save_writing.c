/* When a running match is written to disk, and how. */
#include "server/saver.h"
#include "support/saving.h"

/* Two players who do nothing, so that a minute of it is cheap. */
static Sandbox *idle_match(void)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox->config.policy.replay_mib = 0;
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset("turns"), "island:1024x512", .seed = 7}, .players = 2};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox->players[0].is_passive = sandbox->players[1].is_passive = true;
    run_to_next_write(sandbox);
    return sandbox;
}

/* Returns its tick. */
static int run_to_next_checkpoint(Sandbox *sandbox)
{
    ino_t last = inode_of_save();
    for (int writes = 0; inode_of_save() == last; writes++) {
        assert_between(writes, 0, 100);
        run_to_next_write(sandbox);
    }
    Buffer file = bytes_of_file(only_file_in(MATCHES, SAVED_MATCH_ENDING));
    Bytes rest = saved_records(&file);
    FileRecord record = {0};
    while (record.kind != 'M')
        assert_int_equal(record_next(&rest, &record), RECORD_READ);
    buffer_destroy(&file);
    return record.first_tick;
}

TEST(checkpoints_are_30_seconds_apart)
{
    Sandbox *sandbox = idle_match();
    int first = run_to_next_checkpoint(sandbox);
    assert_int_equal(run_to_next_checkpoint(sandbox) - first, 30 * TICKS_PER_SECOND);
    sandbox_destroy(sandbox);
}

TEST(a_batch_is_written_once_it_is_full_whatever_the_servers_count)
{
    Sandbox *sandbox = idle_match();
    Room *room = sandbox_room(sandbox);
    const Inputs inputs = {0};
    saver_flush(room->saver);
    room->server_tick = 1;
    for (int tick = 0; tick < MAX_LOGGED_TICKS; tick++) {
        game_step(room->game, &inputs, &sandbox->server->events);
        saver_take_tick(room->saver, &inputs);
    }
    worker_drain(sandbox->server->disk.worker);
    assert_save_is_the_live_match(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_stop_adds_to_the_file_and_loses_no_tick_even_if_its_checkpoint_is_cut_short)
{
    Sandbox *sandbox = idle_match();
    sandbox_run(sandbox, 200);
    uint64_t hash = live_hash(sandbox);
    ino_t before = inode_of_save();
    sandbox_stop(sandbox);
    assert_int_equal(inode_of_save(), before);
    assert_int_equal(shell("truncate -s -7 data/matches/*.cfmatch")->status, 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_int_equal(live_hash(sandbox), hash);
    sandbox_destroy(sandbox);
}

TEST(a_deserted_match_gives_the_disk_no_work)
{
    Sandbox *sandbox = idle_match();
    sandbox_drop(sandbox, sandbox->players[0].client);
    sandbox_drop(sandbox, sandbox->players[1].client);
    assert_int_equal(worker_load(sandbox->server->disk.worker), 0);
    assert_save_is_the_live_match(sandbox);
    sandbox_destroy(sandbox);
}

TEST(the_file_is_let_go_when_its_match_ends_or_the_server_stops)
{
    for (int is_over = 0; is_over <= 1; is_over++) {
        Sandbox *sandbox = idle_match();
        const char *path = only_file_in(MATCHES, SAVED_MATCH_ENDING);
        assert_true(disk_is_writing(&sandbox->server->disk, path));
        if (is_over)
            sandbox_match(sandbox)->phase = PHASE_OVER;
        else
            server_stop(sandbox->server);
        sandbox_run(sandbox, 100);
        assert_false(disk_is_writing(&sandbox->server->disk, path));
        sandbox_destroy(sandbox);
    }
}

TEST(a_save_that_was_renamed_goes_on_under_its_new_name)
{
    Sandbox *sandbox = idle_match();
    sandbox_stop(sandbox);
    assert_int_equal(shell("mv data/matches/*.cfmatch data/matches/final.cfmatch")->status, 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    await_return(sandbox);
    run_to_next_write(sandbox);
    assert_string_equal(path_name(only_file_in(MATCHES, "")), "final.cfmatch");
    assert_save_is_the_live_match(sandbox);
    sandbox_destroy(sandbox);
}

TEST(the_first_checkpoint_comes_after_15_to_30_seconds_so_that_matches_begun_together_write_apart)
{
    static const uint64_t ids[] = {0, 1499};
    int delays[COUNT_OF(ids)];
    Sandbox *sandbox = idle_match();
    Room *room = sandbox_room(sandbox);
    for (int i = 0; i < COUNT_OF(ids); i++) {
        saver_discard(room->saver);
        room->game->id = ids[i];
        room->saver = saver_begin(room, NULL);
        worker_drain(sandbox->server->disk.worker);
        int began = room->game->match.world.tick;
        delays[i] = run_to_next_checkpoint(sandbox) - began;
        assert_between(delays[i], 15 * TICKS_PER_SECOND, 30 * TICKS_PER_SECOND + MAX_LOGGED_TICKS);
    }
    assert_true(abs(delays[1] - delays[0]) > MAX_LOGGED_TICKS);
    sandbox_destroy(sandbox);
}

TEST(each_room_has_a_save_of_its_own)
{
    Sandbox *sandbox = idle_match();
    Client *other = sandbox_join(sandbox, "A", "tess");
    client_request(other, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(other), 1000);
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 2);
    sandbox_destroy(sandbox);
}

TEST(a_save_keeps_which_match_it_is_and_that_its_players_want_the_next)
{
    Sandbox *sandbox = idle_match();
    uint64_t id = sandbox_room(sandbox)->game->id;
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    await_return(sandbox);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(sandbox->players[i].client->mirror.sync.match_id, id);
        assert_true(sandbox_room(sandbox)->members[i].wants_to_play);
    }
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

RUN_TESTS(CASE(checkpoints_are_30_seconds_apart), CASE(a_batch_is_written_once_it_is_full_whatever_the_servers_count),
          CASE(a_stop_adds_to_the_file_and_loses_no_tick_even_if_its_checkpoint_is_cut_short),
          CASE(a_deserted_match_gives_the_disk_no_work),
          CASE(the_file_is_let_go_when_its_match_ends_or_the_server_stops),
          CASE(a_save_that_was_renamed_goes_on_under_its_new_name),
          CASE(the_first_checkpoint_comes_after_15_to_30_seconds_so_that_matches_begun_together_write_apart),
          CASE(each_room_has_a_save_of_its_own),
          CASE(a_save_keeps_which_match_it_is_and_that_its_players_want_the_next),
          CASE(a_late_team_that_finds_no_place_loses_its_seat_and_the_save_still_follows))
