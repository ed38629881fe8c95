#include "files/ini_file.h"

#include "base/text.h"
#include "files/file.h"

#include <ctype.h>
#include <ini.h>
#include <pthread.h>
#include <string.h>

enum {
    MAX_LINE = 2000
};

typedef struct Reading {
    char *rest;
    int line;
    const char *line_text;
    IniHandler *handler;
    void *context;
    Error *error;
    int failed_line;
} Reading;

/* inih's switches are global. */
static void set_switches(void)
{
    ini_max_line = MAX_LINE + 3;
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
}

static char *next_line(char *out, int size, void *stream)
{
    Reading *reading = stream;
    reading->line_text = text_next_line(&reading->rest);
    if (!reading->line_text)
        return NULL;
    reading->line++;
    if (strlen(reading->line_text) > MAX_LINE) {
        reading->failed_line = reading->line;
        error_set(reading->error, "the line is longer than %d bytes", MAX_LINE);
        return NULL;
    }
    text_copy(out, (size_t)size, reading->line_text);
    return out;
}

/* A '#' starts a comment only between blanks, which leaves "#3f97ea" and "Server #1" alone. */
static size_t length_before_comment(const char *value)
{
    size_t length = 0;
    while (value[length] &&
           !(isblank((uint8_t)value[length]) && value[length + 1] == '#' && isblank((uint8_t)value[length + 2])))
        length++;
    while (length && isblank((uint8_t)value[length - 1]))
        length--;
    return length;
}

/* The first that has nothing after it but a comment, or NULL. */
static const char *closing_quote(const char *text, char quote)
{
    for (const char *at = text; (at = strchr(at, quote)); at++) {
        char after = at[1 + strspn(at + 1, " \t")];
        if (after == '\0' || after == ';' || after == '#')
            return at;
    }
    return NULL;
}

/* inih knows nothing of quotes, and would cut a quoted value at a comment mark, so that is read from the line. */
static bool unquote(const char *line, const char *value, char *out, size_t size, Error *error)
{
    text_format(out, size, "%.*s", (int)length_before_comment(value), value);
    /* Taking a password such as ";abc" for a comment would leave a server open. */
    const char *mark = *value ? NULL : strchr(line + strcspn(line, "=:"), ';');
    if (mark && isgraph((uint8_t)mark[1]))
        return error_set(error, "a value that starts with ';' needs quotes, and a comment needs a space after its ';'");
    if (*value != '"' && *value != '\'')
        return true;
    const char *start = strchr(line + strcspn(line, "=:"), *value) + 1;
    const char *end = closing_quote(start, *value);
    if (!end)
        return error_set(error, "the value's opening quote is not closed at its end");
    text_format(out, size, "%.*s", (int)(end - start), start);
    return true;
}

static int take_entry(void *user, const char *section, const char *key, const char *value)
{
    Reading *reading = user;
    char bare_section[64];
    char bare_value[MAX_LINE + 1];
    text_clean(bare_section, sizeof bare_section, section);
    IniEntry entry = {bare_section, key, bare_value, reading->line};
    if (unquote(reading->line_text, value, bare_value, sizeof bare_value, reading->error) &&
        reading->handler(reading->context, &entry, reading->error))
        return true;
    reading->failed_line = reading->line;
    return false;
}

bool ini_read_text(const char *source, const char *text, IniHandler *handler, void *context, Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_switches);

    Buffer copy = {0};
    buffer_append(&copy, text, strlen(text) + 1);
    Reading reading = {.rest = (char *)copy.data, .handler = handler, .context = context, .error = error};
    int bad_line = ini_parse_stream(next_line, &reading, take_entry, &reading);
    buffer_destroy(&copy);

    if (reading.failed_line)
        return error_locate(error, "%s:%d", source, reading.failed_line);
    return bad_line == 0 || error_set(error, "%s:%d: expected 'key = value' or '[section]'", source, bad_line);
}

bool ini_read_file(const char *path, IniHandler *handler, void *context, Error *error)
{
    Buffer text = {0};
    bool is_read =
        file_read_text(path, &text, error) && ini_read_text(path, (const char *)text.data, handler, context, error);
    buffer_destroy(&text);
    return is_read;
}

static const char *quote_for(const char *value)
{
    bool is_padded = *value && (isblank((uint8_t)*value) || isblank((uint8_t)value[strlen(value) - 1]));
    if (!is_padded && !strpbrk(value, ";#\"'"))
        return "";
    const char *early_end = closing_quote(value, '\'');
    return strchr(value, '"') && !(early_end && strpbrk(early_end, ";#")) ? "'" : "\"";
}

void ini_write_entry(Buffer *text, const char *key, const char *value)
{
    char line[MAX_LINE];
    const char *quote = quote_for(value);
    TEXT_FORMAT(line, "%s = %s%s%s\n", key, quote, value, quote);
    buffer_append(text, line, strlen(line));
}

void ini_write_section(Buffer *text, const char *section)
{
    char line[MAX_LINE];
    TEXT_FORMAT(line, "%s[%s]\n", text->size ? "\n" : "", section);
    buffer_append(text, line, strlen(line));
}
