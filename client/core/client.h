/* The client's core: a place in a room, kept through any trouble with the connection. It has no SDL, reads no clock and
 * never waits, so the game, the lab and the tests all use it as it is. */
#pragma once

#include "core/dial.h"
#include "core/mirror.h"
#include "core/room_copy.h"

enum {
    PASSWORD_BYTES = 128,
    MAX_LISTINGS = 200,
};

typedef struct ClientConfig {
    Address address;
    char name[2 * NAME_BYTES];
    char room[2 * NAME_BYTES]; /* empty for any game that can be played at once */
    char server_password[PASSWORD_BYTES], room_password[PASSWORD_BYTES];
    TeamLook look;
    bool is_watching;
    bool only_lists_rooms;
    bool makes_no_scene; /* for load: it follows the match and plays as any other, but has nothing to draw */
    bool plays_alone;    /* so a map's art need not be sent to the server */
    const Shelf *shelf;  /* to record to; NULL for none */
    Key token;           /* from an earlier visit, to get the same seat */
    Key server_key;      /* from an earlier visit; if the server has another, nothing is sent to it */
} ClientConfig;

typedef enum ClientState {
    CLIENT_CONNECTING,
    CLIENT_JOINED,
    CLIENT_RECONNECTING,
    CLIENT_ENDED,
} ClientState;

typedef struct Client {
    ClientState state;
    ClientConfig config; /* its token and key are brought up to date on joining */
    bool is_key_kept;

    /* Once it has ended. */
    Farewell farewell;
    bool has_key_changed; /* the new one is in `offered_key` */
    Key offered_key;
    Error error;

    Dial dial, spare;
    bool has_switched; /* to the spare, whose join is not yet answered */
    Millis now, trouble_since_ms;
    int32_t reconnects;
    Buffer upload;
    size_t upload_sent;
    Buffer art; /* of the map, as it comes after a REQUEST_ART, or as this client offered it */
    int32_t art_total;
    Buffer listings; /* of Listings */

    RoomCopy room;
    Mirror mirror;
} Client;

Client *client_create(const ClientConfig *config, Millis now);

/* Tells the server that it is leaving. */
void client_destroy(Client *client);

/* Reads what has come, brings the scene up to date, and sends what is due. Call it at least 25 times a second. */
void client_update(Client *client, Millis now);

/* The controls stand until they are set again. */
void client_set_controls(Client *client, const Input *controls);

/* These are dropped unless it is joined. */
void client_send(Client *client, const Message *message);
void client_request(Client *client, RequestKind kind, int target, int value);
void client_say(Client *client, const char *text, bool is_for_team);
void client_set_room_password(Client *client, const char *password);

/* For the room's owner. `map` is sent along, unless it is NULL. */
void client_offer_setup(Client *client, const Setup *setup, const Map *map);

/* Hands over the art that was offered or asked for, once all of it has come. Nothing vouches for what it holds. */
bool client_take_art(Client *client, Buffer *art);

/* Whether a map is on its way up or down, and what share of it has gone. */
bool client_progress(const Client *client, float *share);

static inline const Roster *client_roster(const Client *client)
{
    return &client->room.roster;
}

static inline bool client_is_in_room(const Client *client)
{
    return client->state == CLIENT_JOINED && client->room.is_known;
}

static inline TeamSet client_teams(const Client *client)
{
    return client->room.is_known ? roster_teams_of(&client->room.roster, client->room.member) : 0;
}

static inline bool client_is_uploading(const Client *client)
{
    return client->upload.size > 0;
}

/* Whether a match is on screen, and moving. */
static inline bool client_is_live(const Client *client)
{
    return client_is_in_room(client) && client->mirror.state == MIRROR_LIVE &&
           client->room.roster.room.phase >= ROOM_PLAYING;
}

static inline const Scene *client_scene(const Client *client)
{
    return &client->mirror.timeline.scene;
}

/* The newest that has arrived, which is a little ahead of the scene. */
static inline const View *client_view(const Client *client)
{
    return &client->mirror.snapshots.view;
}
