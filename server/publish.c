#include "server/publish.h"

#include "server/keeping.h"
#include "server/session.h"

#define DIFFERS(part, fields) (!known || !fields_equal(fields, &roster->part, &known->part))

/* The room comes last, so that by the time that a client learns of a new phase or seat it has the rest. */
static void send_roster(Session *session, const Roster *roster, const Roster *known, int member_limit)
{
    if (DIFFERS(setup, SETUP_FIELDS))
        session_send(session, &(Message){MESSAGE_SETUP, .setup = roster->setup});
    for (int member = 0; member < member_limit; member++)
        if (known ? DIFFERS(members[member], MEMBER_FIELDS) : roster->members[member].is_present)
            session_send(session, &(Message){MESSAGE_MEMBER, .member = {member, roster->members[member]}});
    for (int seat = 0; seat < roster->room.seat_count; seat++)
        if (DIFFERS(seats[seat], SEAT_FIELDS) || seat >= known->room.seat_count)
            session_send(session, &(Message){MESSAGE_SEAT, .seat = {seat, roster->seats[seat]}});
    if (DIFFERS(room, ROOM_FIELDS))
        session_send(session, &(Message){MESSAGE_ROOM, .room = roster->room});
}

static void publish_roster(Room *room)
{
    if (!room->is_roster_edited)
        return;
    FOR_EACH_SESSION_IN (session, room) {
        send_roster(session, &room->roster, session->needs_roster ? NULL : &room->published, room->member_limit);
        session->needs_roster = false;
    }
    if (room->recorder)
        recorder_take_cast(room->recorder, room->game->match.world.tick, &room->roster, 0);
    room->published = room->roster;
    room->is_roster_edited = false;
}

static void begin_keyframe(Room *room, Session *session)
{
    Game *game = room->game;
    if (!game && room->preview)
        replica_begin_preview(&session->replica, session->connection, room->preview);
    Parcel *keyframe = game ? game_keyframe(game, room->server->worker) : NULL;
    if (keyframe)
        replica_begin(&session->replica, session->connection, keyframe, game);
}

void publish_room(Room *room)
{
    publish_roster(room);
    FOR_EACH_SESSION_IN (session, room) {
        if (replica_needs_keyframe(&session->replica))
            begin_keyframe(room, session);
        replica_send_bulk(&session->replica, session->connection);
    }
}

/* People who share a screen see, in the dark, only what the team whose turn it is sees. */
static Audience audience_of(const Room *room, const Session *session)
{
    TeamSet teams = roster_teams_of(&room->roster, session->member);
    int active = room->game->match.active_team;
    return (Audience){active != NONE && teams & team_set(active) ? team_set(active) : teams};
}

void publish_game(Room *room)
{
    Game *game = room->game;
    Edition edition = {game, game->match.world.tick % LAND_HASH_TICKS == 0};
    if (edition.has_land_hash)
        edition.land_hash = terrain_hash(game->map.terrain);
    game_capture(game);
    keeping_follow(room);
    publish_roster(room);
    FOR_EACH_SESSION_IN (session, room)
        replica_publish(&session->replica, session->connection, &edition, audience_of(room, session));
    game->news.size = 0;
}
