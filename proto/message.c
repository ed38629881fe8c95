#include "proto/message.h"

#include "base/field_bits.h"
#include "proto/snapshot.h"

#include <string.h>

#define OF(member) AT(Message, member)
#define KEY(member) OF(member), GROUP(KEY_FIELDS)
#define LOW_BITS(bits) RANGE(0, (1 << (bits)) - 1)
#define BYTES RANGE(0, UINT8_MAX)
#define A_MEMBER RANGE(0, MAX_MEMBERS - 1)
#define A_SEAT RANGE(0, MAX_TEAMS - 1)

enum {
    EITHER_SIDE = SIDE_CLIENT | SIDE_SERVER,
    KIND_BITS = 5,
};

_Static_assert(MESSAGE_KIND_COUNT <= 1 << KIND_BITS, "a message's kind needs another bit");

const Field KEY_FIELDS[] = {{ARRAY_AT(Key, bytes), BYTES}, {0}};

static const Field CHUNK_FIELDS[] = {
    {OF(chunk.total_bytes), RANGE(1, MAX_UPLOAD_BYTES)}, {OF(chunk.is_first), FLAG}, {0}};

const MessageType MESSAGE_TYPES[MESSAGE_KIND_COUNT] = {
    [MESSAGE_SEALED] = {"sealed", EITHER_SIDE, EMPTY_TABLE, .is_open = true, .has_tail = true},
    [MESSAGE_CHUNK] = {"chunk", EITHER_SIDE, CHUNK_FIELDS, .is_open = true, .has_tail = true},
    [MESSAGE_SETUP] = {"setup", EITHER_SIDE, TABLE({OF(setup), GROUP(SETUP_FIELDS)})},
    [MESSAGE_CHAT] = {"chat", EITHER_SIDE,
                      TABLE({OF(chat.member), A_MEMBER}, {OF(chat.is_for_team), FLAG}, {OF(chat.text), TEXT})},

    [MESSAGE_HELLO] = {"hello", SIDE_CLIENT, TABLE({KEY(hello.key)}), .is_open = true},
    [MESSAGE_STREAM] = {"stream", SIDE_CLIENT, TABLE({ARRAY_AT(Message, stream.header), BYTES}), .is_open = true},
    [MESSAGE_JOIN] = {"join", SIDE_CLIENT,
                      TABLE({OF(join.name), TEXT}, {OF(join.room), TEXT}, {KEY(join.token)},
                            {KEY(join.server_password)}, {KEY(join.room_password)}, {OF(join.is_watching), FLAG},
                            {OF(join.look), GROUP(TEAM_LOOK_FIELDS)})},
    [MESSAGE_LIST_ROOMS] = {"list rooms", SIDE_CLIENT, TABLE({KEY(password.key)})},
    [MESSAGE_REQUEST] = {"request", SIDE_CLIENT,
                         TABLE({OF(request.kind), RANGE(0, REQUEST_KIND_COUNT - 1)},
                               {OF(request.target), RANGE(NONE, MAX_MEMBERS - 1)},
                               {OF(request.value), RANGE(0, MAX_TEAMS - 1)}, {OF(request.text), TEXT})},
    [MESSAGE_LOOK] = {"look", SIDE_CLIENT, TABLE({OF(look.seat), A_SEAT}, {OF(look.look), GROUP(TEAM_LOOK_FIELDS)})},
    [MESSAGE_PASSWORD] = {"password", SIDE_CLIENT, TABLE({KEY(password.key)})},
    [MESSAGE_INPUTS] = {"inputs", SIDE_CLIENT,
                        TABLE({OF(inputs.epoch), LOW_BITS(EPOCH_BITS)},
                              {OF(inputs.newest_snapshot), LOW_BITS(SNAPSHOT_NUMBER_BITS)},
                              {OF(inputs.earlier_snapshots), LOW_BITS(SNAPSHOT_ACK_BITS)},
                              {OF(inputs.first_tick), LOW_BITS(TICK_BITS)},
                              {OF(inputs.count), RANGE(0, MAX_PACKET_INPUTS)}),
                        .lane = LANE_LATEST, .is_open = true, .has_tail = true},
    [MESSAGE_REPAIR] = {"repair", SIDE_CLIENT, EMPTY_TABLE},

    [MESSAGE_WELCOME] = {"welcome", SIDE_SERVER,
                         TABLE({KEY(welcome.server_key)}, {KEY(welcome.session_key)},
                               {ARRAY_AT(Message, welcome.stream.header), BYTES}, {OF(welcome.is_key_kept), FLAG}),
                         .is_open = true},
    [MESSAGE_JOINED] = {"joined", SIDE_SERVER,
                        TABLE({OF(joined.member), A_MEMBER}, {KEY(joined.token)}, {OF(joined.server_name), TEXT})},
    [MESSAGE_LISTING] = {"listing", SIDE_SERVER,
                         TABLE({OF(listing.room), TEXT}, {OF(listing.rules), TEXT},
                               {OF(listing.phase), CHOICE(ROOM_PHASE_COUNT, room_phase_name)},
                               {OF(listing.players), RANGE(0, MAX_MEMBERS)}, {OF(listing.has_password), FLAG})},
    [MESSAGE_ROOM] = {"room", SIDE_SERVER, TABLE({OF(room), GROUP(ROOM_FIELDS)})},
    [MESSAGE_MEMBER] = {"member", SIDE_SERVER,
                        TABLE({OF(member.member), A_MEMBER}, {OF(member.info), GROUP(MEMBER_FIELDS)})},
    [MESSAGE_SEAT] = {"seat", SIDE_SERVER, TABLE({OF(seat.seat), A_SEAT}, {OF(seat.info), GROUP(SEAT_FIELDS)})},
    [MESSAGE_NOTICE] = {"notice", SIDE_SERVER, TABLE({OF(notice.text), TEXT}, {OF(notice.is_problem), FLAG})},
    [MESSAGE_SYNC] = {"sync", SIDE_SERVER,
                      TABLE({OF(sync.epoch), LOW_BITS(EPOCH_BITS)}, {OF(sync.tick), RANGE(0, MAX_TICK)},
                            {OF(sync.is_preview), FLAG}, {OF(sync.is_new_match), FLAG}, {OF(sync.match_id), WIDE})},
    [MESSAGE_ART] = {"art", SIDE_SERVER, CHUNK_FIELDS, LANE_BULK, .is_open = true, .has_tail = true},
    [MESSAGE_EVENTS] = {"events", SIDE_SERVER,
                        TABLE({OF(events.sequence), LOW_BITS(EVENT_SEQUENCE_BITS)},
                              {OF(events.tick), LOW_BITS(TICK_BITS)}),
                        .is_open = true, .has_tail = true},
    [MESSAGE_LAND_HASH] = {"land hash", SIDE_SERVER,
                           TABLE({OF(land_hash.hash), WIDE}, {OF(land_hash.tick), LOW_BITS(TICK_BITS)}),
                           .is_open = true},
    [MESSAGE_AMMO] = {"ammo", SIDE_SERVER,
                      TABLE({OF(ammo.team), A_SEAT},
                            {LIST_AT(Message, ammo.rounds, ammo.count), RANGE(ENDLESS_AMMO, MAX_AMMO)}),
                      .is_open = true},
    [MESSAGE_CHART] = {"chart", SIDE_SERVER, TABLE({OF(chart.team), A_SEAT}, {OF(chart.chart), GROUP(CHART_FIELDS)})},
    [MESSAGE_SNAPSHOT] = {"snapshot", SIDE_SERVER,
                          TABLE({OF(snapshot.epoch), LOW_BITS(EPOCH_BITS)},
                                {OF(snapshot.number), LOW_BITS(SNAPSHOT_NUMBER_BITS)},
                                {OF(snapshot.event_sequence), LOW_BITS(EVENT_SEQUENCE_BITS)},
                                {OF(snapshot.newest_input), RANGE(-MAX_INPUT_LEAD - 1, MAX_INPUT_LEAD)},
                                {OF(snapshot.has_lead), FLAG},
                                {OF(snapshot.input_lead), RANGE(-MAX_INPUT_LEAD - 1, MAX_INPUT_LEAD)}),
                          .lane = LANE_LATEST, .is_open = true, .has_tail = true},
};

/* The version stays first, and this wide, so that any client can tell a server of another. */
const Field SERVER_INFO_FIELDS[] = {
    {AT(ServerInfo, version), RANGE(0, UINT16_MAX)},
    {AT(ServerInfo, name), TEXT},
    {AT(ServerInfo, players), RANGE(0, MAX_LINK_PEERS)},
    {AT(ServerInfo, max_players), RANGE(0, MAX_LINK_PEERS)},
    {AT(ServerInfo, rooms), RANGE(0, MAX_LINK_PEERS)},
    {AT(ServerInfo, has_password), FLAG},
    {0},
};

Bytes message_write(const Message *message, BitWriter *writer)
{
    bits_write(writer, message->kind, KIND_BITS);
    fields_write(MESSAGE_TYPES[message->kind].fields, message, writer);
    size_t size = bits_written(writer).size;
    writer->failed |= size + message->tail.size > writer->capacity;
    if (writer->failed)
        return (Bytes){0};
    if (message->tail.size)
        memcpy(writer->data + size, message->tail.data, message->tail.size);
    return (Bytes){writer->data, size + message->tail.size};
}

bool message_read(Message *message, Bytes bytes, Side sender)
{
    BitReader reader = {.bytes = bytes};
    uint32_t kind = bits_read(&reader, KIND_BITS);
    if (kind >= MESSAGE_KIND_COUNT || !(MESSAGE_TYPES[kind].senders & (int)sender))
        return false;
    memset(message, 0, sizeof *message);
    message->kind = (MessageKind)kind;
    if (!fields_read(MESSAGE_TYPES[kind].fields, message, &reader))
        return false;
    message->tail = bits_unread(&reader);
    return MESSAGE_TYPES[kind].has_tail || message->tail.size == 0;
}
