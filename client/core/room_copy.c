#include "core/room_copy.h"

#include "base/text.h"

#include <string.h>

static void take_joined(RoomCopy *copy, const Joined *joined)
{
    copy->is_known = false;
    copy->member = joined->member;
    TEXT_CLEAN(copy->server_name, joined->server_name);
    memset(copy->roster.members, 0, sizeof copy->roster.members);
}

static void take_member(RoomCopy *copy, const MemberUpdate *update, Millis now)
{
    MemberInfo *info = &copy->roster.members[update->member];
    MemberInfo before = *info;
    *info = update->info;
    TEXT_TIDY(info->name);
    if (!copy->is_known)
        return;
    bool is_same_person = before.is_present && strcmp(before.name, info->name) == 0;
    copy->is_muted[update->member] &= is_same_person;
    if (info->is_connected && !(before.is_connected && is_same_person))
        chat_log_add(&copy->chat, LINE_NEWS, now, is_same_person ? "%s is back." : "%s has joined.", info->name);
    else if (!info->is_connected && before.is_connected)
        chat_log_add(&copy->chat, LINE_NEWS, now,
                     info->is_present ? "%s has gone. A bot keeps the seat." : "%s has left.", before.name);
}

static void take_chat(RoomCopy *copy, const Chat *chat, Millis now)
{
    if (copy->is_muted[chat->member])
        return;
    ChatLine *line = chat_log_add(&copy->chat, chat->is_for_team ? LINE_TEAM_CHAT : LINE_CHAT, now, "%s", chat->text);
    int seat = roster_seat_of(&copy->roster, chat->member);
    TEXT_COPY(line->speaker, copy->roster.members[chat->member].name);
    line->colour = seat == NONE ? NONE : copy->roster.seats[seat].look.colour;
}

bool room_copy_take(RoomCopy *copy, const Message *message, Millis now)
{
    Roster *roster = &copy->roster;
    switch (message->kind) {
    case MESSAGE_JOINED:
        take_joined(copy, &message->joined);
        return true;
    case MESSAGE_SETUP:
        roster->setup = message->setup;
        setup_clean(&roster->setup);
        return true;
    case MESSAGE_MEMBER:
        take_member(copy, &message->member, now);
        return true;
    case MESSAGE_SEAT:
        roster->seats[message->seat.seat] = message->seat.info;
        team_look_clean(&roster->seats[message->seat.seat].look);
        return true;
    case MESSAGE_ROOM:
        roster->room = message->room;
        TEXT_TIDY(roster->room.name);
        TEXT_TIDY(roster->room.vote.map);
        copy->is_known = true;
        return true;
    case MESSAGE_CHAT:
        take_chat(copy, &message->chat, now);
        return true;
    case MESSAGE_NOTICE:
        chat_log_add(&copy->chat, message->notice.is_problem ? LINE_PROBLEM : LINE_NEWS, now, "%s",
                     message->notice.text);
        return true;
    default:
        return false;
    }
}
