/* What a folder holds, and who may use it. */
#pragma once

#include "base/error.h"
#include "files/path.h"

typedef struct FolderEntry {
    char *path;
    int64_t size, changed_ns;
} FolderEntry;

typedef struct FolderList {
    int count;
    FolderEntry *entries;
} FolderList;

/* Those whose names have the ending and do not begin with a dot, the newest first. A missing folder holds nothing. */
FolderList folder_list(const char *folder, const char *ending);
void folder_list_destroy(FolderList *list);

/* Gives the path of the entry with this name, in any letter case. False if there is none. */
bool folder_find(const char *folder, const char *name, char path[MAX_PATH_LENGTH]);

/* Makes the folder, and those above it, for the user's eyes only. */
bool folder_create(const char *path, Error *error);

/* Makes the folder if need be, and claims it until the descriptor is closed or the process ends, however it ends.
 * Returns the descriptor, or -1 if the folder cannot be opened or is already claimed. */
int folder_lock(const char *folder, Error *error);
