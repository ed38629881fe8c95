/* craterfall-lab match: scripted players on the real client core, over ENet, in real time. */
#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "files/png_file.h"
#include "lab/audit.h"
#include "lab/lab.h"
#include "lab/server_process.h"
#include "lab/table.h"

#include <stdlib.h>

enum {
    UPDATE_MS = 4,
    PATIENCE_MS = 60000, /* for the match to start, and for the audit */
};

typedef struct MatchOptions {
    char connect[MAX_HOST_NAME];
    char room[2 * NAME_BYTES];
    char password[PASSWORD_BYTES];
    int32_t players;
    GameWish wish;
    int32_t play_ms, late_join_ms;
    Impairment impairment;
    char dump[MAX_PATH_LENGTH];
} MatchOptions;

#define DURATION RANGE(0, 1000000000), .scale = 1000

static const Command COMMAND = {
    "craterfall-lab match",
    "Usage: craterfall-lab match [OPTION]...\n"
    "Plays a match with scripted players, and checks that each ends with the server's land.\n",
    (const Field[]){
        {AT(MatchOptions, connect), TEXT, .about = "the server, as HOST[:PORT]; without this one is started"},
        {AT(MatchOptions, room), TEXT, .about = "the room to play in; without this a fresh one"},
        {AT(MatchOptions, password), TEXT, .about = "the server's password"},
        {AT(MatchOptions, players), RANGE(1, MAX_MEMBERS - 2), .initial = "2",
         .about = "how many; those past 16 watch"},
        WISH_FLAGS(MatchOptions, "1"),
        {NAMED("seconds", MatchOptions, play_ms), DURATION, .initial = "20", .about = "how long to play, at most"},
        {NAMED("late_join", MatchOptions, late_join_ms), DURATION,
         .about = "add one more player after this many seconds"},
        {NAMED("loss", MatchOptions, impairment.loss_percent), RANGE(0, 100),
         .about = "the percentage of datagrams to drop, each way"},
        {NAMED("duplicates", MatchOptions, impairment.duplicate_percent), RANGE(0, 100),
         .about = "the percentage to deliver twice"},
        {NAMED("latency", MatchOptions, impairment.latency_ms), RANGE(0, 4000),
         .about = "milliseconds to add to the round trip"},
        {NAMED("jitter", MatchOptions, impairment.jitter_ms), RANGE(0, 4000),
         .about = "the most milliseconds by which a datagram is held back further"},
        {AT(MatchOptions, dump), TEXT, .about = "a folder for each client's land and its own server's, as PNG files"},
        {0},
    },
    0,
};

typedef struct Run {
    MatchOptions options;
    ServerProcess server;
    GamePlan plan;
    Table table;
    Millis late_started_ms, late_join_ms; /* NONE until they are known */
} Run;

static bool step(Run *run, Error *error)
{
    clock_sleep_ms(UPDATE_MS);
    if (run->server.process.id)
        process_read(&run->server.process);
    if (!table_update(&run->table, clock_now_ms(), error))
        return false;
    const Client *last = run->table.players[run->table.count - 1].client;
    if (run->late_started_ms != NONE && run->late_join_ms == NONE && client_is_live(last))
        run->late_join_ms = clock_now_ms() - run->late_started_ms;
    return true;
}

static bool open_table(Run *run, Error *error)
{
    const MatchOptions *options = &run->options;
    ClientConfig config = {0};
    TEXT_COPY(config.room, options->room);
    TEXT_COPY(config.server_password, options->password);
    char program[MAX_PATH_LENGTH];
    program_beside("craterfall-server", program);
    if (*options->connect ? !address_resolve(options->connect, DEFAULT_PORT, &config.address, error)
                          : !server_process_start(
                                &run->server, program,
                                (const char *[]){"--max-per-address", "100", "--max-upload-mib", "64", NULL}, error))
        return false;
    if (!*options->connect)
        config.address = run->server.address;
    if (!table_open(&run->table, &run->plan, &config, options->impairment, clock_now_ms(), error))
        return false;

    for (Millis deadline = clock_now_ms() + PATIENCE_MS; !table_is_live(&run->table);)
        if (!step(run, error) ||
            (clock_now_ms() > deadline && !error_set(error, "the match did not start within a minute")))
            return false;
    fprintf(stderr, "playing in room %s\n", run->table.config.room);
    return true;
}

static bool play(Run *run, Error *error)
{
    const MatchOptions *options = &run->options;
    const View *view = client_view(run->table.players[0].client);
    Millis start = clock_now_ms();
    for (bool is_over = false; !is_over;) {
        Millis now = clock_now_ms();
        is_over = now - start >= options->play_ms || view_status(view)->phase == PHASE_OVER;
        if (options->late_join_ms != NONE && run->late_started_ms == NONE &&
            (is_over || now - start >= options->late_join_ms)) {
            run->late_started_ms = now;
            if (!table_add_player(&run->table, now, error))
                return false;
        }
        if (!step(run, error))
            return false;
    }
    return true;
}

static bool dump(const Run *run, const Audit *audit, Error *error)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/server.png", run->options.dump);
    bool is_written = folder_create(run->options.dump, error) &&
                      (*run->options.connect || png_write_land(path, audit->server_map.terrain, error));
    for (int i = 0; i < audit->count && is_written; i++) {
        TEXT_FORMAT(path, "%s/client-%d.png", run->options.dump, i);
        is_written = png_write_land(path, audit->ledgers[i].land, error);
    }
    return is_written;
}

static json_t *winner_of(const View *view)
{
    for (int team = 0; view_status(view)->phase == PHASE_OVER && view_team(view, team); team++)
        if (view_team(view, team)->alliance == view_status(view)->winner)
            return json_integer(team);
    return json_null();
}

static bool report(const Run *run, const Audit *audit, Error *error)
{
    json_int_t repairs = 0;
    json_int_t reconnects = 0;
    for (int i = 0; i < run->table.count; i++) {
        repairs += run->table.players[i].client->mirror.counts.repairs;
        reconnects += run->table.players[i].client->reconnects;
    }
    const Client *first = run->table.players[0].client;
    int mismatches = audit_mismatches(audit);
    lab_print(json_pack("{s:i, s:I, s:b, s:I, s:I, s:o, s:o, s:b, s:i, s:o}", "ticks", client_view(first)->tick,
                        "explosions", (json_int_t)first->mirror.counts.explosions, "terrain_match", mismatches == 0,
                        "repairs", repairs, "reconnects", reconnects, "late_join_ms",
                        run->late_join_ms == NONE ? json_null() : json_integer(run->late_join_ms), "winner",
                        winner_of(client_view(first)), "over", view_status(client_view(first))->phase == PHASE_OVER,
                        "audit_tick", audit->tick, "terrain_hash", json_hash(terrain_hash(audit->server_map.terrain))));
    if (mismatches)
        return error_set(error, "the land of %d clients differs from the server's", mismatches);
    return repairs == 0 || error_set(error, "a client's land had to be repaired");
}

static bool check_land(Run *run, Error *error)
{
    Audit audit = audit_begin(run->table.players, run->table.count, run->table.config.address);
    AuditState state = AUDIT_RUNNING;
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; state == AUDIT_RUNNING;) {
        bool goes_on =
            step(run, error) && (clock_now_ms() < deadline ||
                                 error_set(error, "the clients did not reach the server's tick within a minute"));
        state = goes_on ? audit_update(&audit, clock_now_ms(), error) : AUDIT_FAILED;
    }
    bool has_passed =
        state == AUDIT_DONE && (!*run->options.dump || dump(run, &audit, error)) && report(run, &audit, error);
    audit_destroy(&audit);
    return has_passed;
}

int lab_match(int argc, char **argv)
{
    Run *run = NEW(Run);
    run->options.late_join_ms = NONE;
    run->late_started_ms = run->late_join_ms = NONE;
    int status = lab_parse(&COMMAND, argc, argv, &run->options, &(Operands){0});
    if (status == KEEP_GOING) {
        Error error;
        bool has_passed = table_plan(&run->plan, &run->options.wish, run->options.players, &error) &&
                          open_table(run, &error) && play(run, &error) && check_land(run, &error);
        status = has_passed ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
    }
    table_close(&run->table);
    server_process_destroy(&run->server);
    game_plan_destroy(&run->plan);
    free(run);
    return status;
}
