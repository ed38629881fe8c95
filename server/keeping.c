#include "server/keeping.h"

#include "server/saver.h"

static bool has_seated_person(const Roster *roster)
{
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        if (roster->seats[seat].member != NONE)
            return true;
    return false;
}

static Recorder *begin_recording(Room *room)
{
    const Setup *setup = &room->roster.setup;
    const Game *game = room->game;
    Recorder *recorder = recorder_begin(&room->server->shelf, setup->map, &game->match.rules, &game->map.layout, false);
    recorder_take_art(recorder, parcel_bytes(room->upload.art));
    return recorder;
}

static void begin(Room *room, Recorder *reopened, const char *resumed_stem)
{
    Game *game = room->game;
    game->is_kept = true;
    room->recorder = reopened || !room->server->shelf.budget_mib ? reopened : begin_recording(room);
    if (room->recorder) {
        recorder_take_cast(room->recorder, game->match.world.tick, &room->roster, 0);
        recorder_take_land(room->recorder, game->match.world.tick, game->map.terrain);
    }
    room->saver = saver_begin(room, resumed_stem);
}

static void end_recording(Room *room)
{
    const Match *match = &room->game->match;
    ReplayEnd end = {match->phase == PHASE_OVER ? match->world.team_count : 0};
    for (int team = 0; team < end.count; team++)
        end.charts[team] = match->standings[team].chart;
    recorder_end(room->recorder, &end);
    room->recorder = NULL;
}

static void record(Room *room)
{
    Game *game = room->game;
    int tick = game->match.world.tick;
    recorder_take_view(room->recorder, &game->view.view, &game->view.changed, true);
    if (tick % LAND_HASH_TICKS)
        return;
    /* The save first, so that a replay is never ahead of the match that may be resumed. */
    saver_flush(room->saver);
    if (!recorder_mark(room->recorder, tick, game->map.terrain))
        end_recording(room);
}

void keeping_follow(Room *room)
{
    Game *game = room->game;
    for (int i = 0; room->recorder && i < game_news_count(game); i++)
        recorder_take_event(room->recorder, game_news(game, i)->tick, &game_news(game, i)->event);
    if (!game->is_kept && game->match.phase != PHASE_OVER && has_seated_person(&room->roster))
        begin(room, NULL, NULL);
    if (room->recorder)
        record(room);
    if (game->match.phase == PHASE_OVER) {
        saver_discard(room->saver);
        room->saver = NULL;
    }
}

void keeping_resume(Room *room, const char *stem, const char *replay_name)
{
    begin(room, recorder_reopen(&room->server->shelf, replay_name, room->game->match.world.tick), stem);
}

void keeping_suspend(Room *room)
{
    saver_suspend(room->saver);
    room->saver = NULL;
}

void keeping_end(Room *room)
{
    saver_discard(room->saver);
    room->saver = NULL;
    if (room->recorder)
        end_recording(room);
}
