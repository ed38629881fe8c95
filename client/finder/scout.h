/* Finds servers on the local network, and asks known ones how they are. */
#pragma once

#include "finder/lookup.h"
#include "proto/message.h"

enum {
    MAX_SIGHTED = 32,
    LAN_PORTS = 4, /* from the usual one up: where hosts are looked for */
};

typedef struct Sighted {
    char target[MAX_HOST_NAME]; /* what to join */
    bool is_nearby;             /* it answered a broadcast, rather than being asked for */
    Lookup *lookup;
    Address address;
    Millis answered_ms; /* 0 if it never has */
    int ping_ms;
    ServerInfo info;
} Sighted;

typedef struct Scout {
    int socket;
    uint64_t secret; /* hides the time in each query, so that a reply must come from someone who saw it */
    Millis next_round_ms;
    int count;
    Sighted servers[MAX_SIGHTED];
} Scout;

bool scout_open(Scout *scout, Error *error);
void scout_close(Scout *scout);

void scout_watch(Scout *scout, const char *target);
void scout_update(Scout *scout, Millis now);

bool sighted_is_up(const Sighted *server, Millis now);

/* This machine's address on its local network; loopback if it has none. */
uint32_t local_network_host(void);
