#include "core/client.h"

#include "base/memory.h"
#include "base/text.h"
#include "proto/keyframe.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    ANSWER_MS = 4500,
    HANDSHAKE_MS = 30000, /* once it has answered, however poor the link */
    SILENCE_MS = 2000,
    RETRY_MS = 500,
    GIVE_UP_MS = 5 * 60 * 1000, /* the server keeps a match for this long */
};

static void end(Client *client, Farewell farewell)
{
    client->state = CLIENT_ENDED;
    client->farewell = farewell;
    dial_close(&client->dial);
    dial_close(&client->spare);
}

Client *client_create(const ClientConfig *config, Millis now)
{
    Client *client = NEW(Client);
    client->config = *config;
    client->now = now;
    client->mirror.team = NONE;
    client->mirror.makes_no_scene = config->makes_no_scene;
    client->mirror.tape = (Tape){config->shelf, &client->room.roster};
    if (!dial_open(&client->dial, config->address, now, &client->error))
        end(client, FAREWELL_LOST);
    return client;
}

void client_destroy(Client *client)
{
    if (!client)
        return;
    end(client, FAREWELL_QUIT);
    mirror_destroy(&client->mirror);
    buffer_destroy(&client->upload);
    buffer_destroy(&client->art);
    buffer_destroy(&client->listings);
    sodium_memzero(&client->config, sizeof client->config);
    free(client);
}

static void send_join(Client *client)
{
    const ClientConfig *config = &client->config;
    Key server_password = key_from_password(config->server_password, &config->server_key);
    Message message = {MESSAGE_LIST_ROOMS, .password = {server_password}};
    if (!config->only_lists_rooms) {
        message = (Message){MESSAGE_JOIN, .join = {.token = config->token,
                                                   .server_password = server_password,
                                                   .is_watching = config->is_watching,
                                                   .look = config->look}};
        message.join.room_password = key_from_password(config->room_password, &config->server_key);
        TEXT_COPY(message.join.name, config->name);
        TEXT_COPY(message.join.room, config->room);
    }
    connection_send(client->dial.connection, &message);
}

static void take_server_key(Client *client)
{
    const Welcome *welcome = &client->dial.welcome;
    if (key_is_set(&client->config.server_key) && !key_equals(&client->config.server_key, &welcome->server_key)) {
        client->has_key_changed = true;
        client->offered_key = welcome->server_key;
        error_set(&client->error,
                  "This server's key is not the one that it had before. It may have been set up afresh, or "
                  "someone may be posing as it. Nothing has been sent to it.");
        end(client, FAREWELL_QUIT);
        return;
    }
    client->config.server_key = welcome->server_key;
    client->is_key_kept = welcome->is_key_kept;
    send_join(client);
}

static void take_listing(Client *client, Listing listing)
{
    TEXT_TIDY(listing.room);
    TEXT_TIDY(listing.rules);
    if (client->listings.size < MAX_LISTINGS * sizeof listing)
        buffer_append(&client->listings, &listing, sizeof listing);
}

/* A transfer that goes wrong is dropped: the map can be played without its art. */
static void take_art_chunk(Client *client, const Message *chunk)
{
    if (chunk->chunk.is_first)
        buffer_destroy(&client->art);
    client->art_total = chunk->chunk.total_bytes;
    if (client->art_total > MAX_ART_BYTES || !chunk_gather(chunk, &client->art))
        buffer_destroy(&client->art);
}

bool client_take_art(Client *client, Buffer *art)
{
    if (!client->art.size || client->art.size != (size_t)client->art_total)
        return false;
    *art = client->art;
    client->art = (Buffer){0};
    return true;
}

static void take_message(Client *client, const Message *message)
{
    if (message->kind == MESSAGE_JOINED) {
        client->reconnects += client->state == CLIENT_RECONNECTING;
        client->state = CLIENT_JOINED;
        client->config.token = message->joined.token;
    }
    if (message->kind == MESSAGE_NOTICE && message->notice.is_problem)
        buffer_destroy(&client->upload);

    if (message->kind == MESSAGE_LISTING) {
        take_listing(client, message->listing);
    } else if (message->kind == MESSAGE_ART) {
        take_art_chunk(client, message);
    } else if (!room_copy_take(&client->room, message, client->now) &&
               !mirror_take(&client->mirror, message, peer_round_trip_ms(client->dial.peer), client->now,
                            &client->error)) {
        error_locate(&client->error,
                     "The server sent something that this game cannot use. Check that both run the same release");
        end(client, FAREWELL_MALFORMED);
    }
    if ((message->kind == MESSAGE_SEAT || message->kind == MESSAGE_ROOM) && client->room.is_known)
        tape_take_cast(&client->mirror.tape, client_teams(client));
}

static void begin_trouble(Client *client)
{
    if (client->state == CLIENT_JOINED)
        client->trouble_since_ms = client->now;
    client->state = CLIENT_RECONNECTING;
}

static bool is_worth_retrying(Farewell farewell)
{
    return farewell == FAREWELL_LOST || farewell == FAREWELL_RESTARTING || farewell == FAREWELL_TOO_SLOW;
}

static void take_closing(Client *client, Dial *dial)
{
    Farewell farewell = farewell_of_code(dial->closing_code);
    if (client->state != CLIENT_CONNECTING && is_worth_retrying(farewell)) {
        begin_trouble(client);
        client->farewell = farewell;
        return;
    }
    farewell_explain(dial->closing_code, client->error.message, sizeof client->error.message);
    end(client, farewell);
}

static void read_dial(Client *client)
{
    Message message;
    for (DialNews news; (news = dial_poll(&client->dial, client->now, &message)) != DIAL_NOTHING;) {
        if (news == DIAL_SECURED)
            take_server_key(client);
        else if (news == DIAL_MESSAGE)
            take_message(client, &message);
        else
            take_closing(client, &client->dial);
    }
}

/* The second connection takes over as soon as it is secure: its token then ends the first one at the server. */
static void read_spare(Client *client)
{
    Message message;
    DialNews news = dial_poll(&client->spare, client->now, &message);
    if (news == DIAL_CLOSED)
        take_closing(client, &client->spare);
    if (news != DIAL_SECURED)
        return;
    /* Dropped without a goodbye, which would give up a place in a lobby. */
    client->dial.peer = NULL;
    dial_close(&client->dial);
    client->dial = client->spare;
    client->spare = (Dial){0};
    client->has_switched = true;
    mirror_disconnect(&client->mirror);
    buffer_destroy(&client->upload);
    buffer_destroy(&client->art);
    take_server_key(client);
}

static bool has_failed(const Dial *dial, Millis now)
{
    return dial->peer ? now - dial->heard_ms > ANSWER_MS : now - dial->opened_ms > RETRY_MS;
}

static void keep_trying(Client *client, bool is_silent)
{
    if (!is_silent && !client->has_switched) {
        client->state = CLIENT_JOINED;
        dial_close(&client->spare);
    } else if (client->now - client->trouble_since_ms > GIVE_UP_MS) {
        farewell_explain(farewell_code(client->farewell), client->error.message, sizeof client->error.message);
        end(client, client->farewell);
    } else if (is_silent && (!client->spare.link || has_failed(&client->spare, client->now))) {
        dial_close(&client->spare);
        dial_open(&client->spare, client->config.address, client->now, &client->error);
    }
}

static void watch_connection(Client *client)
{
    const Dial *dial = &client->dial;
    if (client->state == CLIENT_CONNECTING &&
        (has_failed(dial, client->now) || client->now - dial->opened_ms > HANDSHAKE_MS)) {
        error_set(&client->error,
                  "No answer from %s. Check the address, that the server is running, and that its UDP port is open.",
                  address_text(client->config.address).text);
        end(client, FAREWELL_LOST);
    }
    if (client->state != CLIENT_JOINED && client->state != CLIENT_RECONNECTING)
        return;
    client->has_switched &= client->state == CLIENT_RECONNECTING;
    bool is_silent = !dial->peer || client->now - dial->heard_ms > SILENCE_MS + peer_round_trip_ms(dial->peer);
    if (is_silent)
        begin_trouble(client);
    if (client->state == CLIENT_RECONNECTING)
        keep_trying(client, is_silent);
}

void client_update(Client *client, Millis now)
{
    Millis elapsed = now - client->now;
    client->now = now;
    read_dial(client);
    read_spare(client);
    watch_connection(client);
    mirror_advance(&client->mirror, client_teams(client), now, elapsed);

    if (client->spare.peer)
        link_flush(client->spare.link, now);
    if (!client->dial.peer)
        return;
    mirror_send(&client->mirror, client->dial.connection, now);
    if (client_is_uploading(client) && connection_send_chunks(client->dial.connection, MESSAGE_CHUNK,
                                                              buffer_bytes(&client->upload), &client->upload_sent))
        buffer_destroy(&client->upload);
    link_flush(client->dial.link, now);
}

void client_set_controls(Client *client, const Input *controls)
{
    input_sender_set_controls(&client->mirror.inputs, controls);
}

void client_send(Client *client, const Message *message)
{
    if (client->state == CLIENT_JOINED && client->dial.peer)
        connection_send(client->dial.connection, message);
}

void client_request(Client *client, RequestKind kind, int target, int value)
{
    client_send(client, &(Message){MESSAGE_REQUEST, .request = {kind, target, value}});
}

void client_say(Client *client, const char *text, bool is_for_team)
{
    Message message = {MESSAGE_CHAT, .chat = {.is_for_team = is_for_team}};
    TEXT_COPY(message.chat.text, text);
    client_send(client, &message);
}

void client_set_room_password(Client *client, const char *password)
{
    TEXT_COPY(client->config.room_password, password);
    client_send(client,
                &(Message){MESSAGE_PASSWORD, .password = {key_from_password(password, &client->config.server_key)}});
}

void client_offer_setup(Client *client, const Setup *setup, const Map *map)
{
    if (client->state != CLIENT_JOINED)
        return;
    Message message = {MESSAGE_SETUP, .setup = *setup};
    buffer_destroy(&client->upload);
    client->upload_sent = 0;
    message.setup.keeps_upload = !map && setup->upload_bytes;
    if (map) {
        keyframe_pack(&setup->rules, map, &client->upload);
        message.setup.art_bytes = client->config.plays_alone ? 0 : (int32_t)map->art.size;
        buffer_append(&client->upload, map->art.data, (size_t)message.setup.art_bytes);
        message.setup.upload_bytes = (int32_t)client->upload.size;
        buffer_destroy(&client->art);
        buffer_append(&client->art, map->art.data, map->art.size);
        client->art_total = (int32_t)map->art.size;
    }
    client_send(client, &message);
}

bool client_progress(const Client *client, float *share)
{
    const Mirror *mirror = &client->mirror;
    if (client_is_uploading(client))
        *share = (float)client->upload_sent / (float)client->upload.size;
    else if (mirror->state == MIRROR_LOADING)
        *share = (float)mirror->keyframe.size / (float)max_int(mirror->keyframe_total, 1);
    else if (client->art.size)
        *share = (float)client->art.size / (float)client->art_total;
    return client_is_uploading(client) || mirror->state == MIRROR_LOADING || client->art.size;
}
