#include "core/dial.h"

bool dial_open(Dial *dial, Address address, Millis now, Error *error)
{
    *dial = (Dial){.opened_ms = now, .heard_ms = now};
    dial->link = link_dial(address, PROTOCOL_VERSION, now, &dial->peer, error);
    if (dial->link)
        dial->connection = connection_create(dial->peer, SIDE_CLIENT);
    return dial->link;
}

static DialNews take(Dial *dial, const LinkEvent *event, Message *message)
{
    if (connection_read(dial->connection, event, message)) {
        if (dial->is_secure)
            return DIAL_MESSAGE;
        dial->welcome = message->welcome;
        dial->is_secure =
            message->kind == MESSAGE_WELCOME && connection_take_welcome(dial->connection, &message->welcome);
        if (dial->is_secure)
            return DIAL_SECURED;
    }
    dial->closing_code = farewell_code(FAREWELL_MALFORMED);
    peer_abandon(dial->peer, dial->closing_code);
    dial->peer = NULL;
    return DIAL_CLOSED;
}

DialNews dial_poll(Dial *dial, Millis now, Message *message)
{
    if (!dial->peer)
        return DIAL_NOTHING;
    for (LinkEvent event; link_poll(dial->link, now, &event);) {
        if (event.kind == LINK_RECEIVED)
            return take(dial, &event, message);
        if (event.kind == LINK_CLOSED) {
            dial->closing_code = event.code;
            dial->peer = NULL;
            link_flush(dial->link, now);
            return DIAL_CLOSED;
        }
        connection_say_hello(dial->connection);
    }
    /* ENet's own pings count too: in a lobby nothing else may come for minutes. */
    uint64_t bytes = link_traffic(dial->link).bytes_received;
    if (bytes != dial->bytes_heard)
        dial->heard_ms = now;
    dial->bytes_heard = bytes;
    return DIAL_NOTHING;
}

void dial_close(Dial *dial)
{
    if (dial->peer)
        peer_abandon(dial->peer, farewell_code(FAREWELL_QUIT));
    connection_destroy(dial->connection);
    link_destroy(dial->link);
    *dial = (Dial){0};
}
