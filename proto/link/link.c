#include "link/link.h"

#include "base/memory.h"
#include "link/beacon.h"
#include "link/fragment.h"
#include "link/tag.h"
#include "link/udp.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MTU = 1200,
    DATAGRAMS_PER_SERVICE = 256, /* ENet stops reading after this many */
    MAX_DATAGRAMS_PER_ROUND = 8192,
    MAX_SLOT_VISITS = 256 * MAX_LINK_PEERS, /* by the calls into ENet of one round */
    MAX_FLUSHES = 256,
    MAX_WAITING_BYTES = 256 << 10,
    SOCKET_BUFFER_BYTES = 4 << 20,
    SWEEP_MS = 100,
    HALF_OPEN_MS = 3000, /* to finish connecting or closing */
    SHORTEST_RESEND_CAP_MS = 250,
    SILENT_RESEND_CAP_MS = 500,
    PACKET_OVERHEAD = 64, /* so that many tiny packets count as a backlog too */
    LOSS_PACKETS = 500,   /* past this many, the counts are halved */
};

/* ENet's own figure divides resent packets by all packets, and takes minutes to settle. Gaps in the numbers of the
 * unreliable lane show the loss itself. */
typedef struct LossCount {
    uint16_t last_number;
    int32_t sent, received;
} LossCount;

struct Peer {
    ENetPeer *enet;
    void *owner;
    bool is_open; /* its events are wanted */
    bool is_silent;
    enet_uint32 heard_time; /* of its last packet, by ENet's clock */
    size_t backlog;
    LossCount loss;
    Millis unsettled_since; /* 0 unless it is half open */
};

struct Link {
    ENetHost *host;
    Peer *peers;
    size_t max_peers;
    ENetPacket *last_packet;
    size_t round_visits;
    uint32_t round_datagrams;
    bool is_drained;
    bool is_idle;
    Millis next_sweep_ms;
    LinkTraffic traffic;
    uint8_t beacon[MAX_BEACON_PAYLOAD];
    size_t beacon_size;
};

/* ENet keeps its time in a global, and gives `intercept` no context, so one link at a time is inside it. */
static pthread_mutex_t enet_lock = PTHREAD_MUTEX_INITIALIZER;
static Link *link_inside;

/* ENet takes a time of 0 to mean "never". */
static enet_uint32 enet_time_of(Millis now)
{
    return (enet_uint32)(now + 1000);
}

static void enter_enet(Link *link, Millis now)
{
    pthread_mutex_lock(&enet_lock);
    link_inside = link;
    enet_time_set(enet_time_of(now));
    /* Only errno tells why ENet stopped reading or sending. */
    errno = 0;
}

static void leave_enet(void)
{
    Link *link = link_inside;
    link->traffic.bytes_sent += link->host->totalSentData;
    link->traffic.bytes_received += link->host->totalReceivedData;
    link->host->totalSentData = link->host->totalReceivedData = link->host->totalReceivedPackets = 0;
    pthread_mutex_unlock(&enet_lock);
}

/* Each call into ENet walks all `peerCount` slots, so it is shown only those in use and a free one after them. */
static void fit_slots(Link *link)
{
    ENetHost *host = link->host;
    size_t used = host->peerCount;
    while (used && host->peers[used - 1].state == ENET_PEER_STATE_DISCONNECTED)
        link->peers[--used].unsettled_since = 0; /* no sweep will see it free */
    host->peerCount = min_size(used + 1, link->max_peers);
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Link *link = link_inside;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    BeaconDatagram reply;
    if (link->beacon_size && beacon_answer(datagram, (Bytes){link->beacon, link->beacon_size}, &reply)) {
        udp_send(host->socket, (Address){host->receivedAddress.host, host->receivedAddress.port},
                 (Bytes){reply.data, reply.size});
        return 1;
    }
    link->is_idle = false;
    fit_slots(link);
    bool is_refused = datagram_holds_fragment(datagram);
    link->traffic.bad_datagrams += is_refused;
    return is_refused;
}

static Link *create(const Address *address, int max_peers, Error *error)
{
    ENetHost *host = enet_host_create(address ? &(ENetAddress){address->host, address->port} : NULL, (size_t)max_peers,
                                      LANE_COUNT, 0, 0);
    if (!host) {
        error_set(error, "cannot open UDP %s: %s", address ? address_text(*address).text : "socket", strerror(errno));
        return NULL;
    }
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->intercept = intercept;
    host->checksum = tag_of;
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);

    Link *link = NEW(Link);
    link->host = host;
    link->peers = NEW_ARRAY(Peer, max_peers);
    link->max_peers = (size_t)max_peers;
    fit_slots(link);
    return link;
}

Link *link_listen(Address address, int max_peers, Error *error)
{
    Link *link = create(&address, max_peers, error);
    if (link) {
        link->is_idle = true;
        enet_socket_set_option(link->host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
        enet_socket_set_option(link->host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    }
    return link;
}

static Peer *open_peer(Link *link, ENetPeer *enet)
{
    Peer *peer = &link->peers[enet->incomingPeerID];
    peer->enet = enet;
    peer->is_open = true;
    peer->is_silent = false;
    peer->heard_time = link->host->serviceTime;
    peer->loss = (LossCount){0};
    /* Whatever it asked for: with less, our packets would go as reliable fragments. */
    enet->mtu = MTU;
    enet_peer_timeout(enet, 0, LINK_TIMEOUT_MS, LINK_TIMEOUT_MS);
    return peer;
}

Link *link_dial(Address address, uint32_t code, Millis now, Peer **peer, Error *error)
{
    Link *link = create(NULL, 1, error);
    if (link) {
        *peer = open_peer(link,
                          enet_host_connect(link->host, &(ENetAddress){address.host, address.port}, LANE_COUNT, code));
        link_flush(link, now);
    }
    return link;
}

void link_destroy(Link *link)
{
    if (!link)
        return;
    enet_packet_destroy(link->last_packet);
    enet_host_destroy(link->host);
    free(link->peers);
    free(link);
}

/* With no window, ENet keeps one datagram's worth in flight, where it would send the whole backlog again and again. */
static void set_silent(Peer *peer, bool is_silent)
{
    peer->is_silent = is_silent;
    peer->enet->windowSize = is_silent ? 0 : ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE;
}

/* Signed, since ENet's clock runs on during a call and so may be a little ahead. */
static int32_t ms_since(enet_uint32 time, Millis now)
{
    return (int32_t)(enet_time_of(now) - time);
}

/* ENet's lastReceiveTime is that of the last acknowledgement alone. */
static bool has_fallen_silent(const Peer *peer, Millis now)
{
    return peer->enet->lastReceiveTime && ms_since(peer->enet->lastReceiveTime, now) > LINK_SILENCE_MS &&
           ms_since(peer->heard_time, now) > LINK_SILENCE_MS;
}

/* ENet doubles its wait at each resend, so after an outage it can sit silent for as long again. */
static void bound_back_off(ENetPeer *peer, enet_uint32 shortest_cap)
{
    enet_uint32 cap = peer->lastReceiveTime ? peer->roundTripTime + 2 * peer->roundTripTimeVariance : 0;
    cap = cap > shortest_cap ? cap : shortest_cap;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > cap) {
            command->roundTripTimeout = cap;
            peer->nextTimeout = command->sentTime;
        }
    }
}

static void sweep(Link *link, Millis now)
{
    link->next_sweep_ms = now + SWEEP_MS;
    link->is_idle = true;
    for (size_t i = 0; i < link->host->peerCount; i++) {
        ENetPeer *enet = &link->host->peers[i];
        Peer *peer = &link->peers[i];
        bool is_in_use = enet->state != ENET_PEER_STATE_DISCONNECTED;
        if (peer->is_open)
            set_silent(peer, has_fallen_silent(peer, now));
        if (is_in_use) {
            link->is_idle = false;
            bound_back_off(enet, peer->is_open && peer->is_silent ? SILENT_RESEND_CAP_MS : SHORTEST_RESEND_CAP_MS);
        }
        if (!is_in_use || peer->is_open) {
            peer->unsettled_since = 0;
        } else if (!peer->unsettled_since) {
            peer->unsettled_since = now;
        } else if (now - peer->unsettled_since >= HALF_OPEN_MS) {
            enet_peer_reset(enet);
            peer->unsettled_since = 0;
        }
    }
}

static bool next_enet_event(Link *link, Millis now, ENetEvent *event)
{
    while (enet_host_check_events(link->host, event) <= 0) {
        if (link->is_drained || link->round_visits >= MAX_SLOT_VISITS ||
            link->round_datagrams >= MAX_DATAGRAMS_PER_ROUND)
            return false;
        enter_enet(link, now);
        int status = enet_host_service(link->host, event, 0);
        int cause = errno;
        uint32_t datagrams = link->host->totalReceivedPackets;
        leave_enet();
        link->round_visits += link->host->peerCount;
        link->round_datagrams += datagrams ? datagrams : 1;
        /* It stops early at a connection, a closing or a failed send, and at a datagram that is empty or oversized. */
        bool stopped_reading =
            datagrams < DATAGRAMS_PER_SERVICE && (status <= 0 || event->type == ENET_EVENT_TYPE_RECEIVE);
        link->traffic.bad_datagrams += stopped_reading && cause == 0;
        link->is_drained = stopped_reading && cause == EWOULDBLOCK;
        if (status > 0)
            return true;
    }
    return true;
}

static void count_arrival(LossCount *loss, const ENetChannel *lane)
{
    if (loss->received >= LOSS_PACKETS) {
        loss->sent /= 2;
        loss->received /= 2;
    }
    loss->sent += (uint16_t)(lane->incomingUnreliableSequenceNumber - loss->last_number);
    loss->last_number = lane->incomingUnreliableSequenceNumber;
    loss->received++;
}

static bool translate(Link *link, const ENetEvent *from, LinkEvent *event)
{
    Peer *peer = &link->peers[from->peer->incomingPeerID];
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        open_peer(link, from->peer);
        /* Or jitter makes it drop unreliable packets unasked. */
        enet_peer_throttle_configure(from->peer, 5000, 2, 0);
    }
    *event = (LinkEvent){.kind = LINK_CONNECTED, .peer = peer, .owner = peer->owner, .code = from->data};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        link->last_packet = from->packet;
        peer->heard_time = link->host->serviceTime;
        set_silent(peer, false);
        event->kind = LINK_RECEIVED;
        event->lane = (Lane)from->channelID;
        event->bytes = (Bytes){from->packet->data, from->packet->dataLength};
        if (event->lane == LANE_LATEST)
            count_arrival(&peer->loss, &from->peer->channels[LANE_LATEST]);
    }
    bool is_wanted = peer->is_open;
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        event->kind = LINK_CLOSED;
        peer->is_open = false;
        peer->owner = NULL;
    }
    return is_wanted;
}

bool link_poll(Link *link, Millis now, LinkEvent *event)
{
    if (now >= link->next_sweep_ms && !link->is_idle)
        sweep(link, now);
    for (;;) {
        enet_packet_destroy(link->last_packet);
        link->last_packet = NULL;
        ENetEvent from;
        if (!next_enet_event(link, now, &from))
            break;
        if (translate(link, &from, event))
            return true;
    }
    link->round_visits = 0;
    link->round_datagrams = 0;
    link->is_drained = false;
    return false;
}

void link_flush(Link *link, Millis now)
{
    /* A failed send loses that datagram, and makes ENet pass over all the peers after it. */
    bool has_failed = true;
    for (int i = 0; has_failed && i < MAX_FLUSHES; i++) {
        enter_enet(link, now);
        enet_host_flush(link->host);
        has_failed = errno != 0 && errno != EWOULDBLOCK;
        leave_enet();
    }
}

bool link_is_idle(const Link *link)
{
    return link->is_idle;
}

int link_socket(const Link *link)
{
    return link->host->socket;
}

uint16_t link_port(const Link *link)
{
    return udp_port(link->host->socket);
}

LinkTraffic link_traffic(const Link *link)
{
    return link->traffic;
}

void link_limit_address(Link *link, int connections)
{
    link->host->duplicatePeers = (size_t)connections;
}

void link_set_beacon(Link *link, Bytes payload)
{
    link->beacon_size = min_size(payload.size, sizeof link->beacon);
    memcpy(link->beacon, payload.data, link->beacon_size);
}

static void leave_backlog(ENetPacket *packet)
{
    ((Peer *)packet->userData)->backlog -= packet->dataLength + PACKET_OVERHEAD;
}

void peer_send(Peer *peer, Lane lane, Bytes bytes)
{
    if (lane == LANE_LATEST && peer->is_silent)
        return;
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, lane != LANE_LATEST ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet)
        return;
    if (lane != LANE_LATEST) {
        peer->backlog += bytes.size + PACKET_OVERHEAD;
        packet->userData = peer;
        packet->freeCallback = leave_backlog;
    }
    if (enet_peer_send(peer->enet, (enet_uint8)lane, packet) != 0)
        enet_packet_destroy(packet);
}

/* Either way of disconnecting may flush the host, which reads ENet's time. */
static void disconnect(Peer *peer, void (*how)(ENetPeer *, enet_uint32), uint32_t code)
{
    peer->is_open = false;
    peer->owner = NULL;
    pthread_mutex_lock(&enet_lock);
    enet_time_set(peer->enet->host->serviceTime);
    how(peer->enet, code);
    pthread_mutex_unlock(&enet_lock);
}

void peer_close(Peer *peer, uint32_t code)
{
    disconnect(peer, enet_peer_disconnect_later, code);
}

void peer_abandon(Peer *peer, uint32_t code)
{
    disconnect(peer, enet_peer_disconnect_now, code);
}

void peer_set_owner(Peer *peer, void *owner)
{
    peer->owner = owner;
}

Address peer_address(const Peer *peer)
{
    return (Address){peer->enet->address.host, peer->enet->address.port};
}

int peer_round_trip_ms(const Peer *peer)
{
    return (int)peer->enet->roundTripTime;
}

double peer_loss(const Peer *peer)
{
    return peer->loss.sent > peer->loss.received ? 1 - (double)peer->loss.received / peer->loss.sent : 0;
}

size_t peer_backlog(const Peer *peer)
{
    return peer->backlog;
}
