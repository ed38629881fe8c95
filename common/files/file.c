#include "files/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_size(size_t max_size, Error *error)
{
    return error_set(error, "the file is larger than the limit of %zu KiB", max_size >> 10);
}

static bool read_all(FILE *file, size_t max_size, Buffer *contents, Error *error)
{
    enum {
        PIECE = 1 << 16
    };
    size_t got = 0;
    do {
        got = fread(buffer_reserve(contents, PIECE + 1), 1, PIECE, file);
        contents->size += got;
    } while (got == PIECE && contents->size <= max_size);
    contents->data[contents->size] = '\0';
    if (ferror(file))
        return error_set(error, "%s", strerror(errno));
    return contents->size <= max_size || refuse_size(max_size, error);
}

bool file_read(const char *path, size_t max_size, Buffer *contents, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    struct stat status;
    bool is_too_large = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > max_size;
    bool is_read = is_too_large ? refuse_size(max_size, error) : read_all(file, max_size, contents, error);
    fclose(file);
    if (!is_read)
        buffer_destroy(contents);
    return is_read || error_locate(error, "%s", path);
}

bool file_take_as_text(const char *path, Buffer *contents, Error *error)
{
    if (contents->size > MAX_TEXT_FILE_BYTES)
        return refuse_size(MAX_TEXT_FILE_BYTES, error) || error_locate(error, "%s", path);
    if (memchr(contents->data, '\0', contents->size))
        return error_set(
            error, "%s: this is not UTF-8 text; if it was saved as UTF-16 or \"Unicode\", save it as UTF-8", path);
    if (strncmp((const char *)contents->data, "\xef\xbb\xbf", 3) == 0) {
        buffer_drop_front(contents, 3);
        contents->data[contents->size] = '\0';
    }
    return true;
}

bool file_read_text(const char *path, Buffer *text, Error *error)
{
    bool is_read = file_read(path, MAX_TEXT_FILE_BYTES, text, error) && file_take_as_text(path, text, error);
    if (!is_read)
        buffer_destroy(text);
    return is_read;
}

bool file_write_all(int descriptor, Bytes bytes)
{
    while (bytes.size) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR)
            return false;
        bytes = bytes_after(bytes, written < 0 ? 0 : (size_t)written);
    }
    return true;
}

/* Until then a power cut could undo the rename. Not every folder can be opened, nor synced by its file system. */
static bool sync_folder_of(const char *path)
{
    char folder[MAX_PATH_LENGTH];
    path_folder(path, folder);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    bool is_synced = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return is_synced;
}

static bool replace(const char *path, Bytes contents, Error *error)
{
    char draft[MAX_PATH_LENGTH + 32];
    TEXT_FORMAT(draft, "%s.%d" DRAFT_ENDING, path, (int)getpid());
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool is_written = descriptor >= 0 && file_write_all(descriptor, contents) && fsync(descriptor) == 0 &&
                      rename(draft, path) == 0 && sync_folder_of(path);
    if (!is_written) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    if (descriptor >= 0)
        close(descriptor);
    return is_written;
}

bool file_write(const char *path, Bytes contents, Error *error)
{
    /* Renaming over a link would cut it, and leave what it points to as it was. */
    struct stat status;
    char *target = lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
    bool is_written = replace(target ? target : path, contents, error);
    free(target);
    return is_written;
}

bool file_set_aside(const char *path, Error *error)
{
    char aside[MAX_PATH_LENGTH + 32];
    TEXT_FORMAT(aside, "%s.damaged", path);
    for (int number = 2; file_exists(aside); number++)
        TEXT_FORMAT(aside, "%s.damaged-%d", path, number);
    bool is_moved = rename(path, aside) == 0;
    if (is_moved)
        TEXT_APPEND(error->message, ". It has been kept as %s", path_name(aside));
    return is_moved;
}
