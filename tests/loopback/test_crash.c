/* The real server is killed, and its matches come back. */
#include "base/text.h"
#include "files/folder.h"
#include "lab/server_process.h"
#include "support/kept.h"
#include "support/scratch.h"

#include <poll.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PLAYERS = 3,
    KILLS = 50,
    FIRST_KILL_TICK = 150,
    TICKS_BETWEEN_KILLS = 16,
    MATCH_TICKS = 22 * TICKS_PER_SECOND,
    PATIENCE_MS = 30000,
    SKIPPED_WAIT_MS = 2500, /* longer than clients wait before they call again */
};

typedef struct Party {
    ServerProcess server;
    char matches[MAX_PATH_LENGTH];
    Player players[PLAYERS];
    Millis skipped_ms; /* by which the clients' clock is ahead */
    Random random;
    int drafts_left;
} Party;

static void step(Party *party)
{
    clock_sleep_ms(2);
    process_read(&party->server.process);
    for (Player *player = party->players; player < party->players + PLAYERS && player->client; player++) {
        player_update(player, clock_now_ms() + party->skipped_ms);
        if (player->client->state == CLIENT_ENDED)
            fail_msg("%s", player->client->error.message);
    }
}

#define STEP_UNTIL(party, condition)                                                                                   \
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; !(condition); step(party))                                    \
        if (clock_now_ms() > deadline)                                                                                 \
    fail_msg("still not: %s", #condition)

static int newest_tick_seen(const Party *party)
{
    int tick = 0;
    for (int i = 0; i < PLAYERS; i++)
        tick = max_int(tick, client_view(party->players[i].client)->tick);
    return tick;
}

static void await_play(Party *party, int reconnects)
{
    for (int i = 0; i < PLAYERS; i++) {
        const Client *client = party->players[i].client;
        STEP_UNTIL(party, client->reconnects >= reconnects && client_is_live(client));
        assert_int_equal(client_teams(client), team_set(i));
    }
}

static void start_server(Party *party)
{
    Error error;
    assert_ok(server_process_start(&party->server, SERVER, (const char *[]){NULL}, &error));
    TEXT_FORMAT(party->matches, "%s/matches", party->server.data_dir);
}

static void begin_match(Party *party)
{
    Error error;
    start_server(party);
    for (int i = 0; i < PLAYERS; i++) {
        assert_ok(player_start(&party->players[i], (ClientConfig){party->server.address, .room = "test"}, NULL,
                               (uint64_t)i, clock_now_ms(), &error));
        STEP_UNTIL(party, client_is_in_room(party->players[i].client));
    }
    GamePlan plan = {.setup = {preset("realtime"), "island", .seed = 3}, .players = PLAYERS, .bots = 1};
    plan.setup.rules.time_limit_ticks = MATCH_TICKS;
    plan.setup.rules.score_limit = 0;
    STEP_UNTIL(party, game_plan_follow(&plan, party->players[0].client, &error) && plan.step == PLAN_DONE);
    await_play(party, 0);
}

static void kill_server(Party *party)
{
    assert_int_equal(process_end(&party->server.process, SIGKILL, PATIENCE_MS), 128 + SIGKILL);
    step(party);
}

static int64_t size_of_save(const Party *party)
{
    FolderList list = folder_list(party->matches, SAVED_MATCH_ENDING);
    int64_t size = list.count ? list.entries[0].size : 0;
    folder_list_destroy(&list);
    return size;
}

/* A limit on the size of its files stops its next write a few bytes in. */
static void tear_next_write(Party *party)
{
    rlim_t limit = (rlim_t)size_of_save(party) + (rlim_t)random_between(&party->random, 1, 20);
    assert_int_equal(prlimit(party->server.process.id, RLIMIT_FSIZE, &(struct rlimit){limit, limit}, NULL), 0);
    STEP_UNTIL(party, strstr(process_read(&party->server.process), SAVED_MATCH_ENDING ": File too large"));
}

/* A resumed match is saved afresh at once. The kill races with that, and mostly wins. */
static void kill_during_checkpoint(Party *party)
{
    int watch = inotify_init1(IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, party->matches, IN_CREATE) >= 0);
    start_server(party);
    assert_int_equal(poll(&(struct pollfd){watch, POLLIN, 0}, 1, PATIENCE_MS), 1);
    kill_server(party);
    close(watch);
    party->drafts_left += files_in(party->matches, DRAFT_ENDING);
}

static int resume_server(Party *party)
{
    static const char resumed[] = "match_resumed room=test tick=";
    start_server(party);
    const char *line = process_await(&party->server.process, " ticks_missed=0\n", PATIENCE_MS);
    assert_non_null(line);
    const char *log = process_read(&party->server.process);
    assert_lacks(log, "disk_error");
    assert_contains(log, resumed);
    party->skipped_ms += SKIPPED_WAIT_MS;
    return (int)strtol(strstr(log, resumed) + strlen(resumed), NULL, 10);
}

static void assert_all_end_with_the_replays_land(Party *party)
{
    for (int i = 0; i < PLAYERS; i++)
        STEP_UNTIL(party, client_roster(party->players[i].client)->room.phase == ROOM_RESULTS);
    int end_tick = newest_tick_seen(party);
    STEP_UNTIL(party, newest_tick_seen(party) > end_tick + 10);
    kill(party->server.process.id, SIGTERM);
    for (Player *player = party->players; player < party->players + PLAYERS; player++)
        for (; player->client->state == CLIENT_JOINED; clock_sleep_ms(1))
            player_update(player, clock_now_ms() + party->skipped_ms);
    assert_int_equal(process_end(&party->server.process, 0, PATIENCE_MS), 0);

    char replays[MAX_PATH_LENGTH];
    TEXT_FORMAT(replays, "%s/replays", party->server.data_dir);
    Terrain *land = last_land_of_replay_in(replays);
    for (int i = 0; i < PLAYERS; i++) {
        const Mirror *mirror = &party->players[i].client->mirror;
        assert_same_land(mirror->map.terrain, land);
        assert_true(mirror->counts.repairs == 0 && mirror->counts.hashes_matched > 0 && mirror->counts.explosions > 10);
    }
    terrain_destroy(land);
}

TEST(killed_at_50_seeded_moments_a_match_resumes_each_time_and_ends_with_the_same_land_everywhere)
{
    static Party party = {.random = {8}};
    begin_match(&party);
    int most_behind = 0;
    for (int kills = 0; kills < KILLS; kills++) {
        int moment = FIRST_KILL_TICK + TICKS_BETWEEN_KILLS * kills + random_between(&party.random, 0, 15);
        STEP_UNTIL(&party, newest_tick_seen(&party) >= moment);
        bool is_torn = kills % 5 == 1;
        if (is_torn)
            tear_next_write(&party);
        kill_server(&party);
        int seen = newest_tick_seen(&party);
        if (kills % 5 == 3)
            kill_during_checkpoint(&party);
        int behind = seen - resume_server(&party);
        assert_between(behind, -HEARTBEAT_TICKS, TICKS_PER_SECOND - SNAPSHOT_TICKS);
        most_behind = max_int(most_behind, behind);
        await_play(&party, kills + 1);
    }
    assert_all_end_with_the_replays_land(&party);
    assert_int_equal(files_in(party.matches, ""), 0);
    print_message("At most %d ticks were lost. %d kills left a checkpoint unfinished.\n", most_behind,
                  party.drafts_left);
    for (int i = 0; i < PLAYERS; i++)
        player_destroy(&party.players[i]);
    server_process_destroy(&party.server);
}

TEST(sigterm_with_100_rooms_running_exits_0_and_all_of_them_resume)
{
    const char *lab = PROGRAMS "/craterfall-lab";
    const char *const options[] = {"--max-per-address", "200", NULL};
    ServerProcess server = {0};
    Process swarm = {0};
    Error error;
    assert_ok(server_process_start(&server, SERVER, options, &error));
    AddressText address = address_text(server.address);
    assert_ok(process_start(&swarm,
                            (const char *[]){lab, "swarm", "--connect", address.text, "--players", "100", "--room-size",
                                             "1", "--seconds", "120", NULL},
                            &error));
    for (Millis deadline = clock_now_ms() + 4 * (Millis)PATIENCE_MS; !process_await(&swarm, "\"ready\":true", 20);) {
        assert_true(clock_now_ms() < deadline);
        process_read(&server.process);
    }
    assert_int_equal(process_end(&server.process, SIGTERM, PATIENCE_MS), 0);

    assert_ok(server_process_start(&server, SERVER, options, &error));
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; occurrences(process_read(&server.process), " joined ") < 100;
         clock_sleep_ms(20))
        assert_true(clock_now_ms() < deadline);
    assert_int_equal(occurrences(process_read(&server.process), " ticks_missed=0\n"), 100);
    assert_int_equal(occurrences(process_read(&server.process), " room_opened "), 100);
    assert_lacks(process_read(&server.process), "disk_error");
    process_destroy(&swarm);
    server_process_destroy(&server);
}

RUN_TESTS(CASE(killed_at_50_seeded_moments_a_match_resumes_each_time_and_ends_with_the_same_land_everywhere),
          CASE(sigterm_with_100_rooms_running_exits_0_and_all_of_them_resume))
