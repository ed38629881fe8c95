/* Discovery datagrams, which share the game's port: a mark, the asker's nonce, and then padding in a query or the
 * server's payload in a reply. A query is as large as any reply, so a forged one cannot amplify an attack. */
#pragma once

#include "base/buffer.h"

enum {
    BEACON_HEADER_BYTES = 16,
    MAX_BEACON_PAYLOAD = 112,
    BEACON_QUERY_BYTES = BEACON_HEADER_BYTES + MAX_BEACON_PAYLOAD,
};

typedef struct BeaconDatagram {
    uint8_t data[BEACON_QUERY_BYTES];
    size_t size;
} BeaconDatagram;

BeaconDatagram beacon_query(uint64_t nonce);

/* False if the datagram is not a whole query. */
bool beacon_answer(Bytes query, Bytes payload, BeaconDatagram *reply);

bool beacon_read_reply(Bytes reply, uint64_t *nonce, Bytes *payload);
