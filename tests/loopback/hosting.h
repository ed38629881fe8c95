/* A real server, with real client cores on the real clock, for the tests of what operators do. */
#pragma once

#include "base/text.h"
#include "core/client.h"
#include "lab/server_process.h"
#include "lab/temporary.h"
#include "link/udp.h"
#include "support/operating.h"
#include "support/scratch.h"

#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 30000
};

/* Variables that leave libevent no way to wait. */
#define NO_LOOP "EVENT_NOEPOLL=1 EVENT_NOPOLL=1 EVENT_NOSELECT=1 "

// clang-format off
#define OPTIONS(...) (const char *[]){__VA_ARGS__, NULL}
// clang-format on

/* Keeps the client going until the condition holds. */
#define PLAY_UNTIL(client, condition)                                                                                  \
    for (Millis deadline = clock_now_ms() + PATIENCE_MS; !(condition); clock_sleep_ms(5))                              \
        if (client_update(client, clock_now_ms()), clock_now_ms() > deadline)                                          \
    fail_msg("still not: %s", #condition)

#define assert_result(result, expected_status, part)                                                                   \
    do {                                                                                                               \
        const ShellResult *ran = result;                                                                               \
        assert_contains(ran->output, part);                                                                            \
        assert_int_equal(ran->status, expected_status);                                                                \
    } while (0)

#define assert_logged(server, text)                                                                                    \
    if (!process_await(&(server)->process, text, PATIENCE_MS))                                                         \
    fail_msg("no '%s' in: %s", text, process_read(&(server)->process))

static inline void start(ServerProcess *server, const char *const *options)
{
    Error error;
    assert_ok(server_process_start(server, SERVER, options, &error));
}

/* It must exit cleanly, which under the sanitizers means with no leak too. */
static inline void finish(ServerProcess *server)
{
    assert_int_equal(process_end(&server->process, SIGTERM, PATIENCE_MS), 0);
    server_process_destroy(server);
}

static inline const ShellResult *ctl(const ServerProcess *server, const char *words)
{
    return shell("craterfall-server ctl --data-dir '%s' %s", server->data_dir, words);
}

static inline const char *stored(const ServerProcess *server, const char *name)
{
    static char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/%s", server->data_dir, name);
    return path;
}

static inline void store(ServerProcess *server, const char *name, const char *text, size_t size)
{
    Error error;
    assert_ok(*server->data_dir || temporary_create(server->data_dir, &error));
    assert_ok(file_write(stored(server, name), (Bytes){(const uint8_t *)text, size}, &error));
}

/* Whether the other end has closed a connection on which it had nothing to say. */
static inline bool is_hung_up(int caller, int timeout_ms)
{
    return poll(&(struct pollfd){caller, POLLIN, 0}, 1, timeout_ms) == 1 && read(caller, &(char){0}, 1) == 0;
}

/* Of connections that have said nothing, in the order that they came. Closes them all. */
static inline void assert_only_the_latest_are_open(const int *callers, int count, int latest)
{
    for (int i = 0; i < count; i++) {
        bool is_old = i < count - latest;
        assert_int_equal(is_hung_up(callers[i], is_old ? 2000 : 0), is_old);
        close(callers[i]);
    }
}

/* Returns once it is in a room or has been refused. */
static inline Client *visit(const ServerProcess *server, ClientConfig config)
{
    config.address = server->address;
    Client *client = client_create(&config, clock_now_ms());
    PLAY_UNTIL(client, client_is_in_room(client) || client->state == CLIENT_ENDED);
    return client;
}

/* FAREWELL_QUIT for one who was let in, and left. */
static inline Farewell try_visit(const ServerProcess *server, ClientConfig config)
{
    Client *client = visit(server, config);
    Farewell farewell = client->state == CLIENT_ENDED ? client->farewell : FAREWELL_QUIT;
    client_destroy(client);
    return farewell;
}
