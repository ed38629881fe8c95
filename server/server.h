/* The server's core: rooms, and the connections to them. It runs inside craterfall-server, inside a client that hosts,
 * and inside tests. It reads no clock and never waits. */
#pragma once

#include "base/worker.h"
#include "files/file.h"
#include "proto/farewell.h"
#include "proto/message.h"
#include "server/log.h"

/* What may change while the server runs. */
typedef struct Policy {
    char name[NAME_BYTES];
    Key password_digest;
    int32_t max_players, max_rooms, max_per_address;
    int32_t max_upload_bytes;
    char only_room[NAME_BYTES]; /* if set, everyone goes there, whatever room they ask for */
    Rules rules;                /* of new rooms */
    BotLevel bot_level;
    int32_t replay_mib; /* the budget of the replays' folder; with 0 nothing is recorded */
} Policy;

typedef struct ServerConfig {
    Address address;
    Policy policy;
    int32_t reserved_players; /* max_players can be raised this far while it runs */
    KeyPair keys;
    bool is_key_kept;

    /* Matches follow from their seeds alone. Otherwise a secret is mixed in, so that no player can work out from the
     * map's seed where units start in the dark, or what the wind will do. */
    bool is_repeatable;
    char replays_folder[MAX_PATH_LENGTH];
    char matches_folder[MAX_PATH_LENGTH]; /* if it is empty, matches are not saved */
    WorkerKind worker_kind;
    Log log;
} ServerConfig;

typedef struct Server Server;

/* On loopback, on a free port, with a fresh key. */
ServerConfig server_default_config(void);

Server *server_create(const ServerConfig *config, Error *error);

/* Brings back the matches of its folder, and returns how many. Call it before the first update, or not at all. */
int server_resume(Server *server, Millis now);
/* Tells those who are still connected, and waits until all is on disk. */
void server_destroy(Server *server);

/* Reads what has come, steps the ticks that are due and sends the results. Returns when to call it next: NEVER if only
 * a datagram can give it more to do. */
Millis server_update(Server *server, Millis now);

/* While it ticks, datagrams can wait for the next update. Otherwise, update whenever the socket is readable too. */
bool server_is_ticking(const Server *server);
int server_socket(const Server *server);
uint16_t server_port(const Server *server);

/* Saves the matches, says goodbye to everyone and takes nobody new. Go on updating until server_is_empty, for that to
 * arrive. Returns how many were told. */
int server_stop(Server *server);
bool server_is_empty(const Server *server);
