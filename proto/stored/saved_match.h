/* A running match as a file: checkpoints, and the inputs since. docs/saved-matches.md gives the layout. */
#pragma once

#include "link/address.h"
#include "proto/roster.h"
#include "proto/secrets.h"
#include "stored/disk.h"
#include "stored/input_log.h"

#define SAVED_MATCH_ENDING ".cfmatch"
#define SAVED_MAP_ENDING ".cfmap" /* beside it, if the room's map was uploaded */

enum {
    MAX_SAVED_BYTES = MAX_SPOOL_BYTES
};

typedef struct SavedMember {
    Key token_digest;
    bool wants_to_play;
    AddressText host; /* of its last connection */
} SavedMember;

typedef struct SavedRoom {
    uint64_t match_id;
    Roster roster;
    int32_t member_count;
    SavedMember members[MAX_MEMBERS];
    Key password_digest;
    char replay[80]; /* the name of the file that it is being recorded to */
    AddressText creator_host;
} SavedRoom;

typedef struct SavedMatch {
    SavedRoom room;
    Map map;
    Match match;
    bool is_damaged;      /* toward its end: what came before that was good */
    int64_t ticks_missed; /* whose inputs this build could not follow */
} SavedMatch;

/* A file is begun, and then holds these in any order, as long as a room comes before the first checkpoint. */
void saved_match_begin(Buffer *out);
void saved_match_add_room(Buffer *out, const SavedRoom *room);
void saved_match_add_checkpoint(Buffer *out, const Match *match, const Map *map);
void saved_match_add_inputs(Buffer *out, InputLog *log, const Match *match);

/* Fills a zeroed one with the match as it stood last. The bytes may come from anyone. Destroy its map if it succeeds.
 */
bool saved_match_read(SavedMatch *saved, Bytes file, Error *error);

/* A map as it was uploaded, with its art. */
void saved_map_write(Buffer *out, const Map *map, Bytes art);
bool saved_map_read(Map *map, Bytes file, Error *error);
