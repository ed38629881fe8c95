/* Writing files without waiting for the disk. Chores run on a thread of their own, in the order that they were given.
 */
#pragma once

#include "base/worker.h"
#include "files/file.h"

enum {
    MAX_SPOOL_BYTES = 1 << 30 /* a larger file would not be read back */
};

typedef struct Spool Spool;

typedef struct Disk {
    Worker *worker;
    void (*complain)(void *context, const Error *error); /* in worker_collect */
    void *context;
    Spool *spools; /* those that are open; only chores may look */
} Disk;

/* The first member of a struct, from NEW, that holds what the work needs. */
typedef struct Chore Chore;
struct Chore {
    Job job;
    bool (*work)(Chore *chore);   /* on the disk's thread; it sets `error` if it fails */
    void (*finish)(Chore *chore); /* afterwards, in worker_collect, unless it is NULL */
    Spool *spool;
    Buffer bytes; /* freed with the chore */
    Disk *disk;
    bool has_failed;
    Error error;
};

/* A file that grows. Once a chore has been given for it, only chores may touch it. It holds no descriptor, so there is
 * no limit on how many are open. */
struct Spool {
    Disk *disk;
    char path[MAX_PATH_LENGTH];
    bool has_failed; /* nothing more is added, since it would not follow from what is there */
    Spool *next;
};

void disk_submit(Disk *disk, Chore *chore);

/* For chores: whether the file is that of an open spool. */
bool disk_is_writing(const Disk *disk, const char *path);

/* The path may be left empty for a chore to fill in. */
Spool *spool_open(Disk *disk, const char *path);

/* Takes the bytes over. */
void spool_add(Spool *spool, Buffer *bytes);
void spool_close(Spool *spool);

/* For chores. A failure is told of once, and then no more until the spool has worked again. */
bool spool_append_now(Spool *spool, Bytes bytes, Error *error);
bool spool_replace_now(Spool *spool, Bytes bytes, Error *error);
