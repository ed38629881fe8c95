/* UTF-8 text in fixed buffers. What does not fit is cut between characters, never inside one. */
#pragma once

#include "base/basics.h"

#include <stdarg.h>

void text_copy(char *out, size_t size, const char *text);
void text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
void text_vformat(char *out, size_t size, const char *format, va_list arguments) __attribute__((format(printf, 3, 0)));
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);

#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)
#define TEXT_FORMAT(array, ...) text_format(array, sizeof(array), __VA_ARGS__)
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

bool text_is_utf8(const char *text);

/* `out` may be `text`. Makes one safe line of what a user typed: composed, without control or invisible characters,
 * with single spaces and none at either end. Returns false, and an empty line, if the text is not UTF-8. */
bool text_clean(char *out, size_t size, const char *text);

#define TEXT_CLEAN(array, text) text_clean(array, sizeof(array), text)
#define TEXT_TIDY(array) TEXT_CLEAN(array, array)

/* Splits text into lines in place, whichever way they end. NULL after the last. */
char *text_next_line(char **rest);

/* Compares names as people type them: letter case does not matter, and '-', '_' and ' ' are the same. */
bool text_same_name(const char *a, const char *b);

/* Reads a decimal number, and nothing else. */
bool text_to_number(const char *text, double *number);

/* Reads "WIDTHxHEIGHT". */
bool text_to_size(const char *text, int *width, int *height);

/* Finds which of several names a mistyped one is closest to. Start with {.typed = ...} and offer each name. */
typedef struct NearestName {
    const char *typed;
    const char *name;
    int distance;
} NearestName;

void nearest_name_offer(NearestName *nearest, const char *name);
