/* Who is in a room and what they will play: all that everyone in it may know. */
#pragma once

#include "rules/rules.h"
#include "sim/light.h"

enum {
    MAX_SPECTATORS = 64,
    MAX_MEMBERS = MAX_TEAMS + MAX_SPECTATORS,
    NAME_BYTES = 33,
    UNIT_NAME_BYTES = 21,
    TEAM_COLOURS = 16,
    TEAM_EMBLEMS = 16,
};

typedef enum RoomPhase {
    ROOM_LOBBY,
    ROOM_LOADING,
    ROOM_PLAYING,
    ROOM_RESULTS,
    ROOM_PHASE_COUNT,
} RoomPhase;

typedef enum BotLevel {
    BOT_EASY,
    BOT_NORMAL,
    BOT_HARD,
    BOT_LEVEL_COUNT,
} BotLevel;

typedef enum VoteKind {
    VOTE_NONE,
    VOTE_KICK,
    VOTE_RESTART,
    VOTE_MAP,
    VOTE_KIND_COUNT,
} VoteKind;

typedef struct Setup {
    Rules rules;
    char map[MAX_MAP_NAME]; /* a built-in name, or only a label if the map was uploaded */
    int32_t upload_bytes;   /* 0 for a built-in map */
    int32_t art_bytes;      /* how much of the upload, at its end, is the map's art */
    bool keeps_upload;      /* from a client: the map is the one that the room has, so none follows */
    uint64_t seed;
    bool takes_late_teams; /* in turns; real time always does */
} Setup;

typedef struct Vote {
    VoteKind kind;
    int32_t caller, target; /* members */
    char map[MAX_MAP_NAME];
    int32_t ayes, noes, needed;
} Vote;

typedef struct RoomInfo {
    char name[NAME_BYTES];
    RoomPhase phase;
    int32_t owner; /* a member, or NONE */
    bool has_password;
    bool is_quick; /* run by the server, for whoever comes */
    int32_t seat_count;
    Vote vote;
} RoomInfo;

typedef struct MemberInfo {
    bool is_present; /* the place is taken */
    bool is_connected;
    bool is_ready;
    char name[NAME_BYTES];
} MemberInfo;

/* Names that are left empty are made up by the server. */
typedef struct TeamLook {
    char name[NAME_BYTES];
    char unit_names[MAX_TEAM_UNITS][UNIT_NAME_BYTES];
    int32_t colour, emblem;
} TeamLook;

/* A seat is a team, and has the team's number. */
typedef struct SeatInfo {
    int32_t member; /* NONE for a bot's own team */
    BotLevel bot_level;
    bool is_bot_playing; /* its own team, or standing in */
    int32_t alliance;
    TeamLook look;
} SeatInfo;

typedef struct Roster {
    RoomInfo room;
    Setup setup;
    MemberInfo members[MAX_MEMBERS];
    SeatInfo seats[MAX_TEAMS];
} Roster;

extern const Field SETUP_FIELDS[], ROOM_FIELDS[], MEMBER_FIELDS[], TEAM_LOOK_FIELDS[], SEAT_FIELDS[];

const char *bot_level_name(int level);
const char *room_phase_name(int phase);

/* The rules on their own map, with a fresh seed. */
Setup setup_for_rules(const Rules *rules);

/* Cleans its text, which has come from the other side. */
void setup_clean(Setup *setup);

void team_look_clean(TeamLook *look);
/* The first seat of the member, or NONE. */
int roster_seat_of(const Roster *roster, int member);
TeamSet roster_teams_of(const Roster *roster, int member);
int roster_connected_count(const Roster *roster);
