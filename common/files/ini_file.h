/* INI files, as people really type them: any indentation and line ending, quoted values, and comments. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct IniEntry {
    const char *section, *key, *value;
    int line;
} IniEntry;

/* Returns false, with an error, to refuse the entry. */
typedef bool IniHandler(void *context, const IniEntry *entry, Error *error);

/* Stops at the first error, which then names `source` and the line. */
bool ini_read_text(const char *source, const char *text, IniHandler *handler, void *context, Error *error);
bool ini_read_file(const char *path, IniHandler *handler, void *context, Error *error);

/* Adds a line that reads back as the same value, unless that has both kinds of quote before comment marks. */
void ini_write_entry(Buffer *text, const char *key, const char *value);
void ini_write_section(Buffer *text, const char *section);
