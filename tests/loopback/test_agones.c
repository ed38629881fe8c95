/* The Agones lifecycle, against a stand-in for the sidecar on loopback. */
#include "hosting.h"

#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct Sidecar {
    int socket;
    const char *state;
    int status;
    char heard[4096]; /* a line for each request: method, path and body */
} Sidecar;

/* It holds its port, but refuses connections until it is told to listen. */
static Sidecar start_beside_sidecar(ServerProcess *server)
{
    Sidecar sidecar = {hold_port(address_loopback(0).host), "Ready", 200};
    char port[8];
    TEXT_FORMAT(port, "%u", udp_port(sidecar.socket));
    setenv("AGONES_SDK_HTTP_PORT", port, true);
    start(server, OPTIONS("--agones-idle-seconds", "1"));
    unsetenv("AGONES_SDK_HTTP_PORT");
    return sidecar;
}

static bool is_whole(const char *request)
{
    const char *gap = strstr(request, "\r\n\r\n");
    const char *length = strstr(request, "Content-Length:");
    return gap && strlen(gap + 4) >= (length ? strtoul(strchr(length, ':') + 1, NULL, 10) : 0);
}

/* Answers a request if one is waiting, and returns whether it has heard this line by now. */
static bool hears(Sidecar *sidecar, const char *line)
{
    if (poll(&(struct pollfd){sidecar->socket, POLLIN, 0}, 1, 5) == 1) {
        int caller = accept(sidecar->socket, NULL, NULL);
        char request[1024] = "";
        while (!is_whole(request))
            assert_true(read(caller, request + strlen(request), sizeof request - 1 - strlen(request)) > 0);
        TEXT_APPEND(sidecar->heard, "%.*s%s\n", (int)(strstr(request, "HTTP/") - request), request,
                    strstr(request, "\r\n\r\n") + 4);
        char body[64] = "{}";
        if (strstr(request, "GET /gameserver "))
            TEXT_FORMAT(body, "{\"status\":{\"state\":\"%s\"}}", sidecar->state);
        dprintf(caller, "HTTP/1.1 %d -\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s", sidecar->status,
                strlen(body), body);
        close(caller);
    }
    return strstr(sidecar->heard, line) != NULL;
}

static void await(Sidecar *sidecar, const char *line)
{
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; !hears(sidecar, line);)
        if (clock_now_ms() > deadline)
            fail_msg("no '%s' in: %s", line, sidecar->heard);
}

static void assert_shuts_down(ServerProcess *server, Sidecar *sidecar)
{
    await(sidecar, "POST /shutdown {}\n");
    assert_int_equal(process_end(&server->process, 0, PATIENCE_MS), 0);
    server_process_destroy(server);
    close(sidecar->socket);
}

TEST(it_waits_for_a_late_sidecar_is_allocated_by_its_first_player_and_shuts_down_once_empty)
{
    ServerProcess server = {0};
    Sidecar sidecar = start_beside_sidecar(&server);
    assert_logged(&server, " agones_error ");
    listen(sidecar.socket, 4);
    sidecar.status = 503;
    await(&sidecar, "POST /ready {}\n");
    sidecar = (Sidecar){sidecar.socket, "Ready", 200};
    await(&sidecar, "POST /ready {}\n");
    await(&sidecar, "POST /health {}\n");
    assert_lacks(sidecar.heard, "/allocate");
    assert_lacks(sidecar.heard, "/shutdown");

    Client *client = visit(&server, (ClientConfig){.room = "den"});
    PLAY_UNTIL(client, hears(&sidecar, "POST /allocate {}\n"));
    *sidecar.heard = '\0';
    Millis idle_ends = clock_now_ms() + 1200;
    PLAY_UNTIL(client, hears(&sidecar, "POST /health {}\n") && clock_now_ms() > idle_ends);
    assert_lacks(sidecar.heard, "/ready");
    assert_lacks(sidecar.heard, "/allocate");
    assert_true(client_is_in_room(client));
    client_destroy(client);
    assert_shuts_down(&server, &sidecar);
}

TEST(one_that_agones_allocates_and_nobody_visits_shuts_down_too)
{
    ServerProcess server = {0};
    Sidecar sidecar = start_beside_sidecar(&server);
    listen(sidecar.socket, 4);
    sidecar.state = "Allocated";
    assert_shuts_down(&server, &sidecar);
    assert_lacks(sidecar.heard, "/allocate");
}

TEST(sigterm_is_passed_on_and_a_mute_sidecar_does_not_hold_it_up)
{
    ServerProcess server = {0};
    Sidecar sidecar = start_beside_sidecar(&server);
    listen(sidecar.socket, 4);
    await(&sidecar, "GET /gameserver \n");
    kill(server.process.id, SIGTERM);
    assert_shuts_down(&server, &sidecar);

    sidecar = start_beside_sidecar(&server);
    listen(sidecar.socket, 4);
    finish(&server);
    close(sidecar.socket);
}

TEST(a_call_that_fails_before_it_is_sent_is_tried_again)
{
    ServerProcess server = {0};
    Sidecar sidecar = start_beside_sidecar(&server);
    assert_logged(&server, " agones_error ");
    listen(sidecar.socket, 4);
    await(&sidecar, "POST /ready {}\n");

    /* With no descriptor to be had. */
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(prlimit(server.process.id, RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}, NULL), 0);
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; occurrences(process_read(&server.process), "agones_error") < 2;
         hears(&sidecar, ""))
        assert_true(clock_now_ms() < deadline);
    assert_int_equal(prlimit(server.process.id, RLIMIT_NOFILE, &usual, NULL), 0);
    *sidecar.heard = '\0';
    await(&sidecar, "POST /health {}\n");
    kill(server.process.id, SIGTERM);
    assert_shuts_down(&server, &sidecar);
}

TEST(a_call_that_is_never_answered_is_given_up_and_tried_again)
{
    ServerProcess server = {0};
    Sidecar sidecar = start_beside_sidecar(&server);
    listen(sidecar.socket, 4);
    await(&sidecar, "POST /ready {}\n");
    assert_int_equal(poll(&(struct pollfd){sidecar.socket, POLLIN, 0}, 1, PATIENCE_MS), 1);
    int ignored = accept(sidecar.socket, NULL, NULL);
    *sidecar.heard = '\0';
    await(&sidecar, "POST /health {}\n");
    close(ignored);
    kill(server.process.id, SIGTERM);
    assert_shuts_down(&server, &sidecar);
}

RUN_TESTS(CASE(a_call_that_is_never_answered_is_given_up_and_tried_again),
          CASE(it_waits_for_a_late_sidecar_is_allocated_by_its_first_player_and_shuts_down_once_empty),
          CASE(one_that_agones_allocates_and_nobody_visits_shuts_down_too),
          CASE(sigterm_is_passed_on_and_a_mute_sidecar_does_not_hold_it_up),
          CASE(a_call_that_fails_before_it_is_sent_is_tried_again))
