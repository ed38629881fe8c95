/* Records each match as this client sees it. */
#pragma once

#include "proto/message.h"
#include "stored/recorder.h"

/* With no shelf it does nothing. */
typedef struct Tape {
    const Shelf *shelf;
    const Roster *roster;
    Recorder *recorder; /* NULL between matches */
    TeamSet teams;
    uint64_t match_id;
    int32_t tick;
    int32_t unflushed; /* events and views */
    bool has_art, has_cast;
} Tape;

/* Before and after each keyframe. A match that was lost for a moment goes on in the same recording. */
void tape_take_sync(Tape *tape, const Sync *sync, const Chart charts[MAX_TEAMS]);
void tape_take_land(Tape *tape, const Sync *sync, const Rules *rules, const Map *map);
void tape_take_art(Tape *tape, Bytes png);
/* Whenever the seats may have changed. `teams` are the player's. The cast is recorded with the next view, so that the
 * seats of the match after stay out of it. */
void tape_take_cast(Tape *tape, TeamSet teams);
void tape_take_event(Tape *tape, int tick, const Event *event);
void tape_take_view(Tape *tape, const View *view, const SlotSet *updated, bool is_complete);
/* When the server has vouched for the land. `charts` are kept if the match is over. */
void tape_mark(Tape *tape, int tick, Terrain *terrain, const Chart charts[MAX_TEAMS]);
void tape_stop(Tape *tape, const Chart charts[MAX_TEAMS]);

/* Adds all that it has of this match to the buffer, as a replay. */
void tape_copy(Tape *tape, Buffer *out);
