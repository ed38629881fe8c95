/* The server tells of each event as a name and fields. How that is written, if at all, is up to the program. */
#pragma once

#include "base/basics.h"

typedef struct LogField {
    const char *key;
    const char *text; /* NULL for a number */
    int64_t number;
} LogField;

typedef struct Log {
    void (*write)(void *context, const char *event, const LogField *fields); /* `fields` ends with a keyless one */
    void *context;
} Log;

// clang-format off
#define LOG_TEXT(name, value) {.key = (name), .text = (value)}
#define LOG_NUMBER(name, value) {.key = (name), .number = (int64_t)(value)}
#define LOG(log, event, ...) log_write(log, event, (const LogField[]){__VA_ARGS__, {0}})
// clang-format on

static inline void log_write(const Log *log, const char *event, const LogField *fields)
{
    if (log->write)
        log->write(log->context, event, fields);
}
