/* bans.txt in the data folder: an address or a range on each line, then an optional note. People edit it too, so each
 * change starts from what is on disk and keeps every other line, understood or not. */
#pragma once

#include "files/file.h"
#include "server/bans.h"

enum {
    MAX_BAN_PROBLEMS = 8
};

typedef struct BanFile {
    char path[MAX_PATH_LENGTH];
    Buffer text;
    Bans bans;
    int problem_count; /* the first few lines that were not understood */
    Error problems[MAX_BAN_PROBLEMS];
} BanFile;

/* A missing file holds no bans. Destroy it even if this fails. */
bool ban_file_read(BanFile *file, const char *data_dir, Error *error);
bool ban_file_write(const BanFile *file, Error *error);
void ban_file_destroy(BanFile *file);

/* These change it in memory, and return false if there was nothing to change. */
bool ban_file_add(BanFile *file, const Ban *ban);
bool ban_file_remove(BanFile *file, HostRange range);

/* Such as "A - B", "A, B" or "A /24", where taking all after A for a note would ban less than was meant. */
bool ban_note_names_hosts(const char *note);
