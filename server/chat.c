#include "server/chat.h"

#include "base/text.h"
#include "server/session.h"

#define CHAT_RATE RATE(1, 1, 6)

/* Spectators are a side of their own. */
static int side_of(const Room *room, int member)
{
    int seat = roster_seat_of(&room->roster, member);
    return seat == NONE ? NONE : room->roster.seats[seat].alliance;
}

void chat_relay(Session *sender, const Chat *chat)
{
    Room *room = sender->room;
    Message message = {MESSAGE_CHAT, .chat = {sender->member, chat->is_for_team}};
    TEXT_CLEAN(message.chat.text, chat->text);
    if (!*message.chat.text)
        return;
    if (!allowance_take(&sender->chat, CHAT_RATE, room->server->now)) {
        session_notify(sender, "That was not sent: you are writing too fast. Wait a moment.");
        return;
    }
    FOR_EACH_SESSION_IN (session, room)
        if (!chat->is_for_team || side_of(room, session->member) == side_of(room, sender->member))
            session_send(session, &message);
}

__attribute__((format(printf, 3, 0))) static void tell_all(Room *room, bool is_problem, const char *format,
                                                           va_list arguments)
{
    Message message = {MESSAGE_NOTICE, .notice = {.is_problem = is_problem}};
    text_vformat(message.notice.text, sizeof message.notice.text, format, arguments);
    FOR_EACH_SESSION_IN (session, room)
        session_send(session, &message);
}

void chat_announce(Room *room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell_all(room, false, format, arguments);
    va_end(arguments);
}

void chat_warn(Room *room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell_all(room, true, format, arguments);
    va_end(arguments);
}
