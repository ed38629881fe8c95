/* Records a match as it is seen: the land, then events and views. No input is kept, so a replay plays the same after
 * the physics has changed. Give it events in order of their ticks, and views likewise. */
#pragma once

#include "proto/view.h"
#include "stored/replay_format.h"
#include "stored/shelf.h"

typedef struct Recorder Recorder;

/* With `keeps_copy` it also holds the recording in memory, without its art. Give it the land next. */
Recorder *recorder_begin(const Shelf *shelf, const char *map_name, const Rules *rules, const Layout *layout,
                         bool keeps_copy);

/* Goes on with a recording of the shelf, after cutting off what came after the tick. NULL if there is none that this
 * version can add to. It waits for the disk. Give it the land next. */
Recorder *recorder_reopen(const Shelf *shelf, const char *name, int tick);
/* `end` may be NULL. Frees the recorder. */
void recorder_end(Recorder *recorder, const ReplayEnd *end);

/* At the start, and whenever events may have been missed. */
void recorder_take_land(Recorder *recorder, int tick, const Terrain *terrain);

void recorder_take_art(Recorder *recorder, Bytes png);
void recorder_take_cast(Recorder *recorder, int tick, const Roster *roster, TeamSet teams);
void recorder_take_event(Recorder *recorder, int tick, const Event *event);

/* `changed` holds at least the present slots that have. */
void recorder_take_view(Recorder *recorder, const View *view, const SlotSet *changed, bool is_complete);

/* Call every 2 s, with the land as all events so far have left it. Notes its hash, and writes all to the disk.
 * Returns false once the match has been over for long enough to end the recording. */
bool recorder_mark(Recorder *recorder, int tick, Terrain *terrain);

void recorder_flush(Recorder *recorder);

/* Up to the last flush. Empty once the recording has grown very long. */
Bytes recorder_copy(const Recorder *recorder);

/* NULL if it writes no file. */
Spool *recorder_spool(const Recorder *recorder);
