/* Connections over ENet, with its traps handled. Nothing here blocks or reads a clock.
 *
 * Each Link belongs to one thread. Links on different threads may run at once. */
#pragma once

#include "base/buffer.h"
#include "link/address.h"
#include "link/clock.h"

enum {
    MAX_PACKET_BYTES = 1100, /* every packet fits one datagram */
    MAX_LINK_PEERS = 4095,
    LINK_SILENCE_MS = 2000, /* past this, a peer is sent little until it is heard again, and nothing on LANE_LATEST */
    LINK_TIMEOUT_MS = 15000,
};

typedef struct Link Link;
typedef struct Peer Peer;

typedef enum Lane {
    LANE_RELIABLE, /* all arrive, in order */
    LANE_LATEST,   /* may be lost, are dropped if overtaken, and never wait for another lane */
    LANE_BULK,     /* as the first, for what nothing else should wait for */
    LANE_COUNT,
} Lane;

typedef enum LinkEventKind {
    LINK_CONNECTED,
    LINK_RECEIVED,
    LINK_CLOSED, /* the Peer is gone after this */
} LinkEventKind;

typedef struct LinkEvent {
    LinkEventKind kind;
    Peer *peer;
    void *owner;   /* as set with peer_set_owner */
    uint32_t code; /* what the other side connected or closed with; 0 for a time-out */
    Lane lane;
    Bytes bytes; /* valid until the next poll */
} LinkEvent;

typedef struct LinkTraffic {
    uint64_t bytes_sent, bytes_received; /* UDP payload */
    uint64_t bad_datagrams;
} LinkTraffic;

Link *link_listen(Address address, int max_peers, Error *error);

/* A link with one peer, which is on its way to the address. */
Link *link_dial(Address address, uint32_t code, Millis now, Peer **peer, Error *error);

void link_destroy(Link *link);

/* Call until it returns false. One such round reads a bounded number of datagrams, however many are coming. */
bool link_poll(Link *link, Millis now, LinkEvent *event);

/* Sends what has been queued. */
void link_flush(Link *link, Millis now);

/* Whether it has no peer in any state, and so needs no polling until its socket is readable. */
bool link_is_idle(const Link *link);

int link_socket(const Link *link);
uint16_t link_port(const Link *link);
LinkTraffic link_traffic(const Link *link);

/* Connections from one address past this many get no answer. */
void link_limit_address(Link *link, int connections);

/* What to answer discovery queries with (see beacon.h). */
void link_set_beacon(Link *link, Bytes payload);

void peer_send(Peer *peer, Lane lane, Bytes bytes);

/* Closes once all that is queued has arrived, or after a few seconds. No more events come for this peer. */
void peer_close(Peer *peer, uint32_t code);

/* The same, but at once: it drops what is queued, and sends the code a single time. */
void peer_abandon(Peer *peer, uint32_t code);

void peer_set_owner(Peer *peer, void *owner);
Address peer_address(const Peer *peer);
int peer_round_trip_ms(const Peer *peer);

/* The share of its last few hundred packets on LANE_LATEST that were lost or overtaken on their way here. */
double peer_loss(const Peer *peer);

/* Reliable bytes that the other side has not yet acknowledged. */
size_t peer_backlog(const Peer *peer);
