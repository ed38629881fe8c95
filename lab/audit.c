#include "lab/audit.h"

#include "base/memory.h"
#include "base/text.h"
#include "proto/keyframe.h"

#include <stdlib.h>
#include <string.h>

Audit audit_begin(Player *players, int count, Address server)
{
    Audit audit = {players, count, NEW_ARRAY(Ledger, count), players[0].client->config};
    audit.witness_config.address = server;
    return audit;
}

static void clear(Audit *audit)
{
    for (Ledger *ledger = audit->ledgers; ledger < audit->ledgers + audit->count; ledger++) {
        terrain_destroy(ledger->land);
        buffer_destroy(&ledger->stamps);
        *ledger = (Ledger){0};
    }
    dial_close(&audit->witness);
    buffer_destroy(&audit->keyframe);
    map_destroy(&audit->server_map);
}

void audit_destroy(Audit *audit)
{
    clear(audit);
    free(audit->ledgers);
}

/* A client that is reconnecting, or has had a new keyframe, has a gap in its stamps. */
static bool are_clients_steady(const Audit *audit)
{
    for (int i = 0; i < audit->count; i++) {
        const Client *client = audit->players[i].client;
        const Ledger *ledger = &audit->ledgers[i];
        if (client->mirror.state != MIRROR_LIVE ||
            (ledger->land && ledger->map_serial != client_scene(client)->map_serial))
            return false;
    }
    return true;
}

static void note_stamps(Audit *audit)
{
    for (int i = 0; i < audit->count; i++) {
        const Scene *scene = client_scene(audit->players[i].client);
        Ledger *ledger = &audit->ledgers[i];
        for (int j = 0; j < scene->event_count && ledger->land; j++)
            if (scene->events[j].event.kind == EVENT_STAMP)
                buffer_append(&ledger->stamps, &scene->events[j], sizeof(TimedEvent));
        if (!ledger->land)
            *ledger = (Ledger){terrain_copy(scene->map.terrain), scene->map_serial};
    }
}

static void join_as_witness(Audit *audit)
{
    const ClientConfig *config = &audit->witness_config;
    const Key *server_key = &audit->witness.welcome.server_key;
    Message message = {MESSAGE_JOIN, .join = {"Witness", .is_watching = true}};
    TEXT_COPY(message.join.room, client_roster(audit->players[0].client)->room.name);
    message.join.server_password = key_from_password(config->server_password, server_key);
    message.join.room_password = key_from_password(config->room_password, server_key);
    connection_send(audit->witness.connection, &message);
}

static bool listen_to_witness(Audit *audit, Millis now, Error *error)
{
    Message message;
    for (DialNews news;
         !audit->server_map.terrain && (news = dial_poll(&audit->witness, now, &message)) != DIAL_NOTHING;) {
        if (news == DIAL_CLOSED) {
            farewell_explain(audit->witness.closing_code, error->message, sizeof error->message);
            return error_locate(error, "cannot fetch the server's land");
        }
        if (news == DIAL_SECURED)
            join_as_witness(audit);
        else if (message.kind == MESSAGE_SYNC)
            audit->tick = message.sync.tick;
        else if (message.kind == MESSAGE_CHUNK && chunk_gather(&message, &audit->keyframe) &&
                 audit->keyframe.size == (size_t)message.chunk.total_bytes &&
                 !keyframe_unpack(buffer_bytes(&audit->keyframe), &(Rules){0}, &audit->server_map, error))
            return false;
    }
    link_flush(audit->witness.link, now);
    return true;
}

static bool have_clients_passed(const Audit *audit)
{
    for (int i = 0; i < audit->count; i++) {
        const Mirror *mirror = &audit->players[i].client->mirror;
        if (mirror->whole_tick < audit->tick || mirror->timeline.scene.tick < audit->tick)
            return false;
    }
    return true;
}

static void settle_ledgers(Audit *audit)
{
    for (Ledger *ledger = audit->ledgers; ledger < audit->ledgers + audit->count; ledger++) {
        for (size_t at = 0; at < ledger->stamps.size; at += sizeof(TimedEvent)) {
            const TimedEvent *timed = (const TimedEvent *)(ledger->stamps.data + at);
            if (timed->tick <= audit->tick)
                stamp_apply(ledger->land, &timed->event.stamp);
        }
    }
}

AuditState audit_update(Audit *audit, Millis now, Error *error)
{
    if (!are_clients_steady(audit)) {
        clear(audit);
        return AUDIT_RUNNING;
    }
    note_stamps(audit);
    if ((!audit->witness.link && !dial_open(&audit->witness, audit->witness_config.address, now, error)) ||
        !listen_to_witness(audit, now, error))
        return AUDIT_FAILED;
    if (!audit->server_map.terrain || !have_clients_passed(audit))
        return AUDIT_RUNNING;
    settle_ledgers(audit);
    return AUDIT_DONE;
}

static bool is_same_land(const Terrain *a, const Terrain *b)
{
    bool is_same = a->width == b->width && a->height == b->height;
    for (int plane = 0; plane < PLANE_COUNT && is_same; plane++)
        is_same = memcmp(a->planes[plane], b->planes[plane], terrain_plane_words(a) * sizeof(uint64_t)) == 0;
    return is_same;
}

int audit_mismatches(const Audit *audit)
{
    int count = 0;
    for (int i = 0; i < audit->count; i++)
        count += !is_same_land(audit->ledgers[i].land, audit->server_map.terrain);
    return count;
}
