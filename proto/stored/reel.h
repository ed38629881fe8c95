/* Reading a replay's two streams from any tick on: what happens to the land, and the views. */
#pragma once

#include "base/bits.h"
#include "stored/replay.h"

/* A place among the items of a replay's records. */
typedef struct Reel {
    const Replay *replay;
    int record;
    int items_left, tick; /* the tick is that of the next item, if any are left */
    BitReader reader;
    bool is_damaged;
} Reel;

/* An event, or else a whole record: land, or a hash of it. */
typedef struct Happening {
    int tick;
    Event event;
    const FileRecord *record; /* NULL for an event */
} Happening;

typedef struct ViewReel {
    Reel reel;
    View view;
    SlotSet updated; /* by the last step */
    bool is_complete;
    StoredValues stored[SLOT_COUNT];
} ViewReel;

/* The land as it was at the tick, with the reel just past that. NULL, with an error, if it cannot be had. */
Terrain *reel_seek_land(Reel *reel, const Replay *replay, int tick, Error *error);

/* False if nothing more happens up to the tick. */
bool reel_next(Reel *reel, int until_tick, Happening *happening);

uint64_t happening_hash(const Happening *happening);

/* Gives the last view at or before the tick. */
void view_reel_seek(ViewReel *views, const Replay *replay, int tick);
bool view_reel_next(ViewReel *views, int until_tick);
