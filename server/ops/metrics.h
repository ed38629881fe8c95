/* The server's figures, in Prometheus's text format. No label holds anything that a player chose. */
#pragma once

#include "server/server.h"

#include <event2/buffer.h>
#include <time.h>

enum {
    TICK_BUCKETS = 11
};

/* What takes a clock to measure, which the core does not have. */
typedef struct Meters {
    time_t started_at;
    uint64_t ticks_within[TICK_BUCKETS];
    uint64_t ticks;
    int64_t tick_ns;
} Meters;

/* For an update that stepped this many ticks, which share its time. */
void meters_take_ticks(Meters *meters, uint64_t ticks, int64_t duration_ns);

void metrics_write(struct evbuffer *out, const Server *server, const Meters *meters);
