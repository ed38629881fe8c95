/* Raw datagrams, a piece each: the link's look at them before ENet's, discovery, and the codec of messages. */
#include "base/field_bits.h"
#include "harness/target.h"
#include "link/beacon.h"
#include "link/udp.h"
#include "proto/message.h"

void target_make_seeds(Sow *sow)
{
    /* ENet's header and the tag, and then a ping, reliable data and a fragment. */
    static const uint8_t enet[52] = {0x8f, 0xff, 0, 1, 0, 0, 0, 0,   0x85, 0xff, 0,
                                     1,    0x86, 0, 0, 1, 0, 2, 'h', 'i',  0x88};
    BeaconDatagram query = beacon_query(1);
    BeaconDatagram reply;
    uint8_t packet[MAX_PACKET_BYTES];
    BitWriter writer = BIT_WRITER(packet);
    fields_write(SERVER_INFO_FIELDS, &(ServerInfo){PROTOCOL_VERSION, "Den"}, &writer);
    assert_true(beacon_answer((Bytes){query.data, query.size}, bits_written(&writer), &reply));
    sow((Bytes){enet, sizeof enet});
    sow((Bytes){query.data, query.size});
    sow((Bytes){reply.data, reply.size});
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++)
        sow(message_write(&(Message){.kind = (MessageKind)kind}, &BIT_WRITER(packet)));
}

static bool survives_the_codec(Bytes bytes, Side sender)
{
    Message message;
    Message again;
    uint8_t packet[MAX_DATAGRAM];
    if (!message_read(&message, bytes, sender))
        return false;
    assert_true(message_read(&again, message_write(&message, &BIT_WRITER(packet)), sender));
    assert_true(again.kind == message.kind && fields_equal(MESSAGE_TYPES[message.kind].fields, &message, &again));
    assert_int_equal(again.tail.size, message.tail.size);
    return true;
}

static bool is_discovery_reply(Bytes bytes)
{
    uint64_t nonce = 0;
    BitReader reader = {0};
    return beacon_read_reply(bytes, &nonce, &reader.bytes) &&
           fields_read(SERVER_INFO_FIELDS, &(ServerInfo){0}, &reader);
}

/* Returns whether the link answered it or refused it. */
static bool send_to_link(Link *link, int socket, Bytes bytes)
{
    udp_send(socket, address_loopback(link_port(link)), bytes);
    for (LinkEvent event; link_poll(link, 0, &event);) {
    }
    return udp_receive(socket, &(Datagram){0}) || link_traffic(link).bad_datagrams > 0;
}

bool target_take(Bytes input)
{
    Error error;
    Link *link = link_listen(address_loopback(0), 2, &error);
    int socket = udp_open(address_loopback(0), &error);
    assert_ok(link && socket != NONE);
    link_set_beacon(link, (Bytes){(const uint8_t *)"here", 4});
    bool is_known = false;
    while (input.size) {
        Bytes piece = next_piece(&input);
        piece.size = min_size(piece.size, MAX_DATAGRAM);
        is_known |= survives_the_codec(piece, SIDE_CLIENT) || survives_the_codec(piece, SIDE_SERVER);
        is_known |= is_discovery_reply(piece);
        is_known |= send_to_link(link, socket, piece);
    }
    udp_close(socket);
    link_destroy(link);
    return is_known;
}
