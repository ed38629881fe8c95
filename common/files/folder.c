#include "files/folder.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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

bool folder_find(const char *folder, const char *name, char path[MAX_PATH_LENGTH])
{
    text_format(path, MAX_PATH_LENGTH, "%s/%s", folder, name);
    DIR *listing = file_exists(path) ? NULL : opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, name) == 0)
            text_format(path, MAX_PATH_LENGTH, "%s/%s", folder, entry->d_name);
    if (listing)
        closedir(listing);
    return file_exists(path);
}

bool folder_create(const char *path, Error *error)
{
    char partial[MAX_PATH_LENGTH];
    TEXT_FORMAT(partial, "%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        int cause = mkdir(partial, S_IRWXU) == 0 ? 0 : errno;
        if (cause && !file_is_folder(partial))
            return error_set(error, "cannot make the folder %s: %s", partial, strerror(cause));
        *slash = '/';
    }
    return true;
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
