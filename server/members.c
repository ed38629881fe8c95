#include "server/members.h"

#include "base/text.h"
#include "server/seats.h"
#include "server/session.h"
#include "server/vote.h"

enum {
    KICK_MS = 5 * 60 * 1000
};

static int free_place(const Room *room)
{
    for (int member = 0; member < MAX_MEMBERS; member++)
        if (!room->roster.members[member].is_present)
            return member;
    return NONE;
}

bool members_have_room(const Room *room)
{
    return free_place(room) != NONE;
}

static bool is_name_taken(const Room *room, const char *name)
{
    for (int member = 0; member < room->member_limit; member++)
        if (room->roster.members[member].is_present && text_same_name(room->roster.members[member].name, name))
            return true;
    return false;
}

static void choose_name(const Room *room, const char *wish, char name[NAME_BYTES])
{
    char stem[NAME_BYTES - sizeof " 99" + 1];
    text_copy(name, NAME_BYTES, *wish ? wish : "Player");
    TEXT_CLEAN(stem, name);
    for (int number = 2; is_name_taken(room, name); number++)
        text_format(name, NAME_BYTES, "%s %d", stem, number);
}

void members_add(Room *room, Session *session, const char *name)
{
    int member = free_place(room);
    MemberInfo *info = &room_edit(room)->members[member];
    choose_name(room, name, info->name);
    info->is_present = true;
    room->member_limit = max_int(room->member_limit, member + 1);

    Key token = key_random();
    room->members[member] = (Member){.token_digest = key_digest(&token)};
    members_attach(room, member, session, &token);
}

int members_find_by_token(const Room *room, const Key *token_digest)
{
    for (int member = 0; member < room->member_limit; member++)
        if (room->roster.members[member].is_present && key_equals(&room->members[member].token_digest, token_digest))
            return member;
    return NONE;
}

void members_attach(Room *room, int member, Session *session, const Key *token)
{
    Session *replaced = room->members[member].session;
    if (replaced) {
        replaced->room = NULL;
        session_close(replaced, FAREWELL_REPLACED);
    }
    session->room = room;
    session->member = member;
    room->members[member].session = session;
    room->members[member].host = session->address.host;
    room->deserted_ms = 0;

    Roster *roster = room_edit(room);
    roster->members[member].is_connected = true;
    if (roster->room.owner == NONE)
        roster->room.owner = member;

    Message joined = {MESSAGE_JOINED, .joined = {member, *token}};
    TEXT_COPY(joined.joined.server_name, room->server->config.policy.name);
    session_send(session, &joined);
    session->needs_roster = true;
    SERVER_LOG(room->server, "joined", LOG_TEXT("player", session_name(session)), LOG_TEXT("room", roster->room.name),
               LOG_TEXT("address", address_text(session->address).text));
}

static void remove_member(Room *room, int member)
{
    seats_vacate(room, member);
    vote_forget_member(room, member);
    room_edit(room)->members[member] = (MemberInfo){0};
    room->members[member] = (Member){0};
}

/* Someone who plays, if there is such a one. */
static int choose_owner(const Room *room)
{
    int owner = NONE;
    FOR_EACH_SESSION_IN (session, room) {
        if (roster_seat_of(&room->roster, session->member) != NONE)
            return session->member;
        owner = owner == NONE ? session->member : owner;
    }
    return owner;
}

void members_detach(Session *session)
{
    Room *room = session->room;
    Roster *roster = room_edit(room);
    int member = session->member;
    session->room = NULL;
    room->members[member].session = NULL;
    roster->members[member].is_connected = roster->members[member].is_ready = false;

    if (roster->room.phase == ROOM_LOBBY || roster_seat_of(roster, member) == NONE)
        remove_member(room, member);
    if (roster->room.owner == member)
        roster->room.owner = choose_owner(room);
    if (roster_connected_count(roster) == 0)
        room->deserted_ms = room->server->now;
}

void members_kick(Room *room, int member)
{
    room->kicks[room->kick_count++ % MAX_KICKS] = (Kick){room->members[member].host, room->server->now + KICK_MS};
    if (room->members[member].session)
        session_close(room->members[member].session, FAREWELL_KICKED);
    remove_member(room, member);
}

bool members_are_awaited(const Room *room)
{
    for (int member = 0; member < room->member_limit; member++)
        if (room->roster.members[member].is_present && !room->members[member].session)
            return true;
    return false;
}

void members_drop_absent(Room *room)
{
    for (int member = 0; member < room->member_limit; member++)
        if (room->roster.members[member].is_present && !room->members[member].session)
            remove_member(room, member);
}
