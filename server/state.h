/* What the modules of the server's core share. */
#pragma once

#include "server/allowance.h"
#include "server/replica.h"
#include "server/server.h"

enum {
    ADDRESS_RECORDS = 4096,
    MAX_KICKS = 8,
};

typedef struct Room Room;
typedef struct LoadJob LoadJob;

/* One connection. */
typedef struct Session {
    Server *server;
    Peer *peer; /* NULL once closed; the session is then freed at the end of the update */
    Connection *connection;
    Address address;
    Millis opened_ms, heard_ms;
    Allowance packets, requests, chat, repairs, uploads;

    Room *room;
    int32_t member;
    bool needs_roster; /* all of it, not only what changed */
    TeamLook look;
    Setup offered_setup; /* waiting for its map */
    Buffer upload;
    bool is_upload_wanted;
    int32_t upload_left; /* bytes that are yet to come, wanted or not */
    Replica replica;
} Session;

/* What the roster does not tell of a member. A member outlives its connection for as long as it has a seat. */
typedef struct Member {
    Session *session;
    Key token_digest;
    uint32_t host; /* of its last connection */
    bool wants_to_play;
    bool has_voted;
    bool is_in_favour;
    Millis next_vote_ms;

    Input last_input;
    int32_t idle_ticks; /* since it last touched a control, where there are no turns to count */
    int32_t idle_turns;
    bool has_acted; /* this turn */
} Member;

typedef struct Kick {
    uint32_t host;
    Millis ends_ms;
} Kick;

struct Room {
    Server *server;
    Roster roster; /* change it through room_edit */
    Roster published;
    bool is_roster_edited;
    Member members[MAX_MEMBERS];
    int32_t member_limit; /* no place from here on has ever been taken */
    Key password_digest;
    uint32_t creator_host;

    Parcel *upload;
    Parcel *preview;
    LoadJob *load;
    bool needs_load;
    Millis next_preview_ms;
    Game *game;

    Millis deserted_ms; /* when the last connection went; 0 while there is one */
    Millis rematch_ms;  /* 0 until someone asks for one */
    Millis vote_ends_ms;
    Kick kicks[MAX_KICKS];
    int32_t kick_count;
};

/* Addresses whose hashes collide share a record, which keeps the table's size fixed. */
typedef struct AddressRecord {
    Allowance connections, guesses, rooms;
} AddressRecord;

typedef struct ServerCounts {
    uint64_t ticks, matches, repairs;
    uint64_t farewells[FAREWELL_COUNT];
} ServerCounts;

struct Server {
    ServerConfig config;
    Link *link;
    Worker *worker;
    Millis now, next_tick_ms, next_chores_ms;
    bool is_ticking, is_stopping, is_draining;
    bool has_closed_sessions;
    ServerCounts counts;

    Session **sessions;
    int32_t session_count, session_capacity;
    Room **rooms;
    int32_t room_count;
    int32_t quick_rooms_made;

    uint64_t address_salt;
    AddressRecord addresses[ADDRESS_RECORDS];

    /* Scratch space that the rooms take turns with. */
    Workbench *workbench;
    Events events;
};

#define SERVER_LOG(server, ...) LOG(&(server)->config.log, __VA_ARGS__)

static inline Roster *room_edit(Room *room)
{
    room->is_roster_edited = true;
    return &room->roster;
}

static inline const char *session_name(const Session *session)
{
    return session->room ? session->room->roster.members[session->member].name : "";
}

#define FOR_EACH_SESSION_IN(session, room)                                                                             \
    for (Session *session = room_next_session(room, 0); session;                                                       \
         session = room_next_session(room, (session)->member + 1))

/* The session of the first connected member from `member` on, or NULL. */
static inline Session *room_next_session(const Room *room, int member)
{
    for (; member < room->member_limit; member++)
        if (room->members[member].session)
            return room->members[member].session;
    return NULL;
}
