/* Whole files, in and out. Errors name the file. */
#pragma once

#include "base/buffer.h"
#include "files/path.h"

enum {
    MAX_TEXT_FILE_BYTES = 4 << 20,
};

/* Fills an empty buffer, and adds a NUL that its size does not count. The buffer stays empty on failure. */
bool file_read(const char *path, size_t max_size, Buffer *contents, Error *error);

/* The same for a text file, which is refused if it holds a NUL, as UTF-16 does. A byte-order mark is dropped. */
bool file_read_text(const char *path, Buffer *text, Error *error);

/* Does as file_read_text to what file_read gave, for a file whose kind is not known until it has been read. */
bool file_take_as_text(const char *path, Buffer *contents, Error *error);

/* Sets errno on failure. */
bool file_write_all(int descriptor, Bytes bytes);

/* What a file is called until it is whole. */
#define DRAFT_ENDING ".draft"

/* Replaces the file all at once, readable by the user only: after a crash it is either the old one or the new. It
 * waits for the disk, so once it has returned a power cut leaves the new one. */
bool file_write(const char *path, Bytes contents, Error *error);

/* Gives a damaged file a free name beside it, so that nothing overwrites it, and adds that to the error. */
bool file_set_aside(const char *path, Error *error);
