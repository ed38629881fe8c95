#include "proto/connection.h"

#include "base/memory.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    MAX_CHUNK_BACKLOG = 32 << 10
}; /* ENet has one 64 KiB window for all that is reliable */

_Static_assert(STREAM_HEADER_BYTES == crypto_secretstream_xchacha20poly1305_HEADERBYTES, "secretstream's header");

typedef struct StreamKeys {
    Key receive, send;
} StreamKeys;

struct Connection {
    Peer *peer;
    Side side;
    KeyPair session_keys;
    Key receive_key;
    bool can_seal, can_open;
    crypto_secretstream_xchacha20poly1305_state sealer, opener;
};

Connection *connection_create(Peer *peer, Side side)
{
    Connection *connection = NEW(Connection);
    connection->peer = peer;
    connection->side = side;
    return connection;
}

void connection_destroy(Connection *connection)
{
    if (connection)
        sodium_memzero(connection, sizeof *connection);
    free(connection);
}

static void make_session_keys(Connection *connection)
{
    Key seed = key_random();
    connection->session_keys = key_pair_from_seed(&seed);
}

static Key combine(const Key *first, const Key *second)
{
    Key both[] = {*first, *second};
    return bytes_digest((Bytes){(const uint8_t *)both, sizeof both});
}

static void start_sealing(Connection *connection, const StreamKeys *lasting, const StreamKeys *fresh, Stream *stream)
{
    Key send_key = combine(&lasting->send, &fresh->send);
    connection->receive_key = combine(&lasting->receive, &fresh->receive);
    crypto_secretstream_xchacha20poly1305_init_push(&connection->sealer, stream->header, send_key.bytes);
    sodium_memzero(&connection->session_keys.secret_key, sizeof(Key));
    connection->can_seal = true;
}

static bool exchange(const Connection *connection, const KeyPair *own, const Key *other, StreamKeys *keys)
{
    return (connection->side == SIDE_SERVER ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
               keys->receive.bytes, keys->send.bytes, own->public_key.bytes, own->secret_key.bytes, other->bytes) == 0;
}

void connection_say_hello(Connection *connection)
{
    make_session_keys(connection);
    connection_send(connection, &(Message){MESSAGE_HELLO, .hello = {connection->session_keys.public_key}});
}

bool connection_welcome(Connection *connection, const Hello *hello, const KeyPair *server_keys, bool is_key_kept)
{
    if (connection->can_seal)
        return false;
    make_session_keys(connection);
    StreamKeys lasting;
    StreamKeys fresh;
    if (!exchange(connection, server_keys, &hello->key, &lasting) ||
        !exchange(connection, &connection->session_keys, &hello->key, &fresh))
        return false;
    Message reply = {MESSAGE_WELCOME, .welcome = {server_keys->public_key, connection->session_keys.public_key,
                                                  .is_key_kept = is_key_kept}};
    start_sealing(connection, &lasting, &fresh, &reply.welcome.stream);
    connection_send(connection, &reply);
    return true;
}

bool connection_take_welcome(Connection *connection, const Welcome *welcome)
{
    StreamKeys lasting;
    StreamKeys fresh;
    if (connection->can_seal || !exchange(connection, &connection->session_keys, &welcome->server_key, &lasting) ||
        !exchange(connection, &connection->session_keys, &welcome->session_key, &fresh))
        return false;
    Message reply = {.kind = MESSAGE_STREAM};
    start_sealing(connection, &lasting, &fresh, &reply.stream);
    connection_send(connection, &reply);
    return connection_take_stream(connection, &welcome->stream);
}

bool connection_take_stream(Connection *connection, const Stream *stream)
{
    if (!connection->can_seal || connection->can_open)
        return false;
    connection->can_open = crypto_secretstream_xchacha20poly1305_init_pull(&connection->opener, stream->header,
                                                                           connection->receive_key.bytes) == 0;
    return connection->can_open;
}

void connection_send(Connection *connection, const Message *message)
{
    const MessageType *type = &MESSAGE_TYPES[message->kind];
    uint8_t plain[MAX_PACKET_BYTES];
    Bytes bytes = message_write(message, &BIT_WRITER(plain));
    if (type->is_open) {
        peer_send(connection->peer, type->lane, bytes);
    } else if (connection->can_seal) {
        uint8_t sealed[MAX_PACKET_BYTES + crypto_secretstream_xchacha20poly1305_ABYTES];
        unsigned long long size = 0;
        crypto_secretstream_xchacha20poly1305_push(&connection->sealer, sealed, &size, bytes.data, bytes.size, NULL, 0,
                                                   0);
        connection_send(connection, &(Message){MESSAGE_SEALED, .tail = {sealed, size}});
    }
}

bool connection_read(Connection *connection, const LinkEvent *event, Message *message)
{
    Side sender = connection->side == SIDE_SERVER ? SIDE_CLIENT : SIDE_SERVER;
    if (!message_read(message, event->bytes, sender) || !MESSAGE_TYPES[message->kind].is_open ||
        MESSAGE_TYPES[message->kind].lane != event->lane)
        return false;
    if (message->kind != MESSAGE_SEALED)
        return true;

    /* No encrypted message has a tail, so nothing points into this afterwards. */
    uint8_t plain[MAX_PACKET_BYTES];
    unsigned long long size = 0;
    return connection->can_open && message->tail.size <= sizeof plain &&
           crypto_secretstream_xchacha20poly1305_pull(&connection->opener, plain, &size, NULL, message->tail.data,
                                                      message->tail.size, NULL, 0) == 0 &&
           message_read(message, (Bytes){plain, size}, sender) && !MESSAGE_TYPES[message->kind].is_open;
}

bool connection_send_chunks(Connection *connection, MessageKind kind, Bytes whole, size_t *sent)
{
    while (*sent < whole.size && peer_backlog(connection->peer) + CHUNK_BYTES <= MAX_CHUNK_BACKLOG) {
        Bytes piece = {whole.data + *sent, min_size(CHUNK_BYTES, whole.size - *sent)};
        connection_send(connection, &(Message){kind, .chunk = {(int32_t)whole.size, *sent == 0}, .tail = piece});
        *sent += piece.size;
    }
    return *sent == whole.size;
}

bool chunk_gather(const Message *chunk, Buffer *gathered)
{
    size_t total = (size_t)chunk->chunk.total_bytes;
    if (gathered->size >= total || chunk->tail.size != min_size(CHUNK_BYTES, total - gathered->size))
        return false;
    buffer_append(gathered, chunk->tail.data, chunk->tail.size);
    return true;
}
