/* Messages to and from one peer, encrypted where their declaration says so.
 *
 * The client sends Hello, the server Welcome, and the client Stream. The keys come from the server's lasting key, which
 * proves who it is, and from a fresh pair on each side, so a recording can be neither replayed nor opened later. */
#pragma once

#include "proto/message.h"

typedef struct Connection Connection;

Connection *connection_create(Peer *peer, Side side);

/* The peer is the caller's to close. */
void connection_destroy(Connection *connection);

/* The handshake. Each step sends its message, and returns false if the other side's was out of turn or unusable. */
void connection_say_hello(Connection *connection);
bool connection_welcome(Connection *connection, const Hello *hello, const KeyPair *server_keys, bool is_key_kept);
bool connection_take_welcome(Connection *connection, const Welcome *welcome);
bool connection_take_stream(Connection *connection, const Stream *stream);

/* A message that must be encrypted is dropped if the handshake has not got that far. */
void connection_send(Connection *connection, const Message *message);

/* Fails on whatever is malformed, forged, in the wrong lane, or open when it should be encrypted. */
bool connection_read(Connection *connection, const LinkEvent *event, Message *message);

/* Sends the next chunks of `whole`, as far as the peer's backlog allows. Returns whether all have been sent. */
bool connection_send_chunks(Connection *connection, MessageKind kind, Bytes whole, size_t *sent);

/* Adds a chunk to what has come so far. Fails if it does not belong. */
bool chunk_gather(const Message *chunk, Buffer *gathered);
