#include "ops/log_output.h"

#include "ops/json_text.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static json_t *value_of(const LogField *field)
{
    return field->text ? json_text(field->text) : json_integer(field->number);
}

static bool is_plain_word(const char *text)
{
    return text && *text &&
           strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/") == strlen(text);
}

static void write_text(const char *time, const char *event, const LogField *fields)
{
    printf("%s %s", time, event);
    for (const LogField *field = fields; field->key; field++) {
        json_t *value = value_of(field);
        printf(" %s=", field->key);
        if (is_plain_word(field->text))
            fputs(field->text, stdout);
        else
            json_dumpf(value, stdout, JSON_ENCODE_ANY);
        json_decref(value);
    }
}

static void write_json(const char *time, const char *event, const LogField *fields)
{
    json_t *line = json_pack("{s:s, s:s}", "time", time, "event", event);
    for (const LogField *field = fields; field->key; field++)
        json_object_set_new(line, field->key, value_of(field));
    json_dumpf(line, stdout, JSON_COMPACT);
    json_decref(line);
}

static void write_line(void *format, const char *event, const LogField *fields)
{
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    (*(const LogFormat *)format == LOG_AS_JSON ? write_json : write_text)(stamp, event, fields);
    putchar('\n');
    fflush(stdout);
}

Log log_to_output(LogFormat *format)
{
    return (Log){write_line, format};
}
