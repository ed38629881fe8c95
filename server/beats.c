#include "server/beats.h"

#include "server/room.h"

enum {
    MAX_CATCH_UP_TICKS = 10,
    ROOMS_ON_ONE_BEAT = 16,
};

_Static_assert(SNAPSHOT_TICKS == 2, "there are two beats");

int beats_choose(const Server *server)
{
    int surplus = 0;
    for (int i = 0; i < server->room_count; i++)
        surplus += server->rooms[i]->beat ? -1 : 1;
    return surplus >= ROOMS_ON_ONE_BEAT;
}

static int beat_of(uint64_t server_tick)
{
    return (int)(server_tick % SNAPSHOT_TICKS);
}

static bool is_due(const Room *room, uint64_t server_tick)
{
    return room_is_ticking(room) && room->beat == beat_of(server_tick) && room->server_tick != server_tick;
}

static bool is_any_due(const Server *server, uint64_t server_tick)
{
    for (int i = 0; i < server->room_count; i++)
        if (is_due(server->rooms[i], server_tick))
            return true;
    return false;
}

/* Bots think far longer on some ticks than on others, so rooms without them send their snapshots first. */
static void run_beat(Server *server)
{
    uint64_t tick = ++server->counts.ticks;
    if (beat_of(tick) == 0)
        workbench_begin_ticks(server->workbench, SNAPSHOT_TICKS);
    for (int i = 0; i < server->room_count; i++)
        if (is_due(server->rooms[i], tick) && !server->rooms[i]->has_bots_playing)
            room_advance(server->rooms[i]);
    if (!is_any_due(server, tick))
        return;
    link_flush(server->link, server->now);
    for (int i = 0; i < server->room_count; i++)
        if (is_due(server->rooms[i], tick))
            room_advance(server->rooms[i]);
}

/* After a stall the lost time is made up, but only so far: past that, the matches have simply paused. */
void beats_run(Server *server)
{
    if (!server->is_ticking)
        server->next_tick_ms = server->now;
    Millis lost_ms = max_int64(server->now - (Millis)MAX_CATCH_UP_TICKS * TICK_MS - server->next_tick_ms, 0);
    server->next_tick_ms += lost_ms;
    server->counts.ticks_skipped += (uint64_t)(lost_ms / TICK_MS);
    server->is_ticking = is_any_due(server, server->counts.ticks + 1) || is_any_due(server, server->counts.ticks + 2);
    for (; server->is_ticking && server->next_tick_ms <= server->now; server->next_tick_ms += TICK_MS)
        run_beat(server);
}

/* Joining takes several round trips, and a large map many. */
static bool is_anyone_loading(const Server *server)
{
    for (int i = 0; i < server->session_count; i++) {
        const Session *session = server->sessions[i];
        if (!session->room || session->upload_left || session->replica.keyframe || session->replica.art)
            return true;
    }
    return worker_load(server->worker) > 0;
}

Millis beats_next_ms(const Server *server)
{
    bool is_needed = is_any_due(server, server->counts.ticks + 1) || is_anyone_loading(server);
    return server->next_tick_ms + (is_needed ? 0 : TICK_MS);
}
