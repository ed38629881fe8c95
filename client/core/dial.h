/* One attempt at a connection: from the first datagram to a channel that is ready for secrets. */
#pragma once

#include "proto/connection.h"
#include "proto/farewell.h"

typedef struct Dial {
    Link *link; /* NULL unless it is open */
    Peer *peer; /* NULL once the other side has closed */
    Connection *connection;
    bool is_secure;
    Millis opened_ms, heard_ms;
    uint64_t bytes_heard;
    Welcome welcome;
    uint32_t closing_code;
} Dial;

typedef enum DialNews {
    DIAL_NOTHING,
    DIAL_SECURED, /* the server's key is in `welcome`: check it before saying anything */
    DIAL_MESSAGE,
    DIAL_CLOSED,
} DialNews;

/* Each has a socket of its own, so that a second attempt does not share the fate of the first. */
bool dial_open(Dial *dial, Address address, Millis now, Error *error);

/* Call until it gives DIAL_NOTHING. A malformed message closes it. */
DialNews dial_poll(Dial *dial, Millis now, Message *message);

/* Says goodbye, if it is still open, and leaves it zeroed. */
void dial_close(Dial *dial);
