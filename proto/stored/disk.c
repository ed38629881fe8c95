#include "stored/disk.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void run_chore(Job *job)
{
    Chore *chore = (Chore *)job;
    chore->has_failed = !chore->work(chore);
}

static void finish_chore(Job *job)
{
    Chore *chore = (Chore *)job;
    if (chore->has_failed && chore->disk->complain)
        chore->disk->complain(chore->disk->context, &chore->error);
    if (chore->finish)
        chore->finish(chore);
    buffer_destroy(&chore->bytes);
    free(chore);
}

void disk_submit(Disk *disk, Chore *chore)
{
    chore->job = (Job){run_chore, finish_chore};
    chore->disk = disk;
    worker_submit(disk->worker, &chore->job);
}

bool disk_is_writing(const Disk *disk, const char *path)
{
    for (const Spool *spool = disk->spools; spool; spool = spool->next)
        if (strcmp(spool->path, path) == 0)
            return true;
    return false;
}

static void submit_for(Spool *spool, bool (*work)(Chore *chore), Buffer bytes)
{
    Chore *chore = NEW(Chore);
    *chore = (Chore){.work = work, .spool = spool, .bytes = bytes};
    disk_submit(spool->disk, chore);
}

static bool enlist(Chore *chore)
{
    chore->spool->next = chore->disk->spools;
    chore->disk->spools = chore->spool;
    return true;
}

static bool append(Chore *chore)
{
    return spool_append_now(chore->spool, buffer_bytes(&chore->bytes), &chore->error);
}

static bool release(Chore *chore)
{
    Spool **link = &chore->disk->spools;
    while (*link != chore->spool)
        link = &(*link)->next;
    *link = chore->spool->next;
    free(chore->spool);
    return true;
}

Spool *spool_open(Disk *disk, const char *path)
{
    Spool *spool = NEW(Spool);
    spool->disk = disk;
    TEXT_COPY(spool->path, path);
    submit_for(spool, enlist, (Buffer){0});
    return spool;
}

void spool_add(Spool *spool, Buffer *bytes)
{
    submit_for(spool, append, *bytes);
    *bytes = (Buffer){0};
}

void spool_close(Spool *spool)
{
    if (spool)
        submit_for(spool, release, (Buffer){0});
}

static bool has_room(int descriptor, size_t bytes)
{
    if (lseek(descriptor, 0, SEEK_END) + (off_t)bytes <= MAX_SPOOL_BYTES)
        return true;
    errno = EFBIG;
    return false;
}

bool spool_append_now(Spool *spool, Bytes bytes, Error *error)
{
    if (spool->has_failed)
        return true;
    int descriptor = open(spool->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    spool->has_failed = descriptor < 0 || !has_room(descriptor, bytes.size) || !file_write_all(descriptor, bytes);
    if (spool->has_failed)
        error_set(error, "cannot write %s: %s", spool->path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return !spool->has_failed;
}

bool spool_replace_now(Spool *spool, Bytes bytes, Error *error)
{
    bool had_failed = spool->has_failed;
    spool->has_failed = !file_write(spool->path, bytes, error);
    return had_failed || !spool->has_failed;
}
