#include "server/lobby.h"

#include "files/map_file.h"
#include "server/looks.h"
#include "server/room.h"
#include "server/seats.h"
#include "server/session.h"
#include "server/vote.h"

#define UPLOAD_RATE RATE(2, 1, 20)
#define ART_RATE RATE(4, 1, 40)

enum {
    MAX_UNWANTED_BYTES = 256 << 10
};

typedef enum Need {
    NEEDS_OWNER = 1 << 0,
    NEEDS_LOBBY = 1 << 1,
    NEEDS_SEAT = 1 << 2, /* the target is the member's own, or the member is the owner */
} Need;

typedef struct RequestType {
    void (*grant)(Session *session, const Request *request);
    int needs;
    int values; /* how many different ones are valid */
} RequestType;

/* Quick rooms belong to the server. */
static bool is_owner(const Session *session)
{
    const RoomInfo *info = &session->room->roster.room;
    return info->owner == session->member && !info->is_quick;
}

static bool is_allowed(Session *session, int needs, int seat)
{
    const Roster *roster = &session->room->roster;
    if (needs & NEEDS_SEAT && (seat == NONE || seat >= roster->room.seat_count))
        return false;
    if ((needs & NEEDS_OWNER || (needs & NEEDS_SEAT && roster->seats[seat].member != session->member)) &&
        !is_owner(session))
        session_notify(session, "Only the room's owner can do that.");
    else if (needs & NEEDS_LOBBY && roster->room.phase != ROOM_LOBBY)
        session_notify(session, "That can be changed only in the lobby.");
    else
        return true;
    return false;
}

static void set_ready(Session *session, const Request *request)
{
    RoomPhase phase = session->room->roster.room.phase;
    if (phase == ROOM_LOBBY || phase == ROOM_RESULTS)
        room_edit(session->room)->members[session->member].is_ready = request->value;
}

static void play(Session *session, const Request *request)
{
    if (!seats_offer(session->room, session->member, request->target))
        session_notify(session, "No team is free now. You will have one in the next match, if there is room.");
}

static void watch(Session *session, const Request *request)
{
    (void)request;
    seats_vacate(session->room, session->member);
}

static void add_team(Session *session, const Request *request)
{
    bool is_bot = request->kind == REQUEST_ADD_BOT;
    if (seats_add(session->room, is_bot ? NONE : session->member, is_bot ? (BotLevel)request->value : BOT_NORMAL) ==
        NONE)
        session_notify(session, "The room has all the teams that it can hold.");
    else if (!is_bot)
        session->room->members[session->member].wants_to_play = true;
}

static void remove_team(Session *session, const Request *request)
{
    Room *room = session->room;
    int member = room->roster.seats[request->target].member;
    seats_remove(room, request->target);
    if (member != NONE)
        room->members[member].wants_to_play = roster_seat_of(&room->roster, member) != NONE;
}

static void set_alliance(Session *session, const Request *request)
{
    room_edit(session->room)->seats[request->target].alliance = request->value;
}

static void set_bot_level(Session *session, const Request *request)
{
    room_edit(session->room)->seats[request->target].bot_level = (BotLevel)request->value;
}

static void call_vote(Session *session, const Request *request)
{
    if (request->value != VOTE_NONE)
        vote_call(session, (VoteKind)request->value, request->target, request->text);
}

static void cast_vote(Session *session, const Request *request)
{
    vote_cast(session, request->value);
}

static void send_art(Session *session, const Request *request)
{
    (void)request;
    if (allowance_take(&session->downloads, ART_RATE, session->server->now))
        replica_begin_art(&session->replica, session->room->upload.art);
    else
        session_close(session, FAREWELL_TOO_FAST);
}

static void start(Session *session, const Request *request)
{
    (void)request;
    room_start_match(session->room);
}

/* In mid-match that would take the game from the others, so it needs the room to be the owner's alone. */
static void return_to_lobby(Session *session, const Request *request)
{
    (void)request;
    Room *room = session->room;
    if (room->roster.room.phase == ROOM_PLAYING && roster_connected_count(&room->roster) > 1)
        session_notify(session, "Others are playing. Call a vote to restart or to change the map.");
    else
        room_return_to_lobby(room);
}

static const RequestType REQUEST_TYPES[REQUEST_KIND_COUNT] = {
    [REQUEST_READY] = {set_ready, 0, 2},
    [REQUEST_PLAY] = {play, 0, 1},
    [REQUEST_WATCH] = {watch, 0, 1},
    [REQUEST_ADD_OWN_TEAM] = {add_team, NEEDS_LOBBY, 1},
    [REQUEST_REMOVE_TEAM] = {remove_team, NEEDS_LOBBY | NEEDS_SEAT, 1},
    [REQUEST_ALLIANCE] = {set_alliance, NEEDS_LOBBY | NEEDS_SEAT, MAX_TEAMS},
    [REQUEST_CALL_VOTE] = {call_vote, 0, VOTE_KIND_COUNT},
    [REQUEST_VOTE] = {cast_vote, 0, 2},
    [REQUEST_ART] = {send_art, 0, 1},
    [REQUEST_ADD_BOT] = {add_team, NEEDS_OWNER | NEEDS_LOBBY, BOT_LEVEL_COUNT},
    [REQUEST_BOT_LEVEL] = {set_bot_level, NEEDS_OWNER | NEEDS_LOBBY | NEEDS_SEAT, BOT_LEVEL_COUNT},
    [REQUEST_START] = {start, NEEDS_OWNER | NEEDS_LOBBY, 1},
    [REQUEST_LOBBY] = {return_to_lobby, NEEDS_OWNER, 1},
};

bool lobby_take_request(Session *session, const Request *request)
{
    const RequestType *type = &REQUEST_TYPES[request->kind];
    if (request->value >= type->values)
        return false;
    if (is_allowed(session, type->needs, request->target))
        type->grant(session, request);
    return true;
}

static bool check_map(Session *session, const Setup *setup, Error *error)
{
    Server *server = session->server;
    if (setup->upload_bytes > server->config.policy.max_upload_bytes)
        return error_set(error, "it takes %d KiB, and this server's limit is %d KiB",
                         (setup->upload_bytes + 1023) >> 10, server->config.policy.max_upload_bytes >> 10);
    if (setup->upload_bytes && !allowance_take(&session->uploads, UPLOAD_RATE, server->now))
        return error_set(error, "too many were sent at once; wait a moment");
    return setup->upload_bytes || map_name_is_builtin(setup->map, error);
}

bool lobby_take_setup(Session *session, const Setup *setup)
{
    Room *room = session->room;
    Setup *offer = &session->offered_setup;
    if (setup->art_bytes > setup->upload_bytes)
        return false;
    *offer = *setup;
    setup_clean(offer);
    offer->keeps_upload = false;
    buffer_destroy(&session->upload);
    session->is_upload_wanted = false;
    session->upload_left = setup->keeps_upload ? 0 : setup->upload_bytes;

    Error error;
    if (!is_allowed(session, NEEDS_OWNER | NEEDS_LOBBY, NONE))
        return true;
    if (setup->keeps_upload && room->upload.land) {
        offer->upload_bytes = room->roster.setup.upload_bytes;
        offer->art_bytes = room->roster.setup.art_bytes;
        room_set_setup(room, offer, upload_hold(&room->upload));
    } else if (!check_map(session, offer, &error)) {
        session_notify(session, "The server refused that map: %s.", error.message);
    } else if (!offer->upload_bytes) {
        room_set_setup(room, offer, (Upload){0});
    } else {
        session->is_upload_wanted = !setup->keeps_upload;
    }
    /* The client stops when it hears of the refusal, so only what was on its way can still come. */
    if (!session->is_upload_wanted)
        session->upload_left = min_int(session->upload_left, MAX_UNWANTED_BYTES);
    return true;
}

bool lobby_take_chunk(Session *session, const Message *chunk)
{
    session->upload_left -= (int32_t)chunk->tail.size;
    if (session->upload_left < 0 || chunk->tail.size == 0 ||
        chunk->chunk.total_bytes != session->offered_setup.upload_bytes)
        return false;
    if (!session->is_upload_wanted)
        return true;
    if (!chunk_gather(chunk, &session->upload))
        return false;
    if (session->upload_left == 0 && is_allowed(session, NEEDS_OWNER | NEEDS_LOBBY, NONE))
        room_set_setup(session->room, &session->offered_setup,
                       upload_split(&session->upload, (size_t)session->offered_setup.art_bytes));
    return true;
}

void lobby_take_look(Session *session, const Look *look)
{
    if (is_allowed(session, NEEDS_LOBBY | NEEDS_SEAT, look->seat))
        looks_dress(room_edit(session->room), look->seat, &look->look);
}

void lobby_take_password(Session *session, const Key *password)
{
    if (is_allowed(session, NEEDS_OWNER, NONE))
        room_set_password(session->room, password);
}
