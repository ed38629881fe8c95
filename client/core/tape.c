#include "core/tape.h"

enum {
    MOST_UNFLUSHED = 4096
};

void tape_stop(Tape *tape, const Chart charts[MAX_TEAMS])
{
    if (!tape->recorder)
        return;
    ReplayEnd end = {0};
    for (; end.count < MAX_TEAMS && charts[end.count].count; end.count++)
        end.charts[end.count] = charts[end.count];
    recorder_end(tape->recorder, &end);
    tape->recorder = NULL;
}

void tape_take_land(Tape *tape, const Sync *sync, const Rules *rules, const Map *map)
{
    /* A server that has crashed may come back a little behind what was seen. */
    bool is_same_run = !sync->is_preview && sync->match_id == tape->match_id && sync->tick >= tape->tick;
    if (!is_same_run)
        tape_stop(tape, (Chart[MAX_TEAMS]){0});
    if (!is_same_run && !sync->is_preview && tape->shelf && tape->roster->room.phase == ROOM_PLAYING) {
        tape->recorder = recorder_begin(tape->shelf, tape->roster->setup.map, rules, &map->layout, true);
        tape->has_art = false;
    }
    tape->match_id = sync->match_id;
    tape->tick = sync->tick;
    if (tape->recorder)
        recorder_take_land(tape->recorder, sync->tick, map->terrain);
}

void tape_take_art(Tape *tape, Bytes png)
{
    if (tape->recorder && !tape->has_art)
        recorder_take_art(tape->recorder, png);
    tape->has_art = true;
}

void tape_take_cast(Tape *tape, TeamSet teams)
{
    if (tape->recorder && tape->roster->room.phase >= ROOM_PLAYING)
        recorder_take_cast(tape->recorder, tape->tick, tape->roster, teams);
}

/* The recorder flushes at each mark, but a server need not send any. */
static void count_item(Tape *tape)
{
    if (++tape->unflushed < MOST_UNFLUSHED)
        return;
    tape->unflushed = 0;
    recorder_flush(tape->recorder);
}

void tape_take_event(Tape *tape, int tick, const Event *event)
{
    tape->tick = max_int(tape->tick, tick);
    if (!tape->recorder)
        return;
    recorder_take_event(tape->recorder, tick, event);
    count_item(tape);
}

void tape_take_view(Tape *tape, const View *view, const SlotSet *updated, bool is_complete)
{
    tape->tick = max_int(tape->tick, view->tick);
    if (!tape->recorder)
        return;
    recorder_take_view(tape->recorder, view, updated, is_complete);
    count_item(tape);
}

void tape_mark(Tape *tape, int tick, Terrain *terrain, const Chart charts[MAX_TEAMS])
{
    tape->unflushed = 0;
    if (tape->recorder && !recorder_mark(tape->recorder, tick, terrain))
        tape_stop(tape, charts);
}

void tape_copy(Tape *tape, Buffer *out)
{
    if (!tape->recorder)
        return;
    recorder_flush(tape->recorder);
    Bytes copy = recorder_copy(tape->recorder);
    buffer_append(out, copy.data, copy.size);
}
