/* Matches survive the server. */
#include "base/memory.h"
#include "base/text.h"
#include "files/rules_file.h"
#include "lab/temporary.h"
#include "server/admin.h"
#include "server/admission.h"
#include "stored/replay.h"
#include "support/kept.h"
#include "support/scratch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define MATCHES scratch_path("data/matches")
#define REPLAYS scratch_path("data/replays")
#define LOG_OF(sandbox) ((const char *)(sandbox)->log.data)

enum {
    RETURN_MS = 6000
};

/* Two busy players and a bot, a while after the countdown. */
static Sandbox *playing(void)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset("realtime"), "island", .seed = 7}, .players = 2, .bots = 1};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox_run(sandbox, 7300);
    return sandbox;
}

static uint64_t live_hash(Sandbox *sandbox)
{
    return match_hash(sandbox_match(sandbox), sandbox_room(sandbox)->game->map.terrain);
}

static void await_return(Sandbox *sandbox)
{
    int tick = sandbox_match(sandbox)->world.tick;
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->world.tick > tick, RETURN_MS);
    for (int i = 0; i < sandbox->count; i++)
        RUN_UNTIL(sandbox, !sandbox->players[i].client || client_is_live(sandbox->players[i].client), RETURN_MS);
}

static void run_to_next_write(Sandbox *sandbox)
{
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->server_tick % MAX_LOGGED_TICKS != 0, 100);
    RUN_UNTIL(sandbox, sandbox_room(sandbox)->server_tick % MAX_LOGGED_TICKS == 0, 1000);
    worker_drain(sandbox->server->disk.worker);
}

/* The hash covers only what is saved. A value that is not shows itself when the two go on. */
static void assert_same_future(const Game *game, SavedMatch *saved)
{
    Arena *live = NEW(Arena);
    live->map = map_copy(&game->map);
    match_copy(&live->match, &game->match);
    for (int tick = 0; tick < 100; tick++) {
        for (int team = 0; team < MAX_TEAMS; team++)
            live->inputs.teams[team] = (Input){tick < 20 ? BUTTON_FIRE : BUTTON_LEFT, .view_lag_ticks = 3};
        arena_run(live, 1);
        live->events.count = 0;
        match_step(&saved->match, &saved->map, &live->inputs, &live->events);
    }
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), match_hash(&live->match, live->map.terrain));
    arena_destroy(live);
}

static void assert_save_is_the_live_match(Sandbox *sandbox)
{
    SavedMatch *saved = saved_match_in(MATCHES);
    assert_int_equal(saved->ticks_missed, 0);
    assert_int_equal(saved->match.world.tick, sandbox_match(sandbox)->world.tick);
    assert_int_equal(match_hash(&saved->match, saved->map.terrain), live_hash(sandbox));
    assert_same_land(saved->map.terrain, sandbox_room(sandbox)->game->map.terrain);
    assert_same_future(sandbox_room(sandbox)->game, saved);
    saved_match_free(saved);
}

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
    assert_lacks(LOG_OF(sandbox), "disk_error");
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
    Sandbox *sandbox = playing();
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
    Sandbox *sandbox = playing();
    for (int crash = 0; crash < 8; crash++) {
        sandbox_run(sandbox, (Millis)crash * 130);
        int tick = sandbox_match(sandbox)->world.tick;
        sandbox_crash(sandbox);
        assert_int_equal(sandbox_resume(sandbox), 1);
        assert_between(tick - sandbox_match(sandbox)->world.tick, 0, MAX_LOGGED_TICKS);
        await_return(sandbox);
    }
    assert_all_have_the_servers_land(sandbox);
    assert_lacks(LOG_OF(sandbox), "disk_error");
    sandbox_destroy(sandbox);
}

TEST(it_waits_a_moment_for_those_who_were_there_and_then_goes_on_under_a_new_owner)
{
    Sandbox *sandbox = playing();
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
    Sandbox *sandbox = playing();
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

static Sandbox *playing_on_own_map(GamePlan *plan)
{
    Sandbox *sandbox = sandbox_keeping();
    sandbox_start(sandbox);
    *plan = (GamePlan){.setup = {preset("realtime"), "mine.png"}, flat_map(), .players = 1, .bots = 1};
    for (int i = 0; i < 3000; i++)
        buffer_append(&plan->map.art, &i, sizeof i);
    sandbox_play_plan(sandbox, plan, (Impairment){0});
    sandbox_run(sandbox, 7000);
    return sandbox;
}

TEST(the_rooms_password_and_its_uploaded_map_with_its_art_survive)
{
    GamePlan plan;
    Sandbox *sandbox = playing_on_own_map(&plan);
    Client *owner = sandbox->players[0].client;
    client_set_room_password(owner, "open sesame");
    sandbox_run(sandbox, 1000);
    sandbox_crash(sandbox);
    sandbox_resume(sandbox);
    await_return(sandbox);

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

TEST(without_its_uploaded_map_a_match_is_still_played_out)
{
    GamePlan plan;
    Sandbox *sandbox = playing_on_own_map(&plan);
    sandbox_stop(sandbox);
    assert_int_equal(truncate(only_file_in(MATCHES, SAVED_MAP_ENDING), 100), 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(LOG_OF(sandbox), ".cfmap.damaged");
    await_return(sandbox);
    assert_int_equal(sandbox->players[0].client->mirror.map.terrain->width, ARENA_WIDTH);
    assert_string_equal(client_roster(sandbox->players[0].client)->setup.map, plan.setup.rules.map);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(the_replay_is_cut_back_and_goes_on_in_the_same_file)
{
    Sandbox *sandbox = playing();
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

TEST(a_match_whose_replay_is_gone_begins_another)
{
    Sandbox *sandbox = playing();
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

TEST(inputs_that_this_build_cannot_follow_fall_back_to_the_checkpoint)
{
    Sandbox *sandbox = playing();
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
    assert_contains(LOG_OF(sandbox), line);
    await_return(sandbox);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(files_that_cannot_be_read_are_set_aside_and_reported)
{
    GamePlan plan;
    Sandbox *sandbox = playing_on_own_map(&plan);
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
        assert_contains(LOG_OF(sandbox) + logged, cases[i].words);
        assert_contains(LOG_OF(sandbox) + logged, "It has been kept as");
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
        Sandbox *sandbox = playing();
        run_to_next_write(sandbox);
        int tick = sandbox_match(sandbox)->world.tick;
        sandbox_crash(sandbox);
        Buffer bytes = bytes_of_file(only_file_in(MATCHES, SAVED_MATCH_ENDING));
        bytes.data[bytes.size - 6] ^= 1;
        rewrite_save((Bytes){bytes.data, bytes.size - (is_damaged ? 0 : 7)});
        scratch_write("data/matches/left.cfmatch.99" DRAFT_ENDING, "half");
        assert_int_equal(sandbox_resume(sandbox), 1);
        assert_between(tick - sandbox_match(sandbox)->world.tick, 1, MAX_LOGGED_TICKS);
        assert_int_equal(strstr(LOG_OF(sandbox), "its end is damaged") != NULL, is_damaged);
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
    Sandbox *sandbox = playing();
    sandbox_stop(sandbox);
    assert_int_equal(shell("cp data/matches/*.cfmatch data/matches/copy.cfmatch")->status, 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(LOG_OF(sandbox), "another saved match has the same room");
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
    Sandbox *sandbox = playing();
    int tick = sandbox_match(sandbox)->world.tick;
    run_with_full_disk(sandbox, 40000);
    assert_int_equal(sandbox_match(sandbox)->world.tick, tick + 40 * TICKS_PER_SECOND);
    assert_contains(LOG_OF(sandbox), ".cfmatch: File too large");
    assert_contains(LOG_OF(sandbox), ".cfreplay: File too large");
    assert_int_equal(sandbox->server->counts.disk_errors, 2);
    assert_int_equal(files_in(MATCHES, ""), 1);

    sandbox_run(sandbox, 30000);
    run_to_next_write(sandbox);
    assert_save_is_the_live_match(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_stop_saves_the_match_if_the_folder_can_be_written_by_then)
{
    Sandbox *sandbox = sandbox_keeping();
    scratch_write("data", "a file where the folder should be");
    sandbox_start(sandbox);
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox_run(sandbox, 5000);
    assert_contains(LOG_OF(sandbox), "disk_error error=cannot make the folder");
    unlink(scratch_path("data"));
    uint64_t hash = live_hash(sandbox);
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_int_equal(live_hash(sandbox), hash);
    sandbox_destroy(sandbox);
}

TEST(a_finished_match_leaves_no_save)
{
    Sandbox *sandbox = playing();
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
    Sandbox *sandbox = playing();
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
    Sandbox *sandbox = playing();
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

TEST(an_uploaded_map_that_is_missing_is_reported_as_missing)
{
    GamePlan plan;
    Sandbox *sandbox = playing_on_own_map(&plan);
    sandbox_stop(sandbox);
    assert_int_equal(unlink(only_file_in(MATCHES, SAVED_MAP_ENDING)), 0);
    assert_int_equal(sandbox_resume(sandbox), 1);
    assert_contains(LOG_OF(sandbox), ".cfmap: No such file");
    assert_int_equal(occurrences(LOG_OF(sandbox), SAVED_MAP_ENDING), 1);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(steady_play_holds_no_more_descriptors_and_saves_the_room_no_more_times)
{
    Sandbox *sandbox = playing();
    int descriptors = files_in("/proc/self/fd", "");
    for (int step = 0; step < 200; step++) {
        sandbox_run(sandbox, STEP_MS);
        assert_false(sandbox_room(sandbox)->is_roster_unsaved);
    }
    assert_int_equal(files_in("/proc/self/fd", ""), descriptors);
    sandbox_destroy(sandbox);
}

TEST(a_team_that_joins_late_is_named_in_the_replay)
{
    Sandbox *sandbox = playing();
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

TEST(a_change_of_seats_after_a_failed_write_does_not_take_the_checkpoints_place)
{
    Sandbox *sandbox = playing();
    run_with_full_disk(sandbox, 1000);
    sandbox_join(sandbox, "Late", "test");
    run_to_next_write(sandbox);
    sandbox_crash(sandbox);
    assert_int_equal(sandbox_resume(sandbox), 1);
    sandbox_destroy(sandbox);
}

static int saved_tick(void)
{
    SavedMatch *saved = saved_match_in(MATCHES);
    int tick = saved->match.world.tick;
    saved_match_free(saved);
    return tick;
}

TEST(a_match_that_was_saved_between_two_snapshots_falls_into_step_with_them)
{
    Sandbox *sandbox = playing();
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
    Sandbox *sandbox = playing();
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

/* A checkpoint replaces the file, where all else is added to it. */
static ino_t inode_of_save(void)
{
    struct stat status = {0};
    assert_int_equal(stat(only_file_in(MATCHES, SAVED_MATCH_ENDING), &status), 0);
    return status.st_ino;
}

TEST(a_checkpoint_waits_while_the_disk_is_busy_but_the_inputs_do_not)
{
    enum {
        JOBS = 2000
    };
    Sandbox *sandbox = playing();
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

RUN_TESTS(CASE(in_every_preset_the_save_holds_the_live_match),
          CASE(a_clean_stop_loses_no_tick_and_players_return_to_their_seats), CASE(a_crash_loses_half_a_second_at_most),
          CASE(it_waits_a_moment_for_those_who_were_there_and_then_goes_on_under_a_new_owner),
          CASE(a_match_that_nobody_returns_to_is_dropped_after_five_minutes),
          CASE(the_rooms_password_and_its_uploaded_map_with_its_art_survive),
          CASE(without_its_uploaded_map_a_match_is_still_played_out),
          CASE(the_replay_is_cut_back_and_goes_on_in_the_same_file), CASE(a_match_whose_replay_is_gone_begins_another),
          CASE(inputs_that_this_build_cannot_follow_fall_back_to_the_checkpoint),
          CASE(files_that_cannot_be_read_are_set_aside_and_reported),
          CASE(a_file_that_is_cut_or_damaged_toward_its_end_goes_on_from_before_that),
          CASE(two_saves_of_one_room_do_not_both_come_back),
          CASE(a_full_disk_is_reported_once_for_each_file_and_play_goes_on),
          CASE(a_stop_saves_the_match_if_the_folder_can_be_written_by_then), CASE(a_finished_match_leaves_no_save),
          CASE(a_drain_leaves_a_deserted_match_on_disk_for_the_next_server),
          CASE(one_who_did_not_come_back_is_not_waited_for_after_the_next_restart),
          CASE(an_uploaded_map_that_is_missing_is_reported_as_missing),
          CASE(steady_play_holds_no_more_descriptors_and_saves_the_room_no_more_times),
          CASE(a_team_that_joins_late_is_named_in_the_replay),
          CASE(a_change_of_seats_after_a_failed_write_does_not_take_the_checkpoints_place),
          CASE(a_match_that_was_saved_between_two_snapshots_falls_into_step_with_them),
          CASE(a_save_is_left_on_disk_if_the_table_of_rooms_is_full),
          CASE(a_checkpoint_waits_while_the_disk_is_busy_but_the_inputs_do_not))
