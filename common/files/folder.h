/* What a folder holds. */
#pragma once

#include "base/basics.h"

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
