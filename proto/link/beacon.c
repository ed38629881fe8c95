#include "link/beacon.h"

#include <string.h>

enum {
    MARK_BYTES = 8
};

/* To ENet, the first two bytes are a compressed datagram for no peer, which it never sends us. */
static const uint8_t QUERY_MARK[MARK_BYTES] = {0xff, 0xff, 'c', 'r', 'a', 't', 'e', '?'};
static const uint8_t REPLY_MARK[MARK_BYTES] = {0xff, 0xff, 'c', 'r', 'a', 't', 'e', '!'};

BeaconDatagram beacon_query(uint64_t nonce)
{
    BeaconDatagram query = {.size = BEACON_QUERY_BYTES};
    memcpy(query.data, QUERY_MARK, MARK_BYTES);
    memcpy(query.data + MARK_BYTES, &nonce, sizeof nonce);
    return query;
}

bool beacon_answer(Bytes query, Bytes payload, BeaconDatagram *reply)
{
    if (query.size < BEACON_QUERY_BYTES || memcmp(query.data, QUERY_MARK, MARK_BYTES) != 0)
        return false;
    memcpy(reply->data, query.data, BEACON_HEADER_BYTES);
    memcpy(reply->data, REPLY_MARK, MARK_BYTES);
    memcpy(reply->data + BEACON_HEADER_BYTES, payload.data, payload.size);
    reply->size = BEACON_HEADER_BYTES + payload.size;
    return true;
}

bool beacon_read_reply(Bytes reply, uint64_t *nonce, Bytes *payload)
{
    if (reply.size < BEACON_HEADER_BYTES || memcmp(reply.data, REPLY_MARK, MARK_BYTES) != 0)
        return false;
    memcpy(nonce, reply.data + MARK_BYTES, sizeof *nonce);
    *payload = bytes_after(reply, BEACON_HEADER_BYTES);
    return true;
}
