/* Whole files, in and out. Errors name the file. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum {
    MAX_PATH_LENGTH = 1024,
    MAX_TEXT_FILE_BYTES = 4 << 20,
};

/* Fills an empty buffer, and adds a NUL that its size does not count. The buffer stays empty on failure. */
bool file_read(const char *path, size_t max_size, Buffer *contents, Error *error);

/* The same for a text file, which is refused if it holds a NUL, as UTF-16 does. A byte-order mark is dropped. */
bool file_read_text(const char *path, Buffer *text, Error *error);

/* Sets errno on failure. */
bool file_write_all(int descriptor, Bytes bytes);

/* What a file is called until it is whole. */
#define DRAFT_ENDING ".draft"

/* Replaces the file all at once, readable by the user only: after a crash it is either the old one or the new. */
bool file_write(const char *path, Bytes contents, Error *error);

/* Renames a damaged file to a free name beside it, so that nothing overwrites it, and says so at the end of the error.
 */
bool file_set_aside(const char *path, Error *error);

/* A folder of the XDG base directory specification, such as ("XDG_STATE_HOME", ".local/state"), with "/craterfall". */
void xdg_folder(const char *variable, const char *under_home, char path[MAX_PATH_LENGTH]);

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Gives the path of the entry with this name, in any letter case. False if there is none. */
bool folder_find(const char *folder, const char *name, char path[MAX_PATH_LENGTH]);

/* Whether the name ends so, in any letter case. */
bool path_has_ending(const char *path, const char *ending);

/* Drops the slashes at its end. */
void path_trim(char *path);

/* What follows the last slash. */
const char *path_name(const char *path);

/* Makes the folder, and those above it, for the user's eyes only. */
bool folder_create(const char *path, Error *error);

/* Splits text into lines in place, whichever way they end. NULL after the last. */
char *text_next_line(char **rest);
