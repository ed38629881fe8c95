#include "server/room.h"

#include "base/memory.h"
#include "base/text.h"
#include "server/beats.h"
#include "server/chat.h"
#include "server/keeping.h"
#include "server/members.h"
#include "server/publish.h"
#include "server/saver.h"
#include "server/seats.h"
#include "server/vote.h"

#include <stdlib.h>

enum {
    KEEP_DESERTED_MS = 5 * 60 * 1000,
    REMATCH_WAIT_MS = 12000, /* for the others, once one player has asked */
    PREVIEW_GAP_MS = 150,
    LAND_MIB_FOR_EACH_PLAYER = 8,
    LARGEST_LAND_MIB = 64,
    HOLD_MS = 4000,
};

struct LoadJob {
    Job job;
    Room *room; /* NULL if the room has gone meanwhile */
    Setup setup;
    Parcel *land; /* of the upload */
    Lineup lineup;
    uint64_t match_seed;
    Game *game;
    Error error;
};

Room *room_create(Server *server, const char *name)
{
    Room *room = NEW(Room);
    room->server = server;
    room->beat = beats_choose(server);
    room->roster.room.owner = NONE;
    TEXT_COPY(room->roster.room.name, name);
    Setup setup = setup_for_rules(&server->config.policy.rules);
    room_set_setup(room, &setup, (Upload){0});
    server->rooms[server->room_count++] = room;
    SERVER_LOG(server, "room_opened", LOG_TEXT("room", name));
    return room;
}

static void end_game(Room *room)
{
    keeping_end(room);
    game_destroy(room->game);
    room->game = NULL;
    room->is_held = false;
    room->rematch_ms = 0;
}

void room_destroy(Room *room)
{
    Server *server = room->server;
    SERVER_LOG(server, "room_closed", LOG_TEXT("room", room->roster.room.name));
    for (int i = 0; i < server->room_count; i++)
        if (server->rooms[i] == room)
            server->rooms[i] = server->rooms[--server->room_count];
    if (room->load)
        room->load->room = NULL;
    end_game(room);
    upload_release(&room->upload);
    parcel_release(&room->preview);
    free(room);
}

void room_set_password(Room *room, const Key *password)
{
    room->password_digest = key_digest(password);
    room_edit(room)->room.has_password = key_is_set(password);
}

static void clear_ready_marks(Room *room)
{
    for (int member = 0; member < room->member_limit; member++)
        room_edit(room)->members[member].is_ready = false;
}

void room_set_setup(Room *room, const Setup *setup, Upload upload)
{
    room_edit(room)->setup = *setup;
    upload_release(&room->upload);
    room->upload = upload;
    room->needs_load = true;
    clear_ready_marks(room);
}

void room_return_to_lobby(Room *room)
{
    /* Dropped while the match still stands, so that their teams stay on as bots' and the sides keep their balance. */
    members_drop_absent(room);
    end_game(room);
    clear_ready_marks(room);
    room_edit(room)->room.phase = ROOM_LOBBY;
    room->needs_load = true;
    FOR_EACH_SESSION_IN (session, room) {
        replica_reset(&session->replica, REPLICA_BLANK);
        if (room->members[session->member].wants_to_play)
            seats_offer(room, session->member, NONE);
    }
}

void room_start_match(Room *room)
{
    room_return_to_lobby(room);
    parcel_release(&room->preview);
    if (room->server->is_draining) {
        chat_announce(room, "The server is about to close, and starts no new matches.");
        return;
    }
    seats_prepare(room);
    room_edit(room)->room.phase = ROOM_LOADING;
}

static void load(Job *job)
{
    LoadJob *loading = (LoadJob *)job;
    loading->game = game_create(&loading->setup, parcel_bytes(loading->land), &loading->lineup, loading->match_seed,
                                &loading->error);
}

static void begin_game(Room *room, Game *game)
{
    const Roster *roster = &room->roster;
    room->game = game;
    room_edit(room)->room.phase = ROOM_PLAYING;
    FOR_EACH_SESSION_IN (session, room)
        session->heard_ms = room->server->now;
    room->server->counts.matches++;
    SERVER_LOG(room->server, "match_started", LOG_TEXT("room", roster->room.name),
               LOG_TEXT("rules", roster->setup.rules.name), LOG_TEXT("map", roster->setup.map),
               LOG_NUMBER("seed", roster->setup.seed), LOG_NUMBER("teams", roster->room.seat_count));
}

static int64_t land_bytes(const Game *game)
{
    const Terrain *terrain = game->map.terrain;
    return (int64_t)(terrain_plane_words(terrain) * sizeof(uint64_t)) * __builtin_popcount(terrain->used_planes);
}

/* A small upload can be a very large map, so one address could otherwise fill the server's memory. */
static bool check_land_held(const Room *room, const Game *game, Error *error)
{
    const Server *server = room->server;
    int most_mib = max_int(LAND_MIB_FOR_EACH_PLAYER * server->config.policy.max_per_address, LARGEST_LAND_MIB);
    int64_t bytes = land_bytes(game);
    for (int i = 0; i < server->room_count; i++)
        if (server->rooms[i]->game && server->rooms[i]->creator_host == room->creator_host)
            bytes += land_bytes(server->rooms[i]->game);
    return bytes <= (int64_t)most_mib << 20 ||
           error_set(error, "the rooms made from one address may hold %d MiB of land in all. Choose a smaller one",
                     most_mib);
}

static void use_loaded(Room *room, LoadJob *loading)
{
    bool is_starting = room->roster.room.phase == ROOM_LOADING;
    parcel_release(&room->preview);
    if (!loading->game || !check_land_held(room, loading->game, &loading->error)) {
        if (is_starting)
            room_return_to_lobby(room);
        room->needs_load = false;
        chat_warn(room, "This map cannot be played: %s.", loading->error.message);
    } else if (is_starting) {
        begin_game(room, loading->game);
        loading->game = NULL;
    } else {
        room->preview = parcel_hold(loading->game->keyframe);
        FOR_EACH_SESSION_IN (session, room)
            replica_reset(&session->replica, REPLICA_BLANK);
    }
}

static void finish_loading(Job *job)
{
    LoadJob *loading = (LoadJob *)job;
    Room *room = loading->room;
    if (room)
        room->load = NULL;
    if (room && !room->needs_load)
        use_loaded(room, loading);
    game_destroy(loading->game);
    parcel_release(&loading->land);
    free(loading);
}

/* A lobby loads its match too, for a picture of the map and to learn early whether it can be played. */
static void start_loading(Room *room)
{
    Server *server = room->server;
    bool is_preview = room->roster.room.phase == ROOM_LOBBY;
    if (!room->needs_load || room->load || (is_preview && server->now < room->next_preview_ms))
        return;
    room->needs_load = false;
    room->next_preview_ms = server->now + PREVIEW_GAP_MS;
    room->load = NEW(LoadJob);
    *room->load = (LoadJob){
        .job = {.run = load, .finish = finish_loading},
        .room = room,
        .setup = room->roster.setup,
        .land = parcel_hold(room->upload.land),
        .lineup = is_preview ? lineup_of_rivals(max_int(room->roster.room.seat_count, 1)) : seats_lineup(room),
        .match_seed =
            room->roster.setup.seed + (server->config.is_repeatable ? 0 : seed_random() << 32 | seed_random()),
    };
    worker_submit(server->worker, &room->load->job);
}

static void add_late_teams(Room *room, Events *events)
{
    Game *game = room->game;
    for (int seat; (seat = game->match.world.team_count) < room->roster.room.seat_count;) {
        int alliance = room->roster.seats[seat].alliance;
        saver_take_team(room->saver, alliance);
        if (match_add_team(&game->match, &game->map, alliance, events) == NONE)
            seats_remove(room, seat);
    }
}

static void show_results(Room *room)
{
    const Match *match = &room->game->match;
    int winner = match_winning_team(match);
    room_edit(room)->room.phase = ROOM_RESULTS;
    SERVER_LOG(room->server, "match_ended", LOG_TEXT("room", room->roster.room.name),
               LOG_TEXT("winner", winner == NONE ? "" : room->roster.seats[winner].look.name),
               LOG_NUMBER("ticks", match->world.tick));
}

static void tick(Room *room)
{
    Game *game = room->game;
    Events *events = &room->server->events;
    int team_before = game->match.active_team;
    Inputs inputs;
    events->count = 0;

    add_late_teams(room, events);
    seats_take_inputs(room, &inputs);
    game_step(game, &inputs, events);
    saver_take_tick(room->saver, &inputs);
    seats_watch_turns(room, team_before);
    if (game->match.phase == PHASE_OVER && room->roster.room.phase == ROOM_PLAYING)
        show_results(room);
}

void room_advance(Room *room)
{
    /* A resumed match may stand between two snapshots. */
    int ticks = SNAPSHOT_TICKS - room->game->match.world.tick % SNAPSHOT_TICKS;
    room->server_tick = room->server->counts.ticks - (uint64_t)ticks;
    for (int i = 0; i < ticks; i++) {
        room->server_tick++;
        tick(room);
    }
    publish_game(room);
}

/* A lobby starts when all its players are ready. After a match, one is enough if the others take too long. */
static void start_when_ready(Room *room)
{
    int players = 0;
    int ready = 0;
    FOR_EACH_SESSION_IN (session, room) {
        players += room->members[session->member].wants_to_play;
        ready += room->members[session->member].wants_to_play && room->roster.members[session->member].is_ready;
    }
    bool is_rematch = room->roster.room.phase == ROOM_RESULTS;
    if (is_rematch && !room->rematch_ms && (ready || !players))
        room->rematch_ms = room->server->now + REMATCH_WAIT_MS;
    if ((ready && ready == players) || (room->rematch_ms && room->server->now >= room->rematch_ms)) {
        room_edit(room)->setup.seed += is_rematch;
        room_start_match(room);
    }
}

/* A draining server does not wait, but leaves the match on disk for the next one. */
static void wait_for_return(Room *room)
{
    RoomPhase phase = room->roster.room.phase;
    bool is_worth_keeping = (phase == ROOM_PLAYING || phase == ROOM_LOADING) && members_are_awaited(room) &&
                            room->server->now - room->deserted_ms < KEEP_DESERTED_MS;
    saver_flush(room->saver);
    if (is_worth_keeping && room->server->is_draining)
        keeping_suspend(room);
    if (!is_worth_keeping || room->server->is_draining)
        room_destroy(room);
}

static void release_when_gathered(Room *room)
{
    bool is_anyone_expected = false;
    for (int member = 0; member < room->member_limit; member++)
        is_anyone_expected |= room->members[member].is_expected && !room->members[member].session;
    if (!room->hold_ends_ms)
        room->hold_ends_ms = room->server->now + HOLD_MS;
    room->is_held = is_anyone_expected && room->server->now < room->hold_ends_ms;
    FOR_EACH_SESSION_IN (session, room)
        session->heard_ms = room->server->now;
}

/* Only a resumed room can have one: otherwise the room passes on as its owner leaves. */
static void replace_absent_owner(Room *room)
{
    int owner = room->roster.room.owner;
    if (owner != NONE && !room->members[owner].session)
        room_edit(room)->room.owner = room_next_session(room, 0)->member;
}

void room_update(Room *room)
{
    RoomPhase phase = room->roster.room.phase;
    if (room->deserted_ms) {
        wait_for_return(room);
        return;
    }
    if (room->is_held)
        release_when_gathered(room);
    else
        replace_absent_owner(room);
    if (phase == ROOM_LOBBY || phase == ROOM_RESULTS)
        start_when_ready(room);
    vote_update(room);
    start_loading(room);
    publish_room(room);
}
