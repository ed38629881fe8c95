/* What a real server shows over HTTP, asked with curl. */
#include "hosting.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The body, and then "status=N". */
static const char *fetch(const ServerProcess *server, const char *options, const char *path)
{
    return shell("curl -q -sS --noproxy '*' -m 20 -w 'status=%%{http_code}' %s 'http://%s%s'", options,
                 address_text(server->http).text, path)
        ->output;
}

static const ShellResult *health(const ServerProcess *server)
{
    return shell("craterfall-server health --http %s", address_text(server->http).text);
}

TEST(metrics_follow_what_happens_and_hold_no_players_text)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--max-players", "1"));
    const char *page = fetch(&server, "", "/metrics");
    assert_true(metric(page, "craterfall_players") == 0 && metric(page, "craterfall_sent_bytes_total") == 0 &&
                metric(page, "craterfall_round_trip_mean_seconds") == 0);

    Client *client = visit(&server, (ClientConfig){.name = "Mallory"});
    PLAY_UNTIL(client, client_is_live(client) && client_view(client)->tick >= 10);
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_SERVER_FULL);
    client_send(client, &(Message){MESSAGE_REPAIR});
    PLAY_UNTIL(client, strstr(process_read(&server.process), " repair "));
    assert_result(shell("mkdir '%s/bans.txt'", server.data_dir), 0, "");
    assert_result(ctl(&server, "ban 192.0.2.1"), 1, "Is a directory");

    page = fetch(&server, "", "/metrics");
    static const char *const ones[] = {
        "craterfall_players",           "craterfall_rooms",
        "craterfall_matches",           "craterfall_repairs_total",
        "craterfall_disk_errors_total", "craterfall_refusals_total{reason=\"server_full\"}"};
    for (int i = 0; i < COUNT_OF(ones); i++)
        assert_int_equal(metric(page, ones[i]), 1);
    static const char *const positive[] = {"craterfall_sent_bytes_total", "craterfall_received_bytes_total",
                                           "craterfall_round_trip_max_seconds", "craterfall_tick_duration_seconds_sum",
                                           "process_resident_memory_bytes"};
    for (int i = 0; i < COUNT_OF(positive); i++)
        assert_true(metric(page, positive[i]) > 0);
    assert_between(metric(page, "craterfall_packet_loss_max_ratio"), 0, 1);
    double ticks = metric(page, "craterfall_tick_duration_seconds_count");
    assert_true(ticks >= 10);
    assert_between(metric(page, "craterfall_tick_duration_seconds_bucket{le=\"0.25\"}"), 1, ticks);
    assert_int_equal(metric(page, "craterfall_disconnects_total{reason=\"server_full\"}"), 0);
    assert_lacks(page, "Mallory");
    client_destroy(client);
    finish(&server);
}

TEST(metrics_pass_promtool)
{
    if (shell("command -v promtool")->status != 0)
        skip();
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_contains(fetch(&server, "-o metrics.txt", "/metrics"), "status=200");
    const ShellResult *result = shell("promtool check metrics <metrics.txt");
    assert_string_equal(result->output, "");
    assert_int_equal(result->status, 0);
    finish(&server);
}

TEST(a_draining_server_is_healthy_but_not_ready_and_exits_when_its_last_player_leaves)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_string_equal(fetch(&server, "", "/readyz?from=probe"), "serving\nstatus=200");
    Client *client = visit(&server, (ClientConfig){0});
    PLAY_UNTIL(client, client_is_live(client));
    assert_result(ctl(&server, "drain"), 0, "Draining");
    assert_string_equal(fetch(&server, "", "/readyz"), "draining\nstatus=503");
    assert_string_equal(fetch(&server, "", "/healthz"), "ok\nstatus=200");
    client_destroy(client);
    assert_int_equal(process_end(&server.process, 0, PATIENCE_MS), 0);
    assert_result(health(&server), 1, "no answer from 127.0.0.1:");
    server_process_destroy(&server);
}

TEST(health_fails_while_the_loop_is_stuck_on_a_log_that_nobody_reads)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_result(health(&server), 0, "ok");
    assert_result(shell("CRATERFALL_HTTP=0.0.0.0:%u craterfall-server health", server.http.port), 0, "ok");

    /* The server's own pipe, filled to the brim. */
    int size = fcntl(server.process.output, F_GETPIPE_SZ);
    assert_result(shell("head -c %d /dev/zero | tr '\\0' . >/proc/%d/fd/1", size, server.process.id), 0, "");
    kill(server.process.id, SIGHUP);
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; health(&server)->status == 0;)
        assert_true(clock_now_ms() < deadline);
    assert_logged(&server, " reloaded ");
    assert_result(health(&server), 0, "ok");
    finish(&server);
}

TEST(other_requests_and_a_taken_port_are_refused)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_contains(fetch(&server, "", "/server.key"), "status=404");
    assert_contains(fetch(&server, "-X DELETE", "/healthz"), "status=501");
    assert_contains(fetch(&server, "-H \"Padding: $(printf %9000d 0)\"", "/healthz"), "status=400");
    assert_contains(fetch(&server, "-X GET -H 'Content-Length: 1000000000' -d x", "/healthz"), "status=413");
    assert_contains(fetch(&server, "-I", "/healthz"), "status=200");
    assert_result(
        shell("craterfall-server --bind 127.0.0.1 --port 0 --data-dir other --http %s", address_text(server.http).text),
        1, "Address already in use; set http to another");
    assert_result(shell("craterfall-server --http 8080 --check-config"), 1, "http: '8080' is not ADDRESS:PORT");
    assert_result(shell("craterfall-server --check-config"), 0, "\nhttp = 127.0.0.1:27851\n");
    finish(&server);
}

/* Whatever there still is to read. */
static bool is_cut_off(int caller)
{
    return poll(&(struct pollfd){caller, POLLRDHUP, 0}, 1, 5000) == 1;
}

TEST(a_caller_that_asks_on_and_reads_nothing_is_cut_off)
{
    static const char request[] = "GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n";
    static char requests[1000][sizeof request - 1];
    for (int i = 0; i < COUNT_OF(requests); i++)
        memcpy(requests[i], request, sizeof requests[i]);
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    int caller = call_at(server.http);
    setsockopt(caller, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 1}, sizeof(struct timeval));

    /* The kernel's buffers take some. */
    size_t sent = 0;
    while (sent < 128 << 20 && send(caller, requests, sizeof requests, MSG_NOSIGNAL) == sizeof requests)
        sent += sizeof requests;
    assert_between(sent, 1, 64 << 20);
    assert_true(is_cut_off(caller));
    assert_result(health(&server), 0, "ok");
    close(caller);
    finish(&server);
}

TEST(a_chunk_size_that_never_ends_is_cut_off)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    int caller = call_at(server.http);
    char request[20000];
    TEXT_FORMAT(request, "GET /healthz HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n%019000d", 0);
    assert_int_equal(send(caller, request, strlen(request), MSG_NOSIGNAL), strlen(request));
    assert_true(is_cut_off(caller));
    assert_result(health(&server), 0, "ok");
    close(caller);
    finish(&server);
}

TEST(idle_callers_give_way_to_newer_ones_and_never_keep_a_probe_from_its_answer)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    /* All are waiting at once, the probe first. */
    kill(server.process.id, SIGSTOP);
    assert_int_equal(waitpid(server.process.id, NULL, WUNTRACED), server.process.id);
    int probe = call_at(server.http);
    dprintf(probe, "GET /healthz HTTP/1.0\r\n\r\n");
    int idle[100];
    for (int i = 0; i < COUNT_OF(idle); i++)
        idle[i] = call_at(server.http);
    kill(server.process.id, SIGCONT);

    char answer[256] = "";
    assert_true(read(probe, answer, sizeof answer - 1) > 0);
    assert_contains(answer, " 200 OK");
    close(probe);
    assert_result(health(&server), 0, "ok");
    assert_only_the_latest_are_open(idle, COUNT_OF(idle), 63);
    finish(&server);
}

TEST(a_server_that_is_out_of_descriptors_rests_and_answers_once_it_has_some)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_result(health(&server), 0, "ok");
    struct rlimit usual;
    assert_int_equal(prlimit(server.process.id, RLIMIT_NOFILE, NULL, &usual), 0);
    assert_int_equal(prlimit(server.process.id, RLIMIT_NOFILE, &(struct rlimit){3, usual.rlim_max}, NULL), 0);
    int probe = call_at(server.http);
    dprintf(probe, "GET /healthz HTTP/1.0\r\n\r\n");
    assert_int_equal(poll(&(struct pollfd){probe, POLLIN, 0}, 1, 300), 0);
    /* One that tried again and again at once would never be found asleep. */
    const char *status = "";
    for (int tries = 0; tries < 100 && !strstr(status, "sleeping"); tries++, clock_sleep_ms(10))
        status = shell("grep State: /proc/%d/status", server.process.id)->output;
    assert_contains(status, "sleeping");

    assert_int_equal(prlimit(server.process.id, RLIMIT_NOFILE, &usual, NULL), 0);
    char answer[256] = "";
    assert_true(read(probe, answer, sizeof answer - 1) > 0);
    assert_contains(answer, " 200 OK");
    close(probe);
    finish(&server);
}

RUN_TESTS(CASE(metrics_follow_what_happens_and_hold_no_players_text), CASE(metrics_pass_promtool),
          CASE(a_draining_server_is_healthy_but_not_ready_and_exits_when_its_last_player_leaves),
          CASE(health_fails_while_the_loop_is_stuck_on_a_log_that_nobody_reads),
          CASE(other_requests_and_a_taken_port_are_refused), CASE(a_caller_that_asks_on_and_reads_nothing_is_cut_off),
          CASE(a_chunk_size_that_never_ends_is_cut_off),
          CASE(idle_callers_give_way_to_newer_ones_and_never_keep_a_probe_from_its_answer),
          CASE(a_server_that_is_out_of_descriptors_rests_and_answers_once_it_has_some))
