#include "server/vote.h"

#include "base/text.h"
#include "files/map_file.h"
#include "server/chat.h"
#include "server/members.h"
#include "server/room.h"
#include "server/session.h"

enum {
    VOTE_MS = 30000,
    PAUSE_AFTER_FAILURE_MS = 20000, /* for the one who called it */
};

static bool has_a_vote(const Room *room, int member)
{
    return room->members[member].session && roster_seat_of(&room->roster, member) != NONE;
}

static bool check_call(const Session *caller, VoteKind kind, int target, const char *map, Error *error)
{
    const Room *room = caller->room;
    if (room->roster.room.vote.kind != VOTE_NONE)
        return error_set(error, "another vote is under way");
    if (!has_a_vote(room, caller->member))
        return error_set(error, "only those who play can call one");
    if (room->server->now < room->members[caller->member].next_vote_ms)
        return error_set(error, "your last one failed only a moment ago");
    if (kind == VOTE_KICK && (target == NONE || target == caller->member || !room->roster.members[target].is_present))
        return error_set(error, "there is no such other player");
    if (kind == VOTE_RESTART && room->roster.room.phase == ROOM_LOBBY)
        return error_set(error, "no match is running");
    return kind != VOTE_MAP || !*map || map_name_is_builtin(map, error);
}

void vote_call(Session *caller, VoteKind kind, int target, const char *map)
{
    Room *room = caller->room;
    Vote vote = {kind, caller->member, kind == VOTE_KICK ? target : 0};
    TEXT_CLEAN(vote.map, map);
    Error error;
    if (!check_call(caller, kind, target, vote.map, &error)) {
        session_notify(caller, "No vote was called: %s.", error.message);
        return;
    }
    for (int member = 0; member < room->member_limit; member++)
        room->members[member].has_voted = false;
    room_edit(room)->room.vote = vote;
    room->vote_ends_ms = room->server->now + VOTE_MS;
    vote_cast(caller, true);
}

void vote_cast(Session *voter, bool is_in_favour)
{
    Member *member = &voter->room->members[voter->member];
    member->has_voted = true;
    member->is_in_favour = is_in_favour;
}

static void change_map(Room *room, const char *map)
{
    Setup setup = room->roster.setup;
    setup.seed++;
    if (*map || setup.upload_bytes)
        TEXT_COPY(setup.map, *map ? map : setup.rules.map);
    setup.upload_bytes = setup.art_bytes = 0;
    room_set_setup(room, &setup, (Upload){0});
}

static void carry_out(Room *room, const Vote *vote)
{
    chat_announce(room, "The vote passed.");
    if (vote->kind == VOTE_KICK) {
        members_kick(room, vote->target);
        return;
    }
    if (vote->kind == VOTE_MAP)
        change_map(room, vote->map);
    if (room->roster.room.phase != ROOM_LOBBY)
        room_start_match(room);
}

void vote_update(Room *room)
{
    Vote vote = room->roster.room.vote;
    if (vote.kind == VOTE_NONE)
        return;
    int voters = 0;
    vote.ayes = vote.noes = 0;
    for (int i = 0; i < room->member_limit; i++) {
        const Member *member = &room->members[i];
        if (!has_a_vote(room, i))
            continue;
        voters++;
        vote.ayes += member->has_voted && member->is_in_favour;
        vote.noes += member->has_voted && !member->is_in_favour;
    }
    vote.needed = voters / 2 + 1;

    const Vote *shown = &room->roster.room.vote;
    if (vote.ayes >= vote.needed) {
        room_edit(room)->room.vote = (Vote){0};
        carry_out(room, &vote);
    } else if (voters - vote.noes < vote.needed || room->server->now >= room->vote_ends_ms) {
        room_edit(room)->room.vote = (Vote){0};
        room->members[vote.caller].next_vote_ms = room->server->now + PAUSE_AFTER_FAILURE_MS;
        chat_announce(room, "The vote failed.");
    } else if (vote.ayes != shown->ayes || vote.noes != shown->noes || vote.needed != shown->needed) {
        room_edit(room)->room.vote = vote;
    }
}

void vote_forget_member(Room *room, int member)
{
    const Vote *vote = &room->roster.room.vote;
    if (vote->caller == member || (vote->kind == VOTE_KICK && vote->target == member))
        room_edit(room)->room.vote = (Vote){0};
}
