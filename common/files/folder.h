/* What a folder holds, and who may use it. */
#pragma once

#include "base/error.h"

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

/* Makes the folder if need be, and claims it until the descriptor is closed or the process ends, however it ends.
 * Returns the descriptor, or -1 if the folder cannot be opened or is already claimed. */
int folder_lock(const char *folder, Error *error);
