#include "app/local_server.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GOODBYE_MS = 250
};

struct LocalServer {
    Server *server;
    uint16_t port;
    pthread_t thread;
    int bell[2]; /* a pipe that wakes the thread */
    atomic_bool is_paused, is_stopping;
};

static void wait_for(LocalServer *local, int socket, Millis timeout)
{
    struct pollfd watched[] = {{local->bell[0], POLLIN, 0}, {socket, POLLIN, 0}};
    poll(watched, COUNT_OF(watched), timeout == NEVER ? -1 : (int)max_int64(timeout, 0));
    for (char ring; watched[0].revents && read(local->bell[0], &ring, 1) > 0;) {
    }
}

static void *serve(void *argument)
{
    LocalServer *local = argument;
    Server *server = local->server;
    Millis paused_ms = 0;
    while (!local->is_stopping) {
        Millis before = clock_now_ms();
        if (local->is_paused) {
            wait_for(local, NONE, NEVER);
            paused_ms += clock_now_ms() - before;
            continue;
        }
        Millis next = server_update(server, before - paused_ms);
        wait_for(local, server_is_ticking(server) ? NONE : server_socket(server),
                 next == NEVER ? NEVER : next + paused_ms - clock_now_ms());
    }

    server_update(server, clock_now_ms() - paused_ms);
    bool has_guests = server_stop(server) > 0;
    for (Millis deadline = clock_now_ms() + GOODBYE_MS;
         has_guests && clock_now_ms() < deadline && !server_is_empty(server);
         wait_for(local, server_socket(server), TICK_MS))
        server_update(server, clock_now_ms() - paused_ms);
    return NULL;
}

LocalServer *local_server_start(Server *server, Error *error)
{
    LocalServer *local = NEW(LocalServer);
    local->server = server;
    local->port = server_port(server);
    int failure =
        pipe2(local->bell, O_CLOEXEC | O_NONBLOCK) == 0 ? pthread_create(&local->thread, NULL, serve, local) : errno;
    if (!failure)
        return local;
    error_set(error, "cannot start the game's own server: %s", strerror(failure));
    server_destroy(server);
    free(local);
    return NULL;
}

static void ring(const LocalServer *local)
{
    /* If the pipe is full, the thread is about to wake anyway. */
    (void)!write(local->bell[1], "", 1);
}

void local_server_stop(LocalServer *local)
{
    if (!local)
        return;
    local->is_stopping = true;
    ring(local);
    pthread_join(local->thread, NULL);
    server_destroy(local->server);
    close(local->bell[0]);
    close(local->bell[1]);
    free(local);
}

uint16_t local_server_port(const LocalServer *local)
{
    return local->port;
}

void local_server_pause(LocalServer *local, bool is_paused)
{
    if (atomic_exchange(&local->is_paused, is_paused) != is_paused)
        ring(local);
}
