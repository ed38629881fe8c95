#include "core/chat_log.h"

#include "base/text.h"

ChatLine *chat_log_add(ChatLog *log, LineKind kind, Millis now, const char *format, ...)
{
    ChatLine *line = &log->lines[log->total++ % CHAT_LOG_LINES];
    *line = (ChatLine){kind, now, .colour = NONE};
    char text[sizeof line->text];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    TEXT_CLEAN(line->text, text);
    return line;
}
