#include "server/server.h"

#include "base/field_bits.h"
#include "base/memory.h"
#include "base/text.h"
#include "files/rules_file.h"
#include "link/beacon.h"
#include "server/admission.h"
#include "server/beats.h"
#include "server/keeping.h"
#include "server/room.h"
#include "server/session.h"

#include <stdlib.h>

enum {
    SPARE_PEERS = 64, /* to refuse with a reason, and for those who reconnect */
    CHORES_MS = 250,
    LOBBY_POLL_MS = 50,
    WORKER_POLL_MS = 2,
    DESERTED_POLL_MS = 5000,
};

ServerConfig server_default_config(void)
{
    Key seed = key_random();
    ServerConfig config = {
        .address = address_loopback(0),
        .policy = {"Craterfall", .max_players = MAX_MEMBERS, .max_rooms = 8, .max_per_address = 32,
                   .max_upload_bytes = MAX_UPLOAD_BYTES, .bot_level = BOT_NORMAL},
        .keys = key_pair_from_seed(&seed),
    };
    Error error;
    rules_from_preset(DEFAULT_PRESET, &config.policy.rules, &error);
    return config;
}

static void update_beacon(Server *server)
{
    const Policy *policy = &server->config.policy;
    ServerInfo info = {PROTOCOL_VERSION,
                       "",
                       server_player_count(server),
                       policy->max_players,
                       server->room_count,
                       key_is_set(&policy->password_digest)};
    TEXT_COPY(info.name, policy->name);
    uint8_t payload[MAX_BEACON_PAYLOAD];
    BitWriter writer = BIT_WRITER(payload);
    fields_write(SERVER_INFO_FIELDS, &info, &writer);
    link_set_beacon(server->link, bits_written(&writer));
    link_limit_address(server->link, min_int(2 * policy->max_per_address + SPARE_PEERS / 4, MAX_LINK_PEERS));
}

void server_complain(Server *server, const Error *error)
{
    server->counts.disk_errors++;
    SERVER_LOG(server, "disk_error", LOG_TEXT("error", error->message));
}

static void take_complaint(void *server, const Error *error)
{
    server_complain(server, error);
}

Server *server_create(const ServerConfig *config, Error *error)
{
    int players = max_int(config->policy.max_players, config->reserved_players);
    int peers = min_int(players + players / 4 + SPARE_PEERS, MAX_LINK_PEERS);
    Link *link = link_listen(config->address, peers, error);
    if (!link)
        return NULL;
    Server *server = NEW(Server);
    server->config = *config;
    server->config.reserved_players = players;
    server->link = link;
    server->worker = worker_create(config->worker_kind);
    server->disk = (Disk){worker_create(config->worker_kind), take_complaint, server};
    server->shelf = (Shelf){&server->disk, .budget_mib = config->policy.replay_mib};
    TEXT_COPY(server->shelf.folder, config->replays_folder);
    server->session_capacity = peers;
    server->sessions = NEW_ARRAY(Session *, peers);
    server->rooms = NEW_ARRAY(Room *, MAX_LINK_PEERS);
    server->address_salt = seed_random();
    server->workbench = workbench_create();
    update_beacon(server);
    return server;
}

static void reap_sessions(Server *server)
{
    for (int i = server->session_count - 1; i >= 0; i--) {
        if (!server->sessions[i]->peer) {
            session_destroy(server->sessions[i]);
            server->sessions[i] = server->sessions[--server->session_count];
        }
    }
    server->has_closed_sessions = false;
}

int server_stop(Server *server)
{
    int players = server_player_count(server);
    server->is_stopping = true;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        Farewell farewell = room->saver ? FAREWELL_RESTARTING : FAREWELL_STOPPING;
        server->has_saved |= room->saver != NULL;
        keeping_suspend(room);
        FOR_EACH_SESSION_IN (session, room)
            session_close(session, farewell);
    }
    for (int i = 0; i < server->session_count; i++)
        session_close(server->sessions[i], server_parting(server));
    link_flush(server->link, server->now);
    return players;
}

bool server_is_empty(const Server *server)
{
    return link_is_idle(server->link);
}

void server_destroy(Server *server)
{
    if (!server)
        return;
    server_stop(server);
    reap_sessions(server);
    while (server->room_count)
        room_destroy(server->rooms[0]);
    worker_destroy(server->worker);
    worker_destroy(server->disk.worker);
    workbench_destroy(server->workbench);
    link_destroy(server->link);
    bans_destroy(&server->bans);
    free(server->sessions);
    free(server->rooms);
    free(server);
}

static void read_link(Server *server)
{
    for (LinkEvent event; link_poll(server->link, server->now, &event);) {
        if (event.kind == LINK_CONNECTED)
            session_open(server, event.peer, event.code);
        else if (event.kind == LINK_RECEIVED)
            session_receive(event.owner, &event);
        else
            session_lose(event.owner, event.code ? FAREWELL_QUIT : FAREWELL_LOST);
    }
}

static void do_chores(Server *server)
{
    server->next_chores_ms = server->now + CHORES_MS;
    for (int i = 0; i < server->session_count; i++)
        session_check(server->sessions[i]);
    if (server_match_count(server))
        server->last_played_ms = server->now;
    update_beacon(server);
}

static Millis next_update(const Server *server)
{
    if (server->is_ticking)
        return beats_next_ms(server);
    if (worker_load(server->worker))
        return server->now + WORKER_POLL_MS;
    if (!link_is_idle(server->link) || worker_load(server->disk.worker))
        return server->now + LOBBY_POLL_MS;
    return server->room_count ? server->now + DESERTED_POLL_MS : NEVER;
}

Millis server_update(Server *server, Millis now)
{
    server->now = now;
    read_link(server);
    worker_collect(server->worker);
    worker_collect(server->disk.worker);
    beats_run(server);
    for (int i = server->room_count - 1; i >= 0; i--)
        room_update(server->rooms[i]);
    if (now >= server->next_chores_ms || server->has_closed_sessions)
        do_chores(server);
    if (server->has_closed_sessions)
        reap_sessions(server);
    link_flush(server->link, now);
    return next_update(server);
}

bool server_is_ticking(const Server *server)
{
    return server->is_ticking;
}

int server_socket(const Server *server)
{
    return link_socket(server->link);
}

uint16_t server_port(const Server *server)
{
    return link_port(server->link);
}
