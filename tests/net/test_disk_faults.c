/* Saved matches when files are missing or damaged, and when the disk is full or slow. */
#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "lab/temporary.h"
#include "server/admission.h"
#include "server/room.h"
#include "support/saving.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

TEST(without_its_uploaded_map_a_match_is_still_played_out)
{
    GamePlan plan;
    Sandbox *sandbox = sandbox_saving_own_map(&plan);
    sandbox_stop(sandbox);
    assert_int_equal(truncate(only_file_in(MATCHES, SAVED_MAP_ENDING), 100), 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(sandbox_log(sandbox), ".cfmap.damaged");
    await_return(sandbox);
    assert_int_equal(sandbox->players[0].client->mirror.map.terrain->width, ARENA_WIDTH);
    assert_string_equal(client_roster(sandbox->players[0].client)->setup.map, plan.setup.rules.map);
    assert_int_equal(client_roster(sandbox->players[0].client)->setup.upload_bytes, 0);
    assert_int_equal(client_roster(sandbox->players[0].client)->setup.art_bytes, 0);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(an_uploaded_map_that_is_missing_is_reported_as_missing)
{
    GamePlan plan;
    Sandbox *sandbox = sandbox_saving_own_map(&plan);
    sandbox_stop(sandbox);
    assert_int_equal(unlink(only_file_in(MATCHES, SAVED_MAP_ENDING)), 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(sandbox_log(sandbox), ".cfmap: No such file");
    assert_int_equal(occurrences(sandbox_log(sandbox), SAVED_MAP_ENDING), 1);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(a_match_whose_replay_is_gone_begins_another)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    temporary_remove(REPLAYS);
    sandbox_resume(sandbox);
    await_return(sandbox);
    sandbox_run(sandbox, 3000);
    assert_all_have_the_servers_land(sandbox);
    sandbox_stop(sandbox);
    Terrain *land = last_land_of_replay_in(REPLAYS);
    assert_same_land(land, sandbox->players[0].client->mirror.map.terrain);
    terrain_destroy(land);
    sandbox_destroy(sandbox);
}

static void rewrite_save(Bytes bytes)
{
    Error error;
    assert_ok(file_write(only_file_in(MATCHES, SAVED_MATCH_ENDING), bytes, &error));
}

TEST(files_that_cannot_be_read_are_set_aside_and_reported)
{
    GamePlan plan;
    Sandbox *sandbox = sandbox_saving_own_map(&plan);
    sandbox_crash(sandbox);
    Buffer good = bytes_of_file(only_file_in(MATCHES, SAVED_MATCH_ENDING));
    const struct {
        size_t size, flipped;
        const char *words;
    } cases[] = {
        {0, 0, "this is empty"},
        {good.size, 0, "this is not a saved match"},
        {good.size, 9, "from a newer version"},
        {good.size, 40, "damaged before its map"},
        {300, 301, "cut short"},
    };
    char path[MAX_PATH_LENGTH];
    TEXT_COPY(path, only_file_in(MATCHES, SAVED_MATCH_ENDING));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        size_t logged = sandbox->log.size;
        good.data[cases[i].flipped] ^= 1;
        assert_ok(file_write(path, (Bytes){good.data, cases[i].size}, &error));
        good.data[cases[i].flipped] ^= 1;
        assert_int_equal(sandbox_resume(sandbox), 0);
        assert_contains(sandbox_log(sandbox) + logged, cases[i].words);
        assert_contains(sandbox_log(sandbox) + logged, "It has been kept as");
        assert_int_equal(files_in(MATCHES, ""), i + 2);
        assert_int_equal(files_in(MATCHES, SAVED_MATCH_ENDING) + files_in(MATCHES, SAVED_MAP_ENDING), 0);
        sandbox_join(sandbox, "Another", "elsewhere");
        sandbox_stop(sandbox);
    }
    buffer_destroy(&good);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(a_file_that_is_cut_or_damaged_toward_its_end_goes_on_from_before_that)
{
    for (int is_damaged = 0; is_damaged <= 1; is_damaged++) {
        Sandbox *sandbox = sandbox_saving();
        run_to_next_write(sandbox);
        int tick = sandbox_match(sandbox)->world.tick;
        sandbox_crash(sandbox);
        Buffer bytes = bytes_of_file(only_file_in(MATCHES, SAVED_MATCH_ENDING));
        bytes.data[bytes.size - 6] ^= 1;
        rewrite_save((Bytes){bytes.data, bytes.size - (is_damaged ? 0 : 7)});
        scratch_write("data/matches/left.cfmatch.99" DRAFT_ENDING, "half");
        assert_int_equal(sandbox_resume(sandbox), 1);
        assert_between(tick - sandbox_match(sandbox)->world.tick, 1, MAX_LOGGED_TICKS);
        assert_int_equal(strstr(sandbox_log(sandbox), "its end is damaged") != NULL, is_damaged);
        await_return(sandbox);
        assert_int_equal(files_in(MATCHES, ""), 1 + is_damaged);
        run_to_next_write(sandbox);
        assert_save_is_the_live_match(sandbox);
        buffer_destroy(&bytes);
        sandbox_destroy(sandbox);
    }
}

TEST(two_saves_of_one_room_do_not_both_come_back)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    assert_int_equal(shell("cp data/matches/*.cfmatch data/matches/copy.cfmatch")->status, 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(sandbox_log(sandbox), "another saved match has the same room");
    sandbox_destroy(sandbox);
}

static void run_with_full_disk(Sandbox *sandbox, Millis duration)
{
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    sandbox_run(sandbox, duration);
    setrlimit(RLIMIT_FSIZE, &before);
}

TEST(a_full_disk_is_reported_once_for_each_file_and_play_goes_on)
{
    Sandbox *sandbox = sandbox_saving();
    int tick = sandbox_match(sandbox)->world.tick;
    run_with_full_disk(sandbox, 40000);
    assert_int_equal(sandbox_match(sandbox)->world.tick, tick + 40 * TICKS_PER_SECOND);
    assert_contains(sandbox_log(sandbox), ".cfmatch: File too large");
    assert_contains(sandbox_log(sandbox), ".cfreplay: File too large");
    assert_int_equal(sandbox->server->counts.disk_errors, 2);
    assert_int_equal(files_in(MATCHES, ""), 1);

    sandbox_run(sandbox, 30000);
    run_to_next_write(sandbox);
    assert_save_is_the_live_match(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_change_of_seats_after_a_failed_write_does_not_take_the_checkpoints_place)
{
    Sandbox *sandbox = sandbox_saving();
    run_with_full_disk(sandbox, 1000);
    sandbox_join(sandbox, "Late", "test");
    run_to_next_write(sandbox);
    sandbox_crash(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    sandbox_destroy(sandbox);
}

TEST(a_stop_saves_the_match_if_the_folder_can_be_written_by_then)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox->config.policy.replay_mib = 0;
    scratch_write("data", "a file where the folder should be");
    sandbox_start(sandbox);
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_run(sandbox, 5000);
    assert_contains(sandbox_log(sandbox), "disk_error error=cannot make the folder");
    unlink(scratch_path("data"));
    uint64_t hash = live_hash(sandbox);
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_int_equal(live_hash(sandbox), hash);
    sandbox_destroy(sandbox);
}

/* It goes back into the queue for as long as `worker` points to one. */
typedef struct EndlessJob {
    Job job;
    Worker *const *worker;
} EndlessJob;

static void do_nothing(Job *job)
{
    (void)job;
}

static void queue_again(Job *job)
{
    Worker *worker = *((EndlessJob *)job)->worker;
    if (worker)
        worker_submit(worker, job);
}

TEST(a_checkpoint_waits_while_the_disk_is_busy_but_the_inputs_do_not)
{
    enum {
        JOBS = 1999 /* the batch that goes before a checkpoint makes it 2,000 */
    };
    Sandbox *sandbox = sandbox_saving();
    Worker *busy = sandbox->server->disk.worker;
    EndlessJob *jobs = NEW_ARRAY(EndlessJob, JOBS);
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (EndlessJob){{do_nothing, queue_again}, &busy};
        queue_again(&jobs[i].job);
    }
    ino_t first = inode_of_save();
    sandbox_run(sandbox, 24000);
    assert_int_equal(inode_of_save(), first);
    assert_between(sandbox_match(sandbox)->world.tick - saved_tick(), 0, MAX_LOGGED_TICKS + SNAPSHOT_TICKS);

    busy = NULL;
    RUN_UNTIL(sandbox, inode_of_save() != first, 1000);
    sandbox_destroy(sandbox);
    free(jobs);
}

TEST(a_save_that_cannot_be_opened_is_reported_with_the_cause)
{
    Sandbox *sandbox = sandbox_keeping();
    Error error;
    assert_ok(folder_create(scratch_path("data/matches/odd.cfmatch"), &error));
    assert_int_equal(sandbox_resume(sandbox), 0);
    assert_contains(sandbox_log(sandbox), "odd.cfmatch: Is a directory");
    sandbox_destroy(sandbox);
}

TEST(an_unsound_save_is_reported_as_that_though_its_room_has_come_back)
{
    Sandbox *sandbox = sandbox_saving();
    sandbox_stop(sandbox);
    assert_int_equal(shell("cp -r data/matches good")->status, 0);
    SavedMatch *saved = saved_match_in(MATCHES);
    saved->room.roster.room.seat_count = 1;
    replace_saved_room(&saved->room);
    saved_match_free(saved);
    /* The newest is read first. */
    assert_int_equal(shell("touch -t 200001010000 data/matches/* && mv good/* data/matches/good.cfmatch")->status, 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(sandbox_log(sandbox), "its seats do not fit its match");
    sandbox_destroy(sandbox);
}

TEST(an_uploaded_map_that_cannot_be_written_is_reported_and_its_match_is_still_saved)
{
    GamePlan plan;
    Sandbox *sandbox = sandbox_saving_own_map(&plan);
    assert_lacks(sandbox_log(sandbox), "disk_error");
    assert_int_equal(shell("map=$(echo data/matches/*.cfmap) && rm $map && mkdir $map")->status, 0);
    room_start_match(sandbox_room(sandbox));
    sandbox_run(sandbox, 300);
    assert_contains(sandbox_log(sandbox), ".cfmap: Is a directory");
    run_to_next_write(sandbox);
    assert_save_is_the_live_match(sandbox);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(without_its_uploaded_map_a_match_is_still_played_out),
          CASE(an_uploaded_map_that_is_missing_is_reported_as_missing),
          CASE(a_match_whose_replay_is_gone_begins_another), CASE(files_that_cannot_be_read_are_set_aside_and_reported),
          CASE(a_file_that_is_cut_or_damaged_toward_its_end_goes_on_from_before_that),
          CASE(two_saves_of_one_room_do_not_both_come_back),
          CASE(a_full_disk_is_reported_once_for_each_file_and_play_goes_on),
          CASE(a_change_of_seats_after_a_failed_write_does_not_take_the_checkpoints_place),
          CASE(a_stop_saves_the_match_if_the_folder_can_be_written_by_then),
          CASE(a_checkpoint_waits_while_the_disk_is_busy_but_the_inputs_do_not),
          CASE(a_save_that_cannot_be_opened_is_reported_with_the_cause),
          CASE(an_unsound_save_is_reported_as_that_though_its_room_has_come_back),
          CASE(an_uploaded_map_that_cannot_be_written_is_reported_and_its_match_is_still_saved))
