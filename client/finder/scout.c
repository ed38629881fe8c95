#include "finder/scout.h"

#include "base/field_bits.h"
#include "base/text.h"
#include "link/beacon.h"
#include "link/udp.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

enum {
    ROUND_MS = 1000,
    LOST_MS = 3500,
    BROADCAST_MARK = 1, /* the lowest bit of a nonce; the rest is the time */
    MAX_REPLIES_PER_UPDATE = 256,
};

bool scout_open(Scout *scout, Error *error)
{
    *scout = (Scout){.socket = udp_open((Address){0}, error), .secret = random_mix(seed_random())};
    return scout->socket != NONE;
}

void scout_close(Scout *scout)
{
    for (int i = 0; i < scout->count; i++)
        lookup_destroy(scout->servers[i].lookup);
    if (scout->socket > 0)
        udp_close(scout->socket);
    *scout = (Scout){0};
}

void scout_watch(Scout *scout, const char *target)
{
    if (scout->count == MAX_SIGHTED)
        return;
    Sighted *server = &scout->servers[scout->count++];
    *server = (Sighted){.lookup = lookup_start(target)};
    TEXT_COPY(server->target, target);
}

bool sighted_is_up(const Sighted *server, Millis now)
{
    return server->answered_ms && now - server->answered_ms < LOST_MS;
}

static void ask(const Scout *scout, Address address, bool is_broadcast, Millis now)
{
    BeaconDatagram query = beacon_query(((uint64_t)now << 1 | is_broadcast) ^ scout->secret);
    udp_send(scout->socket, address, (Bytes){query.data, query.size});
}

static uint32_t host_of(const struct sockaddr *address)
{
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

static bool is_local_network(const struct ifaddrs *interface)
{
    unsigned wanted = IFF_UP | IFF_BROADCAST;
    return interface->ifa_addr && interface->ifa_addr->sa_family == AF_INET && interface->ifa_netmask &&
           (interface->ifa_flags & wanted) == wanted;
}

uint32_t local_network_host(void)
{
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    const struct ifaddrs *at = interfaces;
    while (at && !is_local_network(at))
        at = at->ifa_next;
    uint32_t host = at ? host_of(at->ifa_addr) : address_loopback(0).host;
    freeifaddrs(interfaces);
    return host;
}

/* On each network in turn, since 255.255.255.255 leaves by only one. With none, this machine alone is asked. */
static void ask_networks(const Scout *scout, Millis now)
{
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    for (int port = DEFAULT_PORT; port < DEFAULT_PORT + LAN_PORTS; port++) {
        int networks = 0;
        for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
            if (is_local_network(at)) {
                ask(scout, (Address){host_of(at->ifa_addr) | ~host_of(at->ifa_netmask), (uint16_t)port}, true, now);
                networks++;
            }
        }
        if (networks == 0)
            ask(scout, address_loopback((uint16_t)port), true, now);
    }
    freeifaddrs(interfaces);
}

static Sighted *add_nearby(Scout *scout, Address address)
{
    for (int i = 0; i < scout->count; i++)
        if (address_equals(scout->servers[i].address, address))
            return &scout->servers[i];
    if (scout->count == MAX_SIGHTED)
        return NULL;
    Sighted *server = &scout->servers[scout->count++];
    *server = (Sighted){.address = address};
    TEXT_COPY(server->target, address_text(address).text);
    return server;
}

static void take_reply(Scout *scout, const Datagram *datagram, Millis now)
{
    uint64_t nonce = 0;
    Bytes payload;
    if (!beacon_read_reply((Bytes){datagram->data, datagram->size}, &nonce, &payload))
        return;
    nonce ^= scout->secret;
    uint64_t ping_ms = (uint64_t)now - (nonce >> 1);
    ServerInfo info = {0};
    /* Of another version, only that is sure to be readable. */
    bool is_readable =
        fields_read(SERVER_INFO_FIELDS, &info, &(BitReader){.bytes = payload}) || info.version != PROTOCOL_VERSION;
    if (!is_readable || ping_ms > LOST_MS)
        return;
    TEXT_TIDY(info.name);

    Sighted *nearby = nonce & BROADCAST_MARK ? add_nearby(scout, datagram->address) : NULL;
    if (nearby)
        nearby->is_nearby = true;
    for (Sighted *server = scout->servers; server < scout->servers + scout->count; server++) {
        if (address_equals(server->address, datagram->address)) {
            server->answered_ms = now;
            server->ping_ms = (int)ping_ms;
            server->info = info;
        }
    }
}

void scout_update(Scout *scout, Millis now)
{
    bool is_due = now >= scout->next_round_ms;
    if (is_due) {
        scout->next_round_ms = now + ROUND_MS;
        ask_networks(scout, now);
    }
    for (Sighted *server = scout->servers; server < scout->servers + scout->count; server++) {
        bool was_known = server->address.port;
        if (server->lookup && lookup_result(server->lookup, &server->address, &(Error){0}) == LOOKUP_FOUND &&
            (is_due || !was_known))
            ask(scout, server->address, false, now);
    }
    Datagram datagram;
    for (int i = 0; i < MAX_REPLIES_PER_UPDATE && udp_receive(scout->socket, &datagram); i++)
        take_reply(scout, &datagram, now);
}
