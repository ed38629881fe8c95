#include "stored/shelf.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "proto/secrets.h"
#include "stored/replay_format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define AUTOMATIC "-auto-"

enum {
    TAG_LENGTH = 4,
    NAME_ROOM = 64, /* more than a slash and the name of a recording take */
};

typedef struct ShelfChore {
    Chore chore;
    Shelf shelf;
    time_t began_at;
} ShelfChore;

typedef struct Ending {
    char text[sizeof AUTOMATIC + TAG_LENGTH + sizeof REPLAY_ENDING];
} Ending;

/* False if the folder has no tag yet. */
static bool read_ending(const char *folder, Ending *ending)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/.tag", folder);
    Buffer tag = {0};
    bool is_read =
        file_read_text(path, &tag, &(Error){0}) && strspn((const char *)tag.data, "0123456789abcdef") == TAG_LENGTH;
    if (is_read)
        TEXT_FORMAT(ending->text, AUTOMATIC "%.*s" REPLAY_ENDING, TAG_LENGTH, (const char *)tag.data);
    buffer_destroy(&tag);
    return is_read;
}

static bool make_ending(const char *folder, Ending *ending, Error *error)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s/.tag", folder);
    Key tag = key_random();
    return read_ending(folder, ending) ||
           (folder_create(folder, error) &&
            file_write(path, (Bytes){(const uint8_t *)key_text(&tag).text, TAG_LENGTH}, error) &&
            read_ending(folder, ending));
}

static bool is_automatic(const char *path, const Ending *ending)
{
    const char *name = path_name(path);
    size_t stem = strspn(name, "0123456789-_");
    return stem > 0 && strcmp(name + stem - 1, ending->text) == 0;
}

static bool create_file(Chore *chore)
{
    const ShelfChore *creating = (const ShelfChore *)chore;
    Spool *spool = chore->spool;
    Ending ending;
    spool->has_failed = true;
    /* A path that was cut to fit could lose its number, and the search for a free one would never end. */
    if (strlen(creating->shelf.folder) + NAME_ROOM > MAX_PATH_LENGTH)
        return error_set(&chore->error, "cannot record in a folder whose path is too long: %s", creating->shelf.folder);
    if (!make_ending(creating->shelf.folder, &ending, &chore->error))
        return false;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d_%H-%M-%S", localtime_r(&creating->began_at, &(struct tm){0}));
    int descriptor = NONE;
    errno = EEXIST;
    for (int number = 1; descriptor < 0 && errno == EEXIST; number++) {
        TEXT_FORMAT(spool->path, "%s/%s_%d%s", creating->shelf.folder, stamp, number, ending.text);
        descriptor = open(spool->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    }
    if (descriptor < 0)
        return error_set(&chore->error, "cannot write %s: %s", spool->path, strerror(errno));
    close(descriptor);
    spool->has_failed = false;
    return true;
}

static void submit(const Shelf *shelf, bool (*work)(Chore *chore), Spool *spool, uint64_t began_at)
{
    ShelfChore *chore = NEW(ShelfChore);
    *chore = (ShelfChore){{.work = work, .spool = spool}, *shelf, (time_t)began_at};
    disk_submit(shelf->disk, &chore->chore);
}

Spool *shelf_open(const Shelf *shelf, uint64_t began_at)
{
    if (!shelf->budget_mib)
        return NULL;
    shelf_prune(shelf);
    Spool *spool = spool_open(shelf->disk, "");
    submit(shelf, create_file, spool, began_at);
    return spool;
}

static bool prune(Chore *chore)
{
    const Shelf *shelf = &((const ShelfChore *)chore)->shelf;
    Ending ending;
    if (!read_ending(shelf->folder, &ending))
        return true;
    FolderList list = folder_list(shelf->folder, ending.text);
    int64_t bytes = 0;
    for (const FolderEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        bytes += is_automatic(entry->path, &ending) ? entry->size : 0;
        if (bytes > (int64_t)shelf->budget_mib << 20 && is_automatic(entry->path, &ending) &&
            !disk_is_writing(chore->disk, entry->path))
            unlink(entry->path);
    }
    folder_list_destroy(&list);
    return true;
}

void shelf_prune(const Shelf *shelf)
{
    if (shelf->budget_mib)
        submit(shelf, prune, NULL, 0);
}

bool shelf_may_prune(const char *path)
{
    char folder[MAX_PATH_LENGTH];
    path_folder(path, folder);
    Ending ending;
    return read_ending(folder, &ending) && is_automatic(path, &ending);
}

bool shelf_keep(char path[MAX_PATH_LENGTH], Error *error)
{
    const char *mark = strstr(path_name(path), AUTOMATIC);
    char kept[MAX_PATH_LENGTH];
    TEXT_FORMAT(kept, "%.*s-kept" REPLAY_ENDING, (int)(mark ? (size_t)(mark - path) : strlen(path)), path);
    errno = EEXIST;
    if (file_exists(kept) || rename(path, kept) != 0)
        return error_set(error, "cannot rename %s: %s", path, strerror(errno));
    text_copy(path, MAX_PATH_LENGTH, kept);
    return true;
}
