/* How a real server starts, sleeps and stops. */
#include "hosting.h"

#include <stdio.h>
#include <sys/wait.h>

/* For a start that is to fail. One that does not is ended. */
#define START "timeout 30 craterfall-server --bind 127.0.0.1 --http 127.0.0.1:0 "

TEST(a_damaged_or_unreadable_key_stops_the_start_and_is_left_as_it_is)
{
    assert_result(shell("mkdir damaged; echo 123 >damaged/server.key; " START "--port 0 --data-dir damaged"), 1,
                  "damaged/server.key is damaged; restore it");
    assert_string_equal(text_of_file(scratch_path("damaged/server.key")), "123\n");
    assert_result(shell("mkdir -p odd/server.key; " START "--port 0 --data-dir odd"), 1,
                  "odd/server.key: Is a directory");
}

TEST(a_taken_game_port_stops_the_start_and_is_what_is_reported)
{
    Error error;
    int taken = udp_open(address_loopback(0), &error);
    int held = hold_port(address_loopback(0).host);
    assert_int_equal(listen(held, 1), 0);
    char port[16];
    TEXT_FORMAT(port, ":%u", udp_port(taken));
    assert_result(shell(START "--port %u --data-dir taken --http off", udp_port(taken)), 1, port);
    const ShellResult *result =
        shell(START "--port %u --data-dir taken --http 127.0.0.1:%u", udp_port(taken), udp_port(held));
    assert_result(result, 1, port);
    assert_lacks(result->output, "HTTP");
    close(held);
    udp_close(taken);
}

TEST(a_loop_that_cannot_be_made_stops_the_start)
{
    assert_result(shell(NO_LOOP START "--port 0 --data-dir loopless"), 1, "cannot start libevent's loop");
}

TEST(it_starts_with_standard_input_closed)
{
    ServerProcess server = {0};
    Error error;
    assert_ok(temporary_create(server.data_dir, &error));
    const char *script = "exec \"$0\" --bind 127.0.0.1 --port 0 --http off --data-dir \"$1\" <&-";
    assert_ok(process_start(&server.process, OPTIONS("sh", "-c", script, SERVER, server.data_dir), &error));
    assert_logged(&server, " listening ");
    finish(&server);
}

TEST(a_password_holds_from_the_start)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--password-file", scratch_write("secret", "hunter2\nnot this\n")));
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_SERVER_PASSWORD);
    assert_int_equal(try_visit(&server, (ClientConfig){.server_password = "hunter2"}), FAREWELL_QUIT);
    finish(&server);
}

/* Of all its threads. */
static long sleeps_of(const ServerProcess *server)
{
    const ShellResult *result =
        shell("cat /proc/%d/task/*/status | awk '/^voluntary_ctxt/ {sum += $2} END {print sum}'", server->process.id);
    return strtol(result->output, NULL, 10);
}

/* A loop that spins never wakes either, so a count of sleeps is not enough. */
static void assert_falls_asleep(const ServerProcess *server)
{
    char path[64];
    TEXT_FORMAT(path, "/proc/%d/status", server->process.id);
    Millis deadline = clock_now_ms() + PATIENCE_MS;
    for (int in_a_row = 0; in_a_row < 10; clock_sleep_ms(1)) {
        in_a_row = strstr(text_of_file(path), "(sleeping)") ? in_a_row + 1 : 0;
        assert_true(clock_now_ms() < deadline);
    }
}

TEST(an_idle_server_sleeps)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_result(ctl(&server, "reload"), 0, "Reloaded");
    assert_result(shell("craterfall-server health --http %s", address_text(server.http).text), 0, "ok");
    assert_falls_asleep(&server);
    clock_sleep_ms(200);
    long before = sleeps_of(&server);
    clock_sleep_ms(2000);
    assert_true(before > 0);
    assert_between(sleeps_of(&server) - before, 0, 2);
    finish(&server);
}

TEST(a_server_with_a_lobby_sleeps_between_its_updates)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    Client *client = visit(&server, (ClientConfig){.room = "den"});
    assert_falls_asleep(&server);
    client_destroy(client);
    finish(&server);
}

TEST(a_ticking_server_wakes_for_its_ticks_and_not_for_each_datagram)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--replay-mib", "0"));
    Client *client = visit(&server, (ClientConfig){0});
    PLAY_UNTIL(client, client_is_live(client) && client_view(client)->tick > 10);
    Error error;
    int stranger = udp_open(address_loopback(0), &error);
    Millis began_ms = clock_now_ms();
    long before = sleeps_of(&server);
    for (int i = 0; i < 400; i++, clock_sleep_ms(1)) {
        udp_send(stranger, server.address, (Bytes){(const uint8_t *)"", 0});
        client_update(client, clock_now_ms());
    }
    long sleeps = sleeps_of(&server) - before;
    double ticks = (double)(clock_now_ms() - began_ms) * TICKS_PER_SECOND / 1000;
    /* The rest is for the threads that write to the disk. */
    assert_between(sleeps, 0, 2 * ticks + 100);
    udp_close(stranger);
    client_destroy(client);
    finish(&server);
}

/* The server finds two signals and a new caller waiting at once. Returns what the caller is told. */
static const char *ask_while_it_is_told_to_stop(ServerProcess *server)
{
    assert_result(ctl(server, "status"), 0, "state = serving");
    kill(server->process.id, SIGSTOP);
    assert_int_equal(waitpid(server->process.id, NULL, WUNTRACED), server->process.id);
    /* To the thread of the loop, since another might be slow to pass them on. */
    tgkill(server->process.id, server->process.id, SIGTERM);
    tgkill(server->process.id, server->process.id, SIGINT);
    int caller = call_at(server->http);
    dprintf(caller, "GET /readyz HTTP/1.0\r\n\r\n");
    kill(server->process.id, SIGCONT);

    static char answer[256];
    ssize_t size = recv(caller, answer, sizeof answer - 1, MSG_WAITALL);
    answer[size > 0 ? size : 0] = '\0';
    close(caller);
    assert_int_equal(process_end(&server->process, 0, PATIENCE_MS), 0);
    assert_int_equal(occurrences(process_read(&server->process), " stopping "), 1);
    server_process_destroy(server);
    return answer;
}

TEST(a_stopping_server_stays_a_moment_for_a_player_who_has_not_heard_and_is_not_ready_meanwhile)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    Client *client = visit(&server, (ClientConfig){.room = "den"});
    assert_contains(ask_while_it_is_told_to_stop(&server), " 503 ");
    client_destroy(client);
}

TEST(an_empty_server_stops_at_once)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_string_equal(ask_while_it_is_told_to_stop(&server), "");
}

RUN_TESTS(CASE(a_damaged_or_unreadable_key_stops_the_start_and_is_left_as_it_is),
          CASE(a_taken_game_port_stops_the_start_and_is_what_is_reported),
          CASE(a_loop_that_cannot_be_made_stops_the_start), CASE(it_starts_with_standard_input_closed),
          CASE(a_password_holds_from_the_start), CASE(an_idle_server_sleeps),
          CASE(a_server_with_a_lobby_sleeps_between_its_updates),
          CASE(a_ticking_server_wakes_for_its_ticks_and_not_for_each_datagram),
          CASE(a_stopping_server_stays_a_moment_for_a_player_who_has_not_heard_and_is_not_ready_meanwhile),
          CASE(an_empty_server_stops_at_once))
