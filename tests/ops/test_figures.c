/* The metrics, and the reports that ctl shows, against what is so. */
#include "base/text.h"
#include "link/udp.h"
#include "ops/json_text.h"
#include "ops/report.h"
#include "server/admin.h"
#include "support/operating.h"
#include "support/sandbox.h"
#include "support/scratch.h"

#include <math.h>

/* Good until the next call. */
static const char *page_of(const Server *server, const Meters *meters)
{
    static char page[1 << 14];
    struct evbuffer *out = evbuffer_new();
    metrics_write(out, server, meters);
    page[evbuffer_remove(out, page, sizeof page - 1)] = '\0';
    evbuffer_free(out);
    return page;
}

static void assert_metric(const char *page, const char *name, double value)
{
    check_between(name, metric(page, name), value - 1e-9, value + 1e-9, __FILE__, __LINE__);
}

/* A match of two on bad lines, and a third who watches it on a good one. */
static Sandbox *play_watched_match(void)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){.latency_ms = 100, .loss_percent = 20});
    Client *watcher = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(watcher) && sandbox_match(sandbox)->world.tick > 200, 20000);
    return sandbox;
}

TEST(metrics_tell_the_limits_the_state_and_the_build)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_players = 11;
    sandbox->config.policy.max_rooms = 7;
    sandbox_start(sandbox);
    Server *server = sandbox->server;
    Meters meters = {.started_at = 1700000000};
    assert_metric(page_of(server, &meters), "craterfall_draining", 0);

    Bans bans = {0};
    for (uint32_t host = 1; host <= 2; host++)
        bans_add(&bans, &(Ban){{host, 32}});
    admin_set_bans(server, &bans);
    admin_drain(server);
    server->counts.ticks_skipped = 5;
    Error error;
    int stranger = udp_open(address_loopback(0), &error);
    udp_send(stranger, sandbox->address, (Bytes){(const uint8_t *)"", 0});
    RUN_UNTIL(sandbox, link_traffic(server->link).bad_datagrams, 1000);
    udp_close(stranger);

    const char *page = page_of(server, &meters);
    assert_metric(page, "craterfall_max_players", 11);
    assert_metric(page, "craterfall_max_rooms", 7);
    assert_metric(page, "craterfall_draining", 1);
    assert_metric(page, "craterfall_bans", 2);
    assert_metric(page, "craterfall_ticks_skipped_total", 5);
    assert_metric(page, "craterfall_bad_datagrams_total", 1);
    assert_metric(page, "process_start_time_seconds", 1700000000);
    assert_true(metric(page, "process_cpu_seconds_total") > 0);
    char build[128];
    TEXT_FORMAT(build, "craterfall_build_info{version=\"%s\",protocol=\"%d\"}", CRATERFALL_VERSION, PROTOCOL_VERSION);
    assert_metric(page, build, 1);
    sandbox_destroy(sandbox);
}

TEST(the_ticks_of_an_update_share_its_time_and_an_update_with_none_is_not_counted)
{
    Meters meters = {0};
    meters_take_ticks(&meters, 2, 2000000);
    meters_take_ticks(&meters, 0, 7000000);
    meters_take_ticks(&meters, 1, 300000000);
    Sandbox *sandbox = sandbox_create();
    const char *page = page_of(sandbox->server, &meters);
    assert_metric(page, "craterfall_tick_duration_seconds_bucket{le=\"0.0005\"}", 0);
    assert_metric(page, "craterfall_tick_duration_seconds_bucket{le=\"0.001\"}", 2);
    assert_metric(page, "craterfall_tick_duration_seconds_bucket{le=\"0.25\"}", 2);
    assert_metric(page, "craterfall_tick_duration_seconds_bucket{le=\"+Inf\"}", 3);
    assert_metric(page, "craterfall_tick_duration_seconds_count", 3);
    assert_metric(page, "craterfall_tick_duration_seconds_sum", 0.302);
    sandbox_destroy(sandbox);
}

TEST(metrics_give_the_mean_and_the_worst_of_the_players_lines)
{
    Sandbox *sandbox = play_watched_match();
    double trips[3];
    double losses[3];
    for (int i = 0; i < 3; i++) {
        const Peer *peer = sandbox_room(sandbox)->members[i].session->peer;
        trips[i] = peer_round_trip_ms(peer) / 1000.0;
        losses[i] = peer_loss(peer);
    }
    assert_true(losses[0] > 0 && losses[1] > 0 && losses[2] == 0);
    const char *page = page_of(sandbox->server, &(Meters){0});
    assert_metric(page, "craterfall_matches_started_total", 1);
    assert_metric(page, "craterfall_round_trip_mean_seconds", (trips[0] + trips[1] + trips[2]) / 3);
    assert_metric(page, "craterfall_round_trip_max_seconds", fmax(trips[0], fmax(trips[1], trips[2])));
    assert_metric(page, "craterfall_packet_loss_mean_ratio", (losses[0] + losses[1]) / 3);
    assert_metric(page, "craterfall_packet_loss_max_ratio", fmax(losses[0], losses[1]));
    sandbox_destroy(sandbox);
}

TEST(reports_tell_of_the_match_its_room_and_each_players_line)
{
    Sandbox *sandbox = play_watched_match();
    Client *owner = sandbox_add(sandbox, (ClientConfig){.room = "shut", .room_password = "x"}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(owner), 1000);
    server_complain(sandbox->server, &(Error){"the disk is full"});
    const Meters meters = {0};

    json_t *status = report_status(sandbox->server, &meters);
    assert_true(json_is_string(json_object_get(status, "version")));
    assert_string_equal(json_string_value(json_object_get(status, "version")), CRATERFALL_VERSION);
    assert_int_equal(json_field(status, "matches"), 1);
    assert_int_equal(json_field(status, "disk_errors"), 1);
    json_decref(status);

    json_t *rooms = report_rooms(sandbox->server, &meters);
    for (int is_lobby = 0; is_lobby < 2; is_lobby++) {
        const json_t *row = json_array_get(rooms, (size_t)is_lobby);
        assert_int_equal(json_field(row, "players"), is_lobby ? 1 : 3);
        assert_int_equal(json_field(row, "tick"), is_lobby ? 0 : sandbox_match(sandbox)->world.tick);
        assert_int_equal(json_field(row, "password"), is_lobby);
    }
    json_decref(rooms);

    json_t *players = report_players(sandbox->server, &meters);
    for (int i = 0; i < 3; i++) {
        const json_t *row = json_array_get(players, (size_t)i);
        const Peer *peer = sandbox_room(sandbox)->members[i].session->peer;
        assert_int_equal(json_field(row, "seated"), i < 2);
        assert_int_equal(json_field(row, "round_trip_ms"), peer_round_trip_ms(peer));
        assert_between(json_field(row, "loss_percent") - 100 * peer_loss(peer), -0.5, 0.5);
    }
    json_decref(players);
    sandbox_destroy(sandbox);
}

TEST(text_that_is_not_utf8_is_reported_with_its_ascii_alone)
{
    json_t *text = json_text("5\x80 \x7f\xff");
    assert_non_null(text);
    assert_string_equal(json_string_value(text), "5? \x7f?");
    json_decref(text);
}

TEST(text_that_is_not_utf8_keeps_its_length)
{
    char text[300] = "";
    memset(text, 0xff, sizeof text - 1);
    for (size_t length = sizeof text - 1; length > 0; length--) {
        text[length] = '\0';
        json_t *string = json_text(text);
        assert_int_equal(json_string_length(string), length);
        json_decref(string);
    }
}

RUN_TESTS(CASE(metrics_tell_the_limits_the_state_and_the_build),
          CASE(the_ticks_of_an_update_share_its_time_and_an_update_with_none_is_not_counted),
          CASE(metrics_give_the_mean_and_the_worst_of_the_players_lines),
          CASE(reports_tell_of_the_match_its_room_and_each_players_line),
          CASE(text_that_is_not_utf8_is_reported_with_its_ascii_alone), CASE(text_that_is_not_utf8_keeps_its_length))
