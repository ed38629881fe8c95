/* What the recorder and the reader of replays agree on. docs/formats.md gives the layout. */
#pragma once

#include "proto/roster.h"
#include "rules/match.h"
#include "stored/disk.h"
#include "stored/record_file.h"

#define REPLAY_ENDING ".cfreplay"

enum {
    MAX_REPLAY_BYTES = MAX_SPOOL_BYTES
};

enum {
    REPLAY_HEAD = 'H',
    REPLAY_ART = 'A',
    REPLAY_CAST = 'C',
    REPLAY_LAND = 'L',
    REPLAY_LEAP = 'J', /* land that does not follow from the events before it */
    REPLAY_EVENTS = 'E',
    REPLAY_HASH = '#',
    REPLAY_WHOLE_VIEWS = 'W', /* they start from an empty view, so a seek can start here */
    REPLAY_VIEWS = 'V',
    REPLAY_END = 'Z',
};

typedef struct ReplayHead {
    char version[16];
    uint64_t began_at; /* seconds since 1970 */
    char map[MAX_MAP_NAME];
    Rules rules;
    Layout layout;
} ReplayHead;

/* Who plays, from some tick on. */
typedef struct ReplayCast {
    TeamSet teams; /* whose view was recorded; none if it is the server's or a spectator's */
    int32_t count;
    TeamLook looks[MAX_TEAMS];
} ReplayCast;

typedef struct ReplayEnd {
    int32_t count; /* 0 unless the match was played out */
    Chart charts[MAX_TEAMS];
} ReplayEnd;

extern const FileFormat REPLAY_FORMAT;
extern const Field REPLAY_HEAD_FIELDS[], REPLAY_CAST_FIELDS[], REPLAY_END_FIELDS[];
