#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MAX_MARKS_ON_A_LETTER = 2, /* more can be piled up to cover other lines */
    MAX_COMPARED_LENGTH = 64,
};

static void drop_partial_character(char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && ((uint8_t)text[--start] & 0xc0) == 0x80) {
    }
    if (start + (size_t)utf8proc_utf8class[(uint8_t)text[start]] > length)
        text[start] = '\0';
}

void text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(out, size, format, arguments) >= (int)size)
        drop_partial_character(out, size - 1);
}

void text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(out, size, format, arguments);
    va_end(arguments);
}

void text_append(char *out, size_t size, const char *format, ...)
{
    size_t length = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(out + length, size - length, format, arguments);
    va_end(arguments);
}

void text_copy(char *out, size_t size, const char *text)
{
    text_format(out, size, "%s", text);
}

bool text_is_utf8(const char *text)
{
    return utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

static bool is_space(int32_t character)
{
    enum {
        BLANK_BRAILLE = 0x2800
    };
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
           character == BLANK_BRAILLE;
}

static bool is_mark(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

/* Not every format character counts as ignorable, so each is turned into one that does. */
static int32_t make_format_ignorable(int32_t character, void *context)
{
    enum {
        ZERO_WIDTH_SPACE = 0x200b
    };
    (void)context;
    return utf8proc_category(character) == UTF8PROC_CATEGORY_CF ? ZERO_WIDTH_SPACE : character;
}

bool text_clean(char *out, size_t size, const char *text)
{
    uint8_t *mapped = NULL;
    utf8proc_ssize_t mapped_length = utf8proc_map_custom(
        (const uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_STRIPCC | UTF8PROC_IGNORE,
        make_format_ignorable, NULL);
    out[0] = '\0';
    if (mapped_length < 0)
        return false;

    size_t length = 0;
    bool space_due = false;
    int marks_allowed = 0;
    for (const uint8_t *at = mapped; *at;) {
        int32_t character = 0;
        size_t width = (size_t)utf8proc_iterate(at, -1, &character);
        at += width;
        if (is_space(character)) {
            space_due = length > 0;
            marks_allowed = 0;
            continue;
        }
        marks_allowed = is_mark(character) ? marks_allowed - 1 : MAX_MARKS_ON_A_LETTER;
        if (marks_allowed < 0)
            continue;
        if (length + space_due + width >= size)
            break;
        if (space_due)
            out[length++] = ' ';
        space_due = false;
        memcpy(out + length, at - width, width);
        length += width;
    }
    out[length] = '\0';
    free(mapped);
    return true;
}

char *text_next_line(char **rest)
{
    char *line = *rest;
    if (*line == '\0')
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

static int fold(char character)
{
    return character == '-' || character == ' ' ? '_' : tolower((uint8_t)character);
}

bool text_same_name(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && strspn(text, "+-.0123456789") == strlen(text) && *end == '\0' && isfinite(*number);
}

bool text_to_size(const char *text, int *width, int *height)
{
    char *end = NULL;
    *width = (int)clamp_int64(strtol(text, &end, 10), 0, INT32_MAX);
    if (*end != 'x' && *end != 'X')
        return false;
    *height = (int)clamp_int64(strtol(end + 1, &end, 10), 0, INT32_MAX);
    return *end == '\0' && *width > 0 && *height > 0;
}

/* How many characters must be added, removed or changed. */
static int edit_distance(const char *a, const char *b)
{
    int row[MAX_COMPARED_LENGTH + 1];
    int length = (int)strnlen(b, MAX_COMPARED_LENGTH);
    for (int j = 0; j <= MAX_COMPARED_LENGTH; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < MAX_COMPARED_LENGTH; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int changed = diagonal + (fold(a[i]) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = min_int(changed, min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void nearest_name_offer(NearestName *nearest, const char *name)
{
    int distance = edit_distance(nearest->typed, name);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
