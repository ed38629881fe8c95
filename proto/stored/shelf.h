/* A folder of replays, within a budget. Only a file that was made here automatically, and still has the name that it
 * was given, is ever pruned: the name ends in a tag that is the folder's own. */
#pragma once

#include "stored/disk.h"

typedef struct Shelf {
    Disk *disk;
    char folder[MAX_PATH_LENGTH];
    int32_t budget_mib; /* 0 records nothing, and prunes nothing */
} Shelf;

/* A new, empty file with its final name. NULL if the shelf has no budget. */
Spool *shelf_open(const Shelf *shelf, uint64_t began_at);

/* Deletes the oldest until the rest fit, sparing those that are being written. */
void shelf_prune(const Shelf *shelf);

bool shelf_may_prune(const char *path);

/* Renames it so that it is never pruned, and gives the new path. */
bool shelf_keep(char path[MAX_PATH_LENGTH], Error *error);
