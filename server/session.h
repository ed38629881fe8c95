/* A connection's life, and where each of its messages goes. */
#pragma once

#include "server/state.h"

/* Refuses the peer, with a reason, if it cannot be served. */
void session_open(Server *server, Peer *peer, uint32_t version);

void session_receive(Session *session, const LinkEvent *event);

/* Takes it out of its room, and tells the client why. */
void session_close(Session *session, Farewell farewell);

/* The client closed it, or was lost. */
void session_lose(Session *session, Farewell farewell);

/* Closes it if it is too slow to join or to keep up. */
void session_check(Session *session);

void session_destroy(Session *session);

void session_send(Session *session, const Message *message);
void session_notify(Session *session, const char *format, ...) PRINTF_LIKE(2);
