#include "core/tape.h"

#include "files/map_file.h"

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

/* A server that has crashed may come back a little behind what was seen. */
static bool is_same_run(const Tape *tape, const Sync *sync)
{
    return !sync->is_preview && sync->match_id == tape->match_id && sync->tick >= tape->tick;
}

void tape_take_sync(Tape *tape, const Sync *sync, const Chart charts[MAX_TEAMS])
{
    if (!is_same_run(tape, sync))
        tape_stop(tape, charts);
}

/* A tour of the courses is recorded under the name of the one that it has come to. */
static void begin_recording(Tape *tape, const Rules *rules, const Layout *layout)
{
    const Setup *setup = &tape->roster->setup;
    char course[MAX_BUILTIN_NAME];
    bool is_tour = course_on_tour(setup->map, setup->seed, course);
    tape->recorder = recorder_begin(tape->shelf, is_tour ? course : setup->map, rules, layout, true);
    tape->has_art = tape->has_cast = false;
}

void tape_take_land(Tape *tape, const Sync *sync, const Rules *rules, const Map *map)
{
    if (!is_same_run(tape, sync) && !sync->is_preview && tape->shelf && tape->roster->room.phase == ROOM_PLAYING)
        begin_recording(tape, rules, &map->layout);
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
    tape->teams = teams;
    tape->has_cast = false;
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
    if (!tape->has_cast && tape->roster->room.phase >= ROOM_PLAYING) {
        recorder_take_cast(tape->recorder, tape->tick, tape->roster, tape->teams);
        tape->has_cast = true;
    }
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
