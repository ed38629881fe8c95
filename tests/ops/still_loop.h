/* A libevent loop whose time stands still until the test moves it. */
#pragma once

#include "link/clock.h"
#include "support/check.h"

#include <event2/event.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENT_TURNS = 30000,
    SETTLING_TURNS = 8,
};

static Millis still_ms = 100000;
static Millis coarse_step_ms = 1; /* how the kernel's cheaper clock moves, which libevent reads unless told otherwise */

/* In place of the C library's, for libevent and clock_now_ms alike. */
// NOLINTNEXTLINE(misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *time)
{
    Millis now = still_ms - (clock == CLOCK_MONOTONIC_COARSE ? still_ms % coarse_step_ms : 0);
    *time = (struct timespec){now / 1000, now % 1000 * 1000000};
    return 0;
}

static inline void turn(struct event_base *loop)
{
    event_base_loop(loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
}

#define TURN_UNTIL(loop, condition)                                                                                    \
    for (int turns = 0; turn(loop), !(condition); clock_sleep_ms(turns > SETTLING_TURNS))                              \
        if (++turns > PATIENT_TURNS)                                                                                   \
    fail_msg("still not: %s", #condition)

/* Before a check that nothing has happened. */
static inline void settle(struct event_base *loop)
{
    for (int i = 0; i < SETTLING_TURNS; i++)
        turn(loop);
}

static inline void pass_time(struct event_base *loop, Millis duration)
{
    settle(loop);
    still_ms += duration;
    settle(loop);
}

static inline bool is_readable(int socket)
{
    return poll(&(struct pollfd){socket, POLLIN, 0}, 1, 0) == 1;
}

/* All that comes until the other end hangs up. Closes the socket. Good until the next call. */
static inline const char *read_to_end(struct event_base *loop, int socket)
{
    static char text[1 << 14];
    size_t size = 0;
    for (ssize_t count = 1; count > 0; size += count > 0 ? (size_t)count : 0) {
        TURN_UNTIL(loop, is_readable(socket));
        count = read(socket, text + size, sizeof text - 1 - size);
    }
    text[size] = '\0';
    close(socket);
    return text;
}
