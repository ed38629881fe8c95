/* Every message. message.c declares each once, and that declaration writes, reads and validates it. */
#pragma once

#include "base/bits.h"
#include "link/link.h"
#include "proto/roster.h"
#include "proto/secrets.h"
#include "rules/match.h"

enum {
    PROTOCOL_VERSION = 1,
    CHUNK_BYTES = 1024,
    MAX_UPLOAD_BYTES = 2 * MAX_ART_BYTES,
    CHAT_BYTES = 201,
    STREAM_HEADER_BYTES = 24,

    /* These counts wrap, and are sent as their low bits. */
    EPOCH_BITS = 4,
    SNAPSHOT_NUMBER_BITS = 14,
    EVENT_SEQUENCE_BITS = 8,
    TICK_BITS = 15,

    MAX_PACKET_INPUTS = 63,
    LAND_HASH_TICKS = 2 * TICKS_PER_SECOND,
    MAX_INPUT_LEAD = 63,
};

typedef enum MessageKind {
    /* Either way. */
    MESSAGE_SEALED, /* another message, encrypted */
    MESSAGE_CHUNK,  /* the next piece of a keyframe or an upload */
    MESSAGE_SETUP,
    MESSAGE_CHAT,

    /* To the server. */
    MESSAGE_HELLO,
    MESSAGE_STREAM,
    MESSAGE_JOIN,
    MESSAGE_LIST_ROOMS,
    MESSAGE_REQUEST,
    MESSAGE_LOOK,
    MESSAGE_PASSWORD,
    MESSAGE_INPUTS,
    MESSAGE_REPAIR,

    /* To a client. */
    MESSAGE_WELCOME,
    MESSAGE_JOINED,
    MESSAGE_LISTING,
    MESSAGE_ROOM,
    MESSAGE_MEMBER,
    MESSAGE_SEAT,
    MESSAGE_NOTICE,
    MESSAGE_SYNC,
    MESSAGE_ART, /* the next piece of the map's art */
    MESSAGE_EVENTS,
    MESSAGE_LAND_HASH,
    MESSAGE_AMMO,
    MESSAGE_CHART,
    MESSAGE_SNAPSHOT,
    MESSAGE_KIND_COUNT,
} MessageKind;

typedef enum RequestKind {
    REQUEST_READY, /* value: 0 or 1 */
    REQUEST_PLAY,  /* target: a bot's seat to take, or NONE for any */
    REQUEST_WATCH,
    REQUEST_ADD_OWN_TEAM, /* for someone else at the same machine */
    REQUEST_REMOVE_TEAM,  /* target: a seat */
    REQUEST_ALLIANCE,     /* target: a seat; value */
    REQUEST_CALL_VOTE,    /* value: a VoteKind; target: a member to kick; text: a map */
    REQUEST_VOTE,         /* value: 0 or 1 */
    REQUEST_ART,          /* of the room's map */

    /* The owner's. */
    REQUEST_ADD_BOT,   /* value: a level */
    REQUEST_BOT_LEVEL, /* target: a seat; value */
    REQUEST_START,
    REQUEST_LOBBY,
    REQUEST_KIND_COUNT,
} RequestKind;

typedef struct Hello {
    Key key;
} Hello;

typedef struct Stream {
    uint8_t header[STREAM_HEADER_BYTES];
} Stream;

typedef struct Welcome {
    Key server_key, session_key;
    Stream stream;
    bool is_key_kept; /* across restarts, so worth remembering */
} Welcome;

typedef struct Join {
    char name[2 * NAME_BYTES];
    char room[2 * NAME_BYTES]; /* empty for any game that can be played at once */
    Key token;
    Key server_password, room_password;
    bool is_watching;
    TeamLook look;
} Join;

typedef struct Joined {
    int32_t member;
    Key token;
    char server_name[NAME_BYTES];
} Joined;

/* One room of the list, which ends when the server closes the connection. */
typedef struct Listing {
    char room[NAME_BYTES], rules[NAME_BYTES];
    RoomPhase phase;
    int32_t players;
    bool has_password;
} Listing;

typedef struct Request {
    RequestKind kind;
    int32_t target, value;
    char text[MAX_MAP_NAME];
} Request;

typedef struct Look {
    int32_t seat;
    TeamLook look;
} Look;

typedef struct Password {
    Key key;
} Password;

typedef struct MemberUpdate {
    int32_t member;
    MemberInfo info;
} MemberUpdate;

typedef struct SeatUpdate {
    int32_t seat;
    SeatInfo info;
} SeatUpdate;

typedef struct Chat {
    int32_t member; /* who said it; the server fills this in */
    bool is_for_team;
    char text[CHAT_BYTES];
} Chat;

typedef struct Notice {
    char text[400];
    bool is_problem;
} Notice;

/* A keyframe of the land as it is at this point of the event stream will follow, in chunks. */
typedef struct Sync {
    int32_t epoch;
    int32_t tick;
    bool is_preview;   /* of a lobby's map: no match runs on it */
    bool is_new_match; /* to this connection */
    uint64_t match_id;
} Sync;

typedef struct Chunk {
    int32_t total_bytes; /* of the whole; the tail is this piece */
    bool is_first;
} Chunk;

/* The tail holds the events, each with how many ticks before `tick` it happened. */
typedef struct EventBatch {
    int32_t sequence, tick;
} EventBatch;

typedef struct LandHash {
    uint64_t hash;
    int32_t tick;
} LandHash;

typedef struct Ammo {
    int32_t team;
    int32_t count;
    int8_t rounds[MAX_WEAPONS];
} Ammo;

typedef struct TeamChart {
    int32_t team;
    Chart chart;
} TeamChart;

/* The tail holds the records. */
typedef struct SnapshotHeader {
    int32_t epoch, number;
    int32_t event_sequence; /* of the last batch that it includes */
    int32_t newest_input;   /* the newest tick that the server has an input for, less the snapshot's */
    bool has_lead;
    int32_t input_lead; /* the fewest ticks by which an input has been early since the last report */
} SnapshotHeader;

/* The tail holds `count` inputs, each as a delta from the one before. */
typedef struct InputBatch {
    int32_t epoch;
    int32_t newest_snapshot, earlier_snapshots;
    int32_t first_tick, count;
} InputBatch;

typedef struct Message {
    MessageKind kind;
    union {
        Hello hello;
        Stream stream;
        Welcome welcome;
        Join join;
        Joined joined;
        Listing listing;
        Request request;
        Look look;
        Password password;
        Setup setup;
        RoomInfo room;
        MemberUpdate member;
        SeatUpdate seat;
        Chat chat;
        Notice notice;
        Sync sync;
        Chunk chunk;
        EventBatch events;
        LandHash land_hash;
        Ammo ammo;
        TeamChart chart;
        SnapshotHeader snapshot;
        InputBatch inputs;
    };
    Bytes tail;
} Message;

typedef enum Side {
    SIDE_CLIENT = 1 << 0,
    SIDE_SERVER = 1 << 1,
} Side;

typedef struct MessageType {
    const char *name;
    int senders; /* Sides */
    const Field *fields;
    Lane lane;
    bool is_open; /* it is not encrypted */
    bool has_tail;
} MessageType;

/* A discovery reply. */
typedef struct ServerInfo {
    int32_t version;
    char name[NAME_BYTES];
    int32_t players, max_players, rooms;
    bool has_password;
} ServerInfo;

enum {
    MAX_TAIL_BYTES = MAX_PACKET_BYTES - 12
};

extern const MessageType MESSAGE_TYPES[MESSAGE_KIND_COUNT];
extern const Field SERVER_INFO_FIELDS[], KEY_FIELDS[];

Bytes message_write(const Message *message, BitWriter *writer);

/* Fails on anything but exactly one valid message that this side may send. The tail points into `bytes`. */
bool message_read(Message *message, Bytes bytes, Side sender);

static inline int32_t low_bits_of(int32_t number, int bits)
{
    return number & ((1 << bits) - 1);
}
