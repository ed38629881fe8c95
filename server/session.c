#include "server/session.h"

#include "base/memory.h"
#include "base/text.h"
#include "server/admission.h"
#include "server/chat.h"
#include "server/lobby.h"
#include "server/members.h"

#include <stdlib.h>

enum {
    JOIN_DEADLINE_MS = 20000,
    MAX_BACKLOG_BYTES = 512 << 10,
};

/* The bursts cover what piles up during an outage. */
#define PACKET_RATE RATE(200, 1, 1000)
#define REQUEST_RATE RATE(20, 1, 100)
#define REPAIR_RATE RATE(1, 5, 5)
#define REFUSAL_LINE_RATE RATE(10, 1, 200) /* so that a flood cannot fill the log; all are still counted */

static void note_refusal(Server *server, Address address, Farewell refusal)
{
    server->counts.refusals[refusal]++;
    if (allowance_take(&server->refusal_lines, REFUSAL_LINE_RATE, server->now))
        SERVER_LOG(server, "refused", LOG_TEXT("address", address_text(address).text),
                   LOG_TEXT("reason", farewell_name(refusal)));
}

void session_open(Server *server, Peer *peer, uint32_t version)
{
    Address address = peer_address(peer);
    Farewell refusal = FAREWELL_LOST;
    if (!admission_allows_connection(server, address, version, &refusal)) {
        server->counts.farewells[refusal]++;
        note_refusal(server, address, refusal);
        peer_close(peer, farewell_code(refusal));
        return;
    }
    Session *session = NEW(Session);
    session->server = server;
    session->peer = peer;
    session->connection = connection_create(peer, SIDE_SERVER);
    session->address = address;
    session->opened_ms = session->heard_ms = server->now;
    peer_set_owner(peer, session);
    server->sessions[server->session_count++] = session;
}

void session_lose(Session *session, Farewell farewell)
{
    Server *server = session->server;
    AddressText address = address_text(session->address);
    session->peer = NULL;
    server->has_closed_sessions = true;
    server->counts.farewells[farewell]++;
    if (session->room) {
        SERVER_LOG(server, "left", LOG_TEXT("player", session_name(session)),
                   LOG_TEXT("room", session->room->roster.room.name), LOG_TEXT("address", address.text),
                   LOG_TEXT("reason", farewell_name(farewell)));
        members_detach(session);
    } else if (farewell > FAREWELL_QUIT && farewell != FAREWELL_DONE && farewell != FAREWELL_REPLACED) {
        note_refusal(server, session->address, farewell);
    }
}

void session_close(Session *session, Farewell farewell)
{
    if (!session->peer)
        return;
    /* What is queued for one that cannot keep up would only hold the reason back. */
    (farewell == FAREWELL_TOO_SLOW ? peer_abandon : peer_close)(session->peer, farewell_code(farewell));
    session_lose(session, farewell);
}

void session_check(Session *session)
{
    if (session->peer && (peer_backlog(session->peer) > MAX_BACKLOG_BYTES ||
                          (!session->room && session->server->now - session->opened_ms > JOIN_DEADLINE_MS)))
        session_close(session, FAREWELL_TOO_SLOW);
}

void session_destroy(Session *session)
{
    replica_destroy(&session->replica);
    buffer_destroy(&session->upload);
    connection_destroy(session->connection);
    free(session);
}

void session_send(Session *session, const Message *message)
{
    if (session->peer)
        connection_send(session->connection, message);
}

void session_notify(Session *session, const char *format, ...)
{
    Message message = {MESSAGE_NOTICE, .notice = {.is_problem = true}};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    session_send(session, &message);
}

static void repair(Session *session)
{
    Server *server = session->server;
    if (session->replica.state != REPLICA_FOLLOWING)
        return;
    if (!allowance_take(&session->repairs, REPAIR_RATE, server->now)) {
        session_close(session, FAREWELL_TOO_FAST);
        return;
    }
    server->counts.repairs++;
    SERVER_LOG(server, "repair", LOG_TEXT("player", session_name(session)),
               LOG_TEXT("room", session->room->roster.room.name));
    replica_reset(&session->replica, REPLICA_DAMAGED);
}

static bool take_from_stranger(Session *session, const Message *message)
{
    const ServerConfig *config = &session->server->config;
    switch (message->kind) {
    case MESSAGE_HELLO:
        return connection_welcome(session->connection, &message->hello, &config->keys, config->is_key_kept);
    case MESSAGE_STREAM:
        return connection_take_stream(session->connection, &message->stream);
    case MESSAGE_JOIN:
        admission_join(session, &message->join);
        return true;
    case MESSAGE_LIST_ROOMS:
        admission_list_rooms(session, &message->password.key);
        return true;
    default:
        return false;
    }
}

static bool take_from_member(Session *session, const Message *message)
{
    const Game *game = session->room->game;
    switch (message->kind) {
    case MESSAGE_INPUTS:
        return !game || replica_take_inputs(&session->replica, message, game->match.world.tick);
    case MESSAGE_CHUNK:
        return lobby_take_chunk(session, message);
    case MESSAGE_SETUP:
        return lobby_take_setup(session, &message->setup);
    case MESSAGE_REQUEST:
        return lobby_take_request(session, &message->request);
    case MESSAGE_LOOK:
        lobby_take_look(session, &message->look);
        return true;
    case MESSAGE_PASSWORD:
        lobby_take_password(session, &message->password.key);
        return true;
    case MESSAGE_CHAT:
        chat_relay(session, &message->chat);
        return true;
    case MESSAGE_REPAIR:
        repair(session);
        return true;
    default:
        return false;
    }
}

/* Chunks are bounded by the size that their setup announced. */
static bool is_within_rate(Session *session, MessageKind kind)
{
    Millis now = session->server->now;
    if (kind == MESSAGE_INPUTS)
        return allowance_take(&session->packets, PACKET_RATE, now);
    return kind == MESSAGE_CHUNK || allowance_take(&session->requests, REQUEST_RATE, now);
}

void session_receive(Session *session, const LinkEvent *event)
{
    Message message;
    session->heard_ms = session->server->now;
    bool is_readable = connection_read(session->connection, event, &message);
    if (is_readable && !is_within_rate(session, message.kind))
        session_close(session, FAREWELL_TOO_FAST);
    else if (!is_readable || !(session->room ? take_from_member : take_from_stranger)(session, &message))
        session_close(session, FAREWELL_MALFORMED);
}
