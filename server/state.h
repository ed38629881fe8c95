/* What the modules of the server's core share. */
#pragma once

#include "server/allowance.h"
#include "server/bans.h"
#include "server/replica.h"
#include "server/server.h"
#include "server/upload.h"
#include "stored/recorder.h"

enum {
    ADDRESS_RECORDS = 4096,
    MAX_KICKS = 8,
};

typedef struct Room Room;
typedef struct LoadJob LoadJob;
typedef struct Saver Saver;

/* One connection. */
typedef struct Session {
    Server *server;
    Peer *peer; /* NULL once closed; the session is then freed at the end of the update */
    Connection *connection;
    Address address;
    Millis opened_ms, heard_ms;
    Allowance packets, requests, chat, repairs, uploads, downloads;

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
    uint32_t host; /* of its last connection; 0 if a saved match did not tell */
    bool wants_to_play;
    bool is_expected; /* back soon, since it was there when the match was saved */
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
    bool is_roster_edited, is_roster_unsaved;
    Member members[MAX_MEMBERS];
    int32_t member_limit; /* no place from here on has ever been taken */
    Key password_digest;
    uint32_t creator_host;

    Upload upload;
    Parcel *preview;
    LoadJob *load;
    bool needs_load;
    Millis next_preview_ms;
    Game *game;
    int32_t beat;         /* see beats.h */
    uint64_t server_tick; /* the one that its latest tick stands for */
    bool has_bots_playing;
    Recorder *recorder;
    Saver *saver;
    bool is_held; /* a resumed match, until those who are expected have had a moment to come back */
    Millis hold_ends_ms;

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
    uint64_t ticks, ticks_skipped, matches, repairs, disk_errors;
    uint64_t farewells[FAREWELL_COUNT];
    uint64_t refusals[FAREWELL_COUNT]; /* those farewells that kept someone out */
} ServerCounts;

struct Server {
    ServerConfig config;
    Link *link;
    Worker *worker;
    Disk disk;
    Shelf shelf;
    Millis now, next_tick_ms, next_chores_ms;
    Millis last_played_ms; /* when a match was last loading or being played */
    bool is_ticking, is_stopping, is_draining;
    bool has_saved; /* a match, on stopping */
    bool has_closed_sessions;
    ServerCounts counts;
    Allowance refusal_lines;

    Session **sessions;
    int32_t session_count, session_capacity;
    Room **rooms;
    int32_t room_count;
    int32_t quick_rooms_made;

    Bans bans;
    uint64_t address_salt;
    AddressRecord addresses[ADDRESS_RECORDS];

    /* Scratch space that the rooms take turns with. */
    Workbench *workbench;
    Events events;
};

#define SERVER_LOG(server, ...) LOG(&(server)->config.log, __VA_ARGS__)

/* Logs trouble with a stored file. Play goes on. */
void server_complain(Server *server, const Error *error);

static inline Roster *room_edit(Room *room)
{
    room->is_roster_edited = room->is_roster_unsaved = true;
    return &room->roster;
}

/* What a stopping server tells those who are in no room: they may be on their way back to a saved match. */
static inline Farewell server_parting(const Server *server)
{
    return server->has_saved ? FAREWELL_RESTARTING : FAREWELL_STOPPING;
}

static inline bool room_has_unfinished_match(const Room *room)
{
    return room->roster.room.phase == ROOM_LOADING || room->roster.room.phase == ROOM_PLAYING;
}

/* Of one who is in a room. */
static inline const char *session_name(const Session *session)
{
    return session->room->roster.members[session->member].name;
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
