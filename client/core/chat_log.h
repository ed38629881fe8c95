/* The last few things that were said in a room, by players and by the server. */
#pragma once

#include "proto/message.h"

enum {
    CHAT_LOG_LINES = 64
};

typedef enum LineKind {
    LINE_CHAT,
    LINE_TEAM_CHAT,
    LINE_NEWS,
    LINE_PROBLEM,
} LineKind;

typedef struct ChatLine {
    LineKind kind;
    Millis at_ms;
    char speaker[NAME_BYTES];
    int32_t colour; /* of the speaker's team, or NONE */
    char text[MEMBER_SIZE(Notice, text)];
} ChatLine;

typedef struct ChatLog {
    int32_t total; /* ever added */
    ChatLine lines[CHAT_LOG_LINES];
} ChatLog;

/* The text is cleaned. Returns the line, for the caller to add a speaker to. */
ChatLine *chat_log_add(ChatLog *log, LineKind kind, Millis now, const char *format, ...) PRINTF_LIKE(4);

/* 0 is the newest. NULL past the oldest. */
static inline const ChatLine *chat_log_line(const ChatLog *log, int age)
{
    return age < min_int(log->total, CHAT_LOG_LINES) ? &log->lines[(log->total - 1 - age) % CHAT_LOG_LINES] : NULL;
}
