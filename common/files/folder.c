#include "files/folder.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int newest_first(const void *a, const void *b)
{
    const FolderEntry *first = a;
    const FolderEntry *second = b;
    return first->changed_ns == second->changed_ns  ? strcmp(second->path, first->path)
           : first->changed_ns > second->changed_ns ? -1
                                                    : 1;
}

FolderList folder_list(const char *folder, const char *ending)
{
    Buffer entries = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));) {
        char path[MAX_PATH_LENGTH];
        struct stat status;
        TEXT_FORMAT(path, "%s/%s", folder, item->d_name);
        if (*item->d_name == '.' || !path_has_ending(path, ending) || stat(path, &status) != 0)
            continue;
        FolderEntry entry = {memcpy(memory_new(strlen(path) + 1, 1), path, strlen(path)), status.st_size,
                             status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec};
        buffer_append(&entries, &entry, sizeof entry);
    }
    if (listing)
        closedir(listing);
    buffer_reserve(&entries, 1); /* so that even an empty list has an address */
    FolderList list = {(int)(entries.size / sizeof(FolderEntry)), (FolderEntry *)entries.data};
    qsort(list.entries, (size_t)list.count, sizeof(FolderEntry), newest_first);
    return list;
}

void folder_list_destroy(FolderList *list)
{
    while (list->count)
        free(list->entries[--list->count].path);
    free(list->entries);
    list->entries = NULL;
}

int folder_lock(const char *folder, Error *error)
{
    if (!folder_create(folder, error))
        return NONE;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    if (errno == EWOULDBLOCK)
        error_set(error, "%s is in use by another process", folder);
    else
        error_set(error, "cannot lock %s: %s", folder, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return NONE;
}
