#include "ops/metrics.h"

#include "server/admission.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct evbuffer Page;

static const double TICK_BOUNDS[TICK_BUCKETS] = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005,
                                                 0.01,   0.02,    0.05,   0.1,   0.25};

void meters_take_ticks(Meters *meters, uint64_t ticks, int64_t duration_ns)
{
    if (!ticks)
        return;
    meters->ticks += ticks;
    meters->tick_ns += duration_ns;
    for (int i = 0; i < TICK_BUCKETS; i++)
        if ((double)duration_ns / 1e9 <= TICK_BOUNDS[i] * (double)ticks)
            meters->ticks_within[i] += ticks;
}

static void declare(Page *out, const char *type, const char *name, const char *help)
{
    evbuffer_add_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void single(Page *out, const char *type, const char *name, double value, const char *help)
{
    declare(out, type, name, help);
    evbuffer_add_printf(out, "%s %.15g\n", name, value);
}

static void gauge(Page *out, const char *name, double value, const char *help)
{
    single(out, "gauge", name, value, help);
}

static void counter(Page *out, const char *name, uint64_t value, const char *help)
{
    single(out, "counter", name, (double)value, help);
}

static void write_rooms(Page *out, const Server *server)
{
    const Policy *policy = &server->config.policy;
    gauge(out, "craterfall_players", server_player_count(server), "Players and spectators who are in a room.");
    gauge(out, "craterfall_max_players", policy->max_players, "The limit on players.");
    gauge(out, "craterfall_rooms", server->room_count, "Open rooms.");
    gauge(out, "craterfall_max_rooms", policy->max_rooms, "The limit on rooms.");
    gauge(out, "craterfall_matches", server_match_count(server), "Matches that have not ended.");
    counter(out, "craterfall_matches_started_total", server->counts.matches, "Matches started.");
    gauge(out, "craterfall_draining", server->is_draining, "1 while the server is draining.");
    gauge(out, "craterfall_bans", bans_count(&server->bans), "Banned addresses and ranges.");
}

static void write_ticks(Page *out, const Server *server, const Meters *meters)
{
    static const char name[] = "craterfall_tick_duration_seconds";
    declare(out, "histogram", name, "Time to read, step every room and send, for one tick of 0.02 seconds.");
    for (int i = 0; i < TICK_BUCKETS; i++)
        evbuffer_add_printf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, TICK_BOUNDS[i], meters->ticks_within[i]);
    evbuffer_add_printf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, meters->ticks);
    evbuffer_add_printf(out, "%s_sum %.9f\n", name, (double)meters->tick_ns / 1e9);
    evbuffer_add_printf(out, "%s_count %" PRIu64 "\n", name, meters->ticks);
    counter(out, "craterfall_ticks_skipped_total", server->counts.ticks_skipped,
            "Ticks for which the matches stood still, because the server was too far behind.");
}

static void write_connections(Page *out, const Server *server)
{
    double trip_sum = 0;
    double trip_max = 0;
    double loss_sum = 0;
    double loss_max = 0;
    for (int i = 0; i < server->room_count; i++) {
        FOR_EACH_SESSION_IN (session, server->rooms[i]) {
            double trip = peer_round_trip_ms(session->peer) / 1000.0;
            trip_sum += trip;
            trip_max = fmax(trip_max, trip);
            loss_sum += peer_loss(session->peer);
            loss_max = fmax(loss_max, peer_loss(session->peer));
        }
    }
    int players = max_int(server_player_count(server), 1);
    gauge(out, "craterfall_round_trip_mean_seconds", trip_sum / players, "The players' mean round trip.");
    gauge(out, "craterfall_round_trip_max_seconds", trip_max, "The longest of the players' round trips.");
    gauge(out, "craterfall_packet_loss_mean_ratio", loss_sum / players, "The mean share of a player's inputs lost.");
    gauge(out, "craterfall_packet_loss_max_ratio", loss_max, "The highest share of a player's inputs lost.");

    LinkTraffic traffic = link_traffic(server->link);
    counter(out, "craterfall_sent_bytes_total", traffic.bytes_sent, "UDP payload sent.");
    counter(out, "craterfall_received_bytes_total", traffic.bytes_received, "UDP payload received.");
    counter(out, "craterfall_bad_datagrams_total", traffic.bad_datagrams,
            "Empty, oversized and fragmented datagrams dropped.");
}

static void write_trouble(Page *out, const ServerCounts *counts)
{
    counter(out, "craterfall_repairs_total", counts->repairs,
            "Times that a client's land differed and was sent again.");
    counter(out, "craterfall_disk_errors_total", counts->disk_errors, "Failed writes and damaged files.");
    declare(out, "counter", "craterfall_refusals_total", "Connections that were not let in.");
    for (Farewell why = 0; why < FAREWELL_COUNT; why++)
        evbuffer_add_printf(out, "craterfall_refusals_total{reason=\"%s\"} %" PRIu64 "\n", farewell_name(why),
                            counts->refusals[why]);
    declare(out, "counter", "craterfall_disconnects_total", "Connections that ended, other than by a refusal.");
    for (Farewell why = 0; why < FAREWELL_COUNT; why++)
        evbuffer_add_printf(out, "craterfall_disconnects_total{reason=\"%s\"} %" PRIu64 "\n", farewell_name(why),
                            counts->farewells[why] - counts->refusals[why]);
}

static void write_process(Page *out, const Meters *meters)
{
    declare(out, "gauge", "craterfall_build_info", "The release and the protocol version.");
    evbuffer_add_printf(out, "craterfall_build_info{version=\"%s\",protocol=\"%d\"} 1\n", CRATERFALL_VERSION,
                        PROTOCOL_VERSION);
    gauge(out, "process_start_time_seconds", (double)meters->started_at, "When it started, in Unix time.");
    single(out, "counter", "process_cpu_seconds_total", (double)clock() / CLOCKS_PER_SEC, "Processor time used.");
    Buffer sizes = {0};
    if (file_read_text("/proc/self/statm", &sizes, &(Error){0})) {
        char *resident = NULL;
        strtod((const char *)sizes.data, &resident);
        gauge(out, "process_resident_memory_bytes", strtod(resident, NULL) * getpagesize(), "Resident memory.");
    }
    buffer_destroy(&sizes);
}

void metrics_write(struct evbuffer *out, const Server *server, const Meters *meters)
{
    write_rooms(out, server);
    write_ticks(out, server, meters);
    write_connections(out, server);
    write_trouble(out, &server->counts);
    write_process(out, meters);
}
