#include "link/relay.h"

#include "base/memory.h"
#include "base/random.h"
#include "link/udp.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FLOWS = 16, /* the oldest gives way */
    MAX_HELD = 4096,
};

/* One client socket, and the socket that speaks for it to the server. */
typedef struct Flow {
    Address client;
    int socket;
} Flow;

typedef struct Held {
    Millis due_ms;
    int flow;
    bool is_upward;
    size_t size;
    uint8_t data[];
} Held;

struct Relay {
    Address server;
    int socket;
    Impairment impairment;
    Random random;
    Flow flows[MAX_FLOWS];
    int flows_opened;
    Held *held[MAX_HELD];
    int held_count;
    Buffer *capture;
    RelayTraffic traffic;
};

Relay *relay_create(Address server, Impairment impairment, uint64_t seed, Error *error)
{
    int socket = udp_open(address_loopback(0), error);
    if (socket == NONE)
        return NULL;
    Relay *relay = NEW(Relay);
    relay->server = server;
    relay->socket = socket;
    relay->impairment = impairment;
    relay->random = (Random){seed};
    return relay;
}

static int flow_count(const Relay *relay)
{
    return min_int(relay->flows_opened, MAX_FLOWS);
}

void relay_destroy(Relay *relay)
{
    if (!relay)
        return;
    for (int i = 0; i < relay->held_count; i++)
        free(relay->held[i]);
    for (int i = 0; i < flow_count(relay); i++)
        udp_close(relay->flows[i].socket);
    udp_close(relay->socket);
    free(relay);
}

Address relay_address(const Relay *relay)
{
    return address_loopback(udp_port(relay->socket));
}

/* The new socket is opened first, so that it cannot get the old port. */
static void replace_socket(const Relay *relay, Flow *flow, bool has_one)
{
    Error error;
    Address local = address_loopback(0);
    int socket = udp_open(relay->server.host == local.host ? local : (Address){0}, &error);
    if (has_one)
        udp_close(flow->socket);
    flow->socket = socket;
}

static int flow_of(Relay *relay, Address client)
{
    for (int i = 0; i < flow_count(relay); i++)
        if (address_equals(relay->flows[i].client, client))
            return i;
    int flow = relay->flows_opened % MAX_FLOWS;
    relay->flows[flow].client = client;
    replace_socket(relay, &relay->flows[flow], relay->flows_opened++ >= MAX_FLOWS);
    return flow;
}

static void hold(Relay *relay, const Datagram *datagram, int flow, bool is_upward, Millis now)
{
    const Impairment *impairment = &relay->impairment;
    *(is_upward ? &relay->traffic.bytes_up : &relay->traffic.bytes_down) += datagram->size;
    relay->traffic.datagrams++;
    if (datagram->size > relay->traffic.largest)
        relay->traffic.largest = datagram->size;
    if (relay->capture)
        buffer_append(relay->capture, datagram->data, datagram->size);
    if (random_chance(&relay->random, impairment->loss_percent)) {
        relay->traffic.dropped++;
        return;
    }
    for (int copies = 1 + random_chance(&relay->random, impairment->duplicate_percent);
         copies && relay->held_count < MAX_HELD; copies--) {
        Held *held = memory_new(1, sizeof(Held) + datagram->size);
        *held = (Held){now + impairment->latency_ms / 2 + random_between(&relay->random, 0, impairment->jitter_ms),
                       flow, is_upward, datagram->size};
        memcpy(held->data, datagram->data, datagram->size);
        relay->held[relay->held_count++] = held;
    }
}

static void release_due(Relay *relay, Millis now)
{
    int kept = 0;
    for (int i = 0; i < relay->held_count; i++) {
        Held *held = relay->held[i];
        const Flow *flow = &relay->flows[held->flow];
        if (held->due_ms > now) {
            relay->held[kept++] = held;
            continue;
        }
        udp_send(held->is_upward ? flow->socket : relay->socket, held->is_upward ? relay->server : flow->client,
                 (Bytes){held->data, held->size});
        free(held);
    }
    relay->held_count = kept;
}

void relay_update(Relay *relay, Millis now)
{
    Datagram datagram;
    while (udp_receive(relay->socket, &datagram))
        hold(relay, &datagram, flow_of(relay, datagram.address), true, now);
    for (int flow = 0; flow < flow_count(relay); flow++)
        while (udp_receive(relay->flows[flow].socket, &datagram))
            hold(relay, &datagram, flow, false, now);
    release_due(relay, now);
}

void relay_impair(Relay *relay, Impairment impairment)
{
    relay->impairment = impairment;
}

void relay_change_ports(Relay *relay)
{
    for (int i = 0; i < flow_count(relay); i++)
        replace_socket(relay, &relay->flows[i], true);
}

void relay_capture(Relay *relay, Buffer *capture)
{
    relay->capture = capture;
}

RelayTraffic relay_traffic(const Relay *relay)
{
    return relay->traffic;
}
