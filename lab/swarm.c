/* craterfall-lab swarm: many scripted players, to put a server under load. */
#include "base/memory.h"
#include "base/text.h"
#include "lab/lab.h"
#include "lab/table.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    TABLES_JOINING_AT_ONCE = 4,
    STALL_MS = 30000, /* with no more tables starting */
    LONGEST_GAP_MS = 2000,
    UPDATE_MS = 10,
};

typedef struct SwarmOptions {
    char connect[MAX_HOST_NAME];
    char password[PASSWORD_BYTES];
    int32_t players, room_size, bots;
    bool only_aim;
    GameWish wish;
    int32_t play_ms;
} SwarmOptions;

static const Command COMMAND = {
    "craterfall-lab swarm",
    "Usage: craterfall-lab swarm --connect HOST[:PORT] --players N --seconds S [OPTION]...\n"
    "Fills a server with players who move and aim without pause and fire about once a second.\n"
    "The rules are 'realtime' unless others are given.\n",
    (const Field[]){
        {AT(SwarmOptions, connect), TEXT, .about = "the server"},
        {AT(SwarmOptions, password), TEXT, .about = "the server's password"},
        {AT(SwarmOptions, players), RANGE(1, MAX_LINK_PEERS), .initial = "8", .about = "how many in all"},
        {AT(SwarmOptions, room_size), RANGE(1, MAX_TEAMS), .initial = "8", .about = "how many to a room"},
        {AT(SwarmOptions, bots), RANGE(0, MAX_TEAMS - 1), .initial = "0", .about = "hard bots to add to each room"},
        {AT(SwarmOptions, only_aim), FLAG, .about = "the players neither move nor fire"},
        WISH_FLAGS(SwarmOptions, "1"),
        {NAMED("seconds", SwarmOptions, play_ms), RANGE(0, 1000000000), .scale = 1000, .initial = "10",
         .about = "how long to play once all have joined"},
        {0},
    },
    0,
};

/* When a client last had a snapshot. */
typedef struct Arrival {
    int64_t snapshots;
    Millis at_ms;
} Arrival;

typedef struct Swarm {
    SwarmOptions options;
    GamePlan plan;
    ClientConfig config;
    int table_count, tables_opened;
    Table *tables;
    Arrival *arrivals;
    int64_t gaps[LONGEST_GAP_MS + 1]; /* how many of each length */
    Millis next_round_ms;
} Swarm;

static bool open_table(Swarm *swarm, Error *error)
{
    const SwarmOptions *options = &swarm->options;
    int index = swarm->tables_opened++;
    GamePlan plan = swarm->plan;
    plan.players = min_int(options->room_size, options->players - index * options->room_size);
    plan.bots = min_int(options->bots, MAX_TEAMS - plan.players);
    plan.bot_level = BOT_HARD;
    plan.setup.seed += (uint64_t)index;
    return table_open(&swarm->tables[index], &plan, &swarm->config, (Impairment){0}, clock_now_ms(), error);
}

static void pace(Swarm *swarm)
{
    clock_sleep_ms(swarm->next_round_ms - clock_now_ms());
    swarm->next_round_ms = clock_now_ms() + UPDATE_MS;
}

static bool is_past_countdown(const Table *table)
{
    return table_is_live(table) && view_status(client_view(table->players[0].client))->phase != PHASE_COUNTDOWN;
}

static bool gather(Swarm *swarm, Error *error)
{
    Millis deadline = NEVER;
    for (int live = 0, most_live = NONE, playing = 0; playing < swarm->table_count; pace(swarm)) {
        if (live > most_live)
            deadline = clock_now_ms() + STALL_MS;
        most_live = max_int(most_live, live);
        if (clock_now_ms() > deadline)
            return error_set(error, "only %d of %d rooms started", live, swarm->table_count);
        if (swarm->tables_opened < min_int(swarm->table_count, live + TABLES_JOINING_AT_ONCE) &&
            !open_table(swarm, error))
            return false;
        live = playing = 0;
        for (Table *table = swarm->tables; table < swarm->tables + swarm->tables_opened; table++) {
            if (!table_update(table, clock_now_ms(), error))
                return false;
            live += table_is_live(table);
            playing += is_past_countdown(table);
        }
    }
    lab_print(json_pack("{s:b}", "ready", true));
    return true;
}

static void note_arrivals(Swarm *swarm, Arrival *arrival, const Client *client)
{
    for (; arrival->snapshots < client->mirror.counts.snapshots; arrival->snapshots++) {
        if (arrival->at_ms)
            swarm->gaps[min_int64(client->now - arrival->at_ms, LONGEST_GAP_MS)]++;
        arrival->at_ms = client->now;
    }
}

static int64_t count_explosions(const Swarm *swarm)
{
    int64_t explosions = 0;
    for (int i = 0; i < swarm->table_count; i++)
        explosions += swarm->tables[i].players[0].client->mirror.counts.explosions;
    return explosions;
}

static void play(Swarm *swarm)
{
    for (Millis end = clock_now_ms() + swarm->options.play_ms; clock_now_ms() < end; pace(swarm)) {
        Arrival *arrival = swarm->arrivals;
        for (Table *table = swarm->tables; table < swarm->tables + swarm->table_count; table++) {
            for (Player *player = table->players; player < table->players + table->count; player++, arrival++) {
                if (!arrival->at_ms)
                    arrival->snapshots = player->client->mirror.counts.snapshots;
                player->only_aims = swarm->options.only_aim;
                player_update(player, clock_now_ms());
                note_arrivals(swarm, arrival, player->client);
                if (client_roster(player->client)->room.phase == ROOM_RESULTS &&
                    !client_roster(player->client)->members[player->client->room.member].is_ready &&
                    player->client->now % 500 < UPDATE_MS)
                    client_request(player->client, REQUEST_READY, NONE, 1);
            }
        }
    }
}

static int gap_percentile(const Swarm *swarm, int percent)
{
    int64_t total = 0;
    for (int gap = 0; gap <= LONGEST_GAP_MS; gap++)
        total += swarm->gaps[gap];
    int gap = 0;
    for (int64_t seen = swarm->gaps[0]; seen * 100 < total * percent;)
        seen += swarm->gaps[++gap];
    return gap;
}

static bool report(const Swarm *swarm, int64_t explosions, Error *error)
{
    int playing = 0;
    int dropped = 0;
    json_int_t repairs = 0;
    for (const Table *table = swarm->tables; table < swarm->tables + swarm->table_count; table++) {
        for (const Player *player = table->players; player < table->players + table->count; player++) {
            playing += client_is_in_room(player->client) && client_teams(player->client);
            dropped += player->client->state != CLIENT_JOINED || player->client->reconnects;
            repairs += player->client->mirror.counts.repairs;
        }
    }
    lab_print(json_pack("{s:i, s:i, s:I, s:I, s:i, s:i}", "playing", playing, "dropped", dropped, "explosions",
                        (json_int_t)explosions, "repairs", repairs, "snapshot_gap_median_ms", gap_percentile(swarm, 50),
                        "snapshot_gap_p99_ms", gap_percentile(swarm, 99)));
    return dropped == 0 || error_set(error, "%d players were dropped", dropped);
}

static bool run(Swarm *swarm, Error *error)
{
    SwarmOptions *options = &swarm->options;
    if (!*options->wish.rules)
        TEXT_COPY(options->wish.rules, "realtime");
    swarm->config.makes_no_scene = true;
    TEXT_COPY(swarm->config.server_password, options->password);
    if (!address_resolve(options->connect, DEFAULT_PORT, &swarm->config.address, error) ||
        !table_plan(&swarm->plan, &options->wish, 0, error))
        return false;

    /* Each player has a socket. */
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});

    swarm->table_count = (options->players + options->room_size - 1) / options->room_size;
    swarm->tables = NEW_ARRAY(Table, swarm->table_count);
    swarm->arrivals = NEW_ARRAY(Arrival, options->players);
    if (!gather(swarm, error))
        return false;
    int64_t explosions_before = count_explosions(swarm);
    play(swarm);
    return report(swarm, count_explosions(swarm) - explosions_before, error);
}

int lab_swarm(int argc, char **argv)
{
    Swarm *swarm = NEW(Swarm);
    Error error = {"--connect is needed"};
    int status = lab_parse(&COMMAND, argc, argv, &swarm->options, &(Operands){0});
    if (status == KEEP_GOING && !*swarm->options.connect)
        status = command_misused(&COMMAND, &error);
    if (status == KEEP_GOING)
        status = run(swarm, &error) ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
    for (int i = 0; i < swarm->tables_opened; i++)
        table_close(&swarm->tables[i]);
    game_plan_destroy(&swarm->plan);
    free(swarm->tables);
    free(swarm->arrivals);
    free(swarm);
    return status;
}
