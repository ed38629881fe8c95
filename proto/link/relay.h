/* An impaired link: a relay on loopback that delays, drops and repeats real datagrams on their way to a server and
 * back. It runs on whatever time it is given, so a test can play ten minutes in a few seconds. */
#pragma once

#include "base/buffer.h"
#include "link/address.h"
#include "link/clock.h"

typedef struct Impairment {
    int32_t latency_ms;                      /* added to the round trip, half each way */
    int32_t jitter_ms;                       /* each datagram is held for up to this much more */
    int32_t loss_percent, duplicate_percent; /* each way */
} Impairment;

typedef struct RelayTraffic {
    uint64_t bytes_up, bytes_down; /* UDP payload, before any loss */
    uint64_t datagrams, dropped;
    size_t largest;
} RelayTraffic;

typedef struct Relay Relay;

Relay *relay_create(Address server, Impairment impairment, uint64_t seed, Error *error);
void relay_destroy(Relay *relay);

/* Where clients connect. */
Address relay_address(const Relay *relay);

void relay_update(Relay *relay, Millis now);
void relay_impair(Relay *relay, Impairment impairment);

/* Makes the clients' datagrams come from new ports, as when a home router forgets them. */
void relay_change_ports(Relay *relay);

/* From now on every datagram is added to the buffer too. */
void relay_capture(Relay *relay, Buffer *capture);

RelayTraffic relay_traffic(const Relay *relay);
