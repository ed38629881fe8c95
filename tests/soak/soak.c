/* Usage: soak SECONDS. A real server, on the real clock, with players who come, go and vanish on poor links, in every
 * preset by turns. tools/soak.sh runs it under the sanitizers. */
#include "base/text.h"
#include "files/rules_file.h"
#include "lab/lab.h"
#include "lab/server_process.h"
#include "support/sandbox.h"
#include "support/scratch.h"

#include <signal.h>
#include <stdio.h>

enum {
    TABLES = 4,
    CHAIRS = 5, /* the first is the host's, who stays */
    SITTING_MS = 75000,
    QUARTERS = 4,
    /* Deserted matches are kept for five minutes, so memory is level only after that. */
    SHORTEST_QUARTER_MS = 5 * 60 * 1000,
    MOST_GROWTH_PERCENT = 15,
};

typedef struct Table {
    char room[NAME_BYTES];
    GamePlan plan;
    Millis ends_ms;
    Player chairs[CHAIRS];
} Table;

typedef struct Totals {
    int64_t rooms, joins, leaves, vanishings, unanswered, reconnects, explosions, hashes_matched, mismatches;
    int64_t resident_kib[QUARTERS], samples[QUARTERS];
} Totals;

typedef struct Soak {
    Millis duration, now;
    Random random;
    ServerProcess server;
    Table tables[TABLES];
    int next_preset;
    Totals totals;
} Soak;

static Impairment any_link(Random *random)
{
    if (random_chance(random, 25))
        return (Impairment){0};
    return (Impairment){random_between(random, 0, 300), random_between(random, 0, 50), random_between(random, 0, 25),
                        random_between(random, 0, 5)};
}

static void join(Soak *soak, const Table *table, Player *player)
{
    ClientConfig config = {soak->server.address,
                           .is_watching = player != table->chairs && random_chance(&soak->random, 20)};
    Impairment link = any_link(&soak->random);
    Error error;
    TEXT_COPY(config.room, table->room);
    assert_ok(player_start(player, config, &link, random_next(&soak->random), soak->now, &error));
    soak->totals.joins++;
}

static void leave(Soak *soak, Player *player)
{
    const Client *client = player->client;
    if (!client)
        return;
    soak->totals.reconnects += client->reconnects;
    soak->totals.explosions += client->mirror.counts.explosions;
    soak->totals.hashes_matched += client->mirror.counts.hashes_matched;
    soak->totals.mismatches += client->mirror.counts.repairs;
    player_destroy(player);
}

static void clear_table(Soak *soak, Table *table)
{
    for (int chair = 0; chair < CHAIRS; chair++)
        leave(soak, &table->chairs[chair]);
}

static void lay_table(Soak *soak, Table *table)
{
    char name[MAX_BUILTIN_NAME];
    while (!preset_name(soak->next_preset++, name))
        soak->next_preset = 0;
    /* Short enough that many matches end, and are played again. */
    Rules rules = preset(name);
    rules.time_limit_ticks = 30 * TICKS_PER_SECOND;
    rules.turn_ticks = 6 * TICKS_PER_SECOND;
    rules.units = random_between(&soak->random, 1, rules.units);
    *table = (Table){.plan = {setup_for_rules(&rules), .players = 1, .bots = 1},
                     .ends_ms = soak->now + random_between(&soak->random, SITTING_MS / 2, SITTING_MS)};
    table->plan.setup.takes_late_teams = true;
    TEXT_FORMAT(table->room, "%s %d", name, (int)++soak->totals.rooms);
    join(soak, table, &table->chairs[0]);
}

static void stir(Soak *soak, Table *table)
{
    Player *player = &table->chairs[random_between(&soak->random, 1, CHAIRS - 1)];
    int roll = random_between(&soak->random, 0, 9);
    if (!player->client) {
        join(soak, table, player);
    } else if (roll == 0) {
        soak->totals.leaves++;
        leave(soak, player);
    } else if (roll == 1) {
        soak->totals.vanishings++;
        relay_destroy(player->relay);
        player->relay = NULL;
        leave(soak, player);
    } else if (roll == 2) {
        relay_change_ports(player->relay);
    } else if (roll == 3) {
        relay_impair(player->relay, (Impairment){.loss_percent = 100});
    } else {
        relay_impair(player->relay, any_link(&soak->random));
        client_say(player->client, "Still here.", roll == 4);
        client_request(player->client, REQUEST_READY, NONE, 1);
    }
}

static void update_table(Soak *soak, Table *table)
{
    for (Player *player = table->chairs; player < table->chairs + CHAIRS; player++) {
        if (player->client)
            player_update(player, soak->now);
        if (!player->client || player->client->state != CLIENT_ENDED)
            continue;
        /* Only one whose link died as it was first calling may give up. */
        if (player->client->farewell != FAREWELL_LOST && player->client->farewell != FAREWELL_TOO_SLOW)
            fail_msg("%s: %s", table->room, player->client->error.message);
        soak->totals.unanswered++;
        leave(soak, player);
    }
    Error error;
    if (table->chairs[0].client && soak->now < table->ends_ms) {
        assert_ok(game_plan_follow(&table->plan, table->chairs[0].client, &error));
    } else {
        clear_table(soak, table);
        lay_table(soak, table);
    }
}

static int64_t resident_kib(pid_t process)
{
    char path[64];
    TEXT_FORMAT(path, "/proc/%d/status", (int)process);
    const char *line = strstr(text_of_file(path), "VmRSS:");
    assert_non_null(line);
    return strtoll(line + strlen("VmRSS:"), NULL, 10);
}

static void play(Soak *soak)
{
    Millis began = clock_now_ms();
    for (Millis next_stir = began; (soak->now = clock_now_ms()) < began + soak->duration; clock_sleep_ms(STEP_MS)) {
        for (Table *table = soak->tables; table < soak->tables + TABLES; table++)
            update_table(soak, table);
        process_read(&soak->server.process);
        if (soak->now < next_stir)
            continue;
        next_stir = soak->now + 400;
        Table *table = &soak->tables[random_between(&soak->random, 0, TABLES - 1)];
        if (table->plan.step == PLAN_DONE)
            stir(soak, table);
        Millis quarter = (soak->now - began) * QUARTERS / soak->duration;
        soak->totals.resident_kib[quarter] += resident_kib(soak->server.process.id);
        soak->totals.samples[quarter]++;
    }
    for (Table *table = soak->tables; table < soak->tables + TABLES; table++)
        clear_table(soak, table);
}

static json_int_t mean_kib(const Totals *totals, int quarter)
{
    return totals->resident_kib[quarter] / max_int64(totals->samples[quarter], 1);
}

static void report(const Totals *totals, const char *log)
{
    json_t *line = json_pack(
        "{sI sI sI sI sI sI sI sI sI sI sI s[IIII]}", "rooms", (json_int_t)totals->rooms, "matches",
        (json_int_t)occurrences(log, " match_started "), "matches_ended", (json_int_t)occurrences(log, " match_ended "),
        "joins", (json_int_t)totals->joins, "leaves", (json_int_t)totals->leaves, "vanishings",
        (json_int_t)totals->vanishings, "unanswered", (json_int_t)totals->unanswered, "reconnects",
        (json_int_t)totals->reconnects, "explosions", (json_int_t)totals->explosions, "hashes_matched",
        (json_int_t)totals->hashes_matched, "mismatches", (json_int_t)totals->mismatches, "server_kib_by_quarter",
        mean_kib(totals, 0), mean_kib(totals, 1), mean_kib(totals, 2), mean_kib(totals, 3));
    lab_print(line);
}

static void the_server_stays_whole_and_every_client_keeps_its_land(void **state)
{
    Soak *soak = *state;
    const Totals *totals = &soak->totals;
    Error error;
    assert_ok(server_process_start(&soak->server, SERVER, (const char *[]){"--max-per-address", "200", NULL}, &error));
    play(soak);
    assert_int_equal(process_end(&soak->server.process, SIGTERM, 120000), 0);
    const char *log = process_read(&soak->server.process);
    report(totals, log);
    assert_int_equal(occurrences(log, " disk_error ") + occurrences(log, "reason=malformed"), 0);
    assert_true(totals->mismatches == 0 && totals->hashes_matched > 0);
    if (soak->duration / QUARTERS >= SHORTEST_QUARTER_MS)
        assert_true(mean_kib(totals, 3) * 100 <= mean_kib(totals, 1) * (100 + MOST_GROWTH_PERCENT));
    else
        print_message("This run was too short to judge growth.\n");
    server_process_destroy(&soak->server);
}

int main(int argc, char **argv)
{
    static Soak soak = {.random = {10}};
    soak.duration = argc == 2 ? strtol(argv[1], NULL, 10) * 1000 : 0;
    if (soak.duration <= 0) {
        fputs("Usage: soak SECONDS\n", stderr);
        return EXIT_USAGE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_server_stays_whole_and_every_client_keeps_its_land, &soak)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
