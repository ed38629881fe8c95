/* The two ends of a bare link, on loopback and on the test's own clock. */
#pragma once

#include "link/link.h"
#include "support/check.h"

enum {
    STEP_MS = 20
};

typedef struct End {
    Link *link;
    Peer *peer; /* the last to connect */
    int connections, received[LANE_COUNT];
} End;

static const uint8_t FULL[MAX_PACKET_BYTES];

static inline void poll_round(End *end, Millis now)
{
    for (LinkEvent event; link_poll(end->link, now, &event);) {
        assert_int_not_equal(event.kind, LINK_CLOSED);
        end->connections += event.kind == LINK_CONNECTED;
        if (event.kind == LINK_CONNECTED)
            end->peer = event.peer;
        else
            end->received[event.lane]++;
    }
}

static inline End open_server_for(int max_peers)
{
    Error error;
    End server = {link_listen(address_loopback(0), max_peers, &error)};
    assert_ok(server.link);
    return server;
}

static inline End open_server(void)
{
    return open_server_for(4);
}

static inline End dial(const End *server, Millis now)
{
    Error error;
    End client = {0};
    client.link = link_dial(address_loopback(link_port(server->link)), 0, now, &client.peer, &error);
    assert_ok(client.link);
    return client;
}

static inline void run_both(End *server, End *client, Millis *now, Millis duration)
{
    for (Millis end = *now + duration; *now < end; *now += STEP_MS) {
        poll_round(server, *now);
        poll_round(client, *now);
    }
}

static inline End connect_to(End *server, Millis *now)
{
    End client = dial(server, *now);
    run_both(server, &client, now, 200);
    assert_non_null(server->peer);
    return client;
}

/* Returns in how many rounds it sent something. */
static inline int run_alone(End *end, Millis *now, Millis duration)
{
    int sendings = 0;
    for (Millis last = *now + duration; *now < last; *now += STEP_MS) {
        uint64_t before = link_traffic(end->link).bytes_sent;
        poll_round(end, *now);
        sendings += link_traffic(end->link).bytes_sent > before;
    }
    return sendings;
}

static inline void assert_latest_lane_is_open(End *server, End *client, Millis now)
{
    peer_send(server->peer, LANE_LATEST, (Bytes){FULL, 1});
    link_flush(server->link, now);
    poll_round(client, now);
    assert_int_equal(client->received[LANE_LATEST], 1);
}

/* On the one peer that it has, which is half open and says no more. */
static inline void assert_gives_up_after_three_seconds(End *server, Millis *now)
{
    run_alone(server, now, 2900);
    assert_false(link_is_idle(server->link));
    run_alone(server, now, 500);
    assert_true(link_is_idle(server->link));
}
