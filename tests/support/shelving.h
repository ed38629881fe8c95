/* A shelf of replays in the scratch folder, whose disk works only when it is told to. */
#pragma once

#include "stored/shelf.h"
#include "support/scratch.h"

typedef struct Shelving {
    Disk disk;
    Shelf shelf;
    int complaints;
    Error complaint; /* the last */
} Shelving;

/* Its folder is "shelf", which does not exist yet. */
Shelving *shelving_create(int budget_mib);
void shelving_destroy(Shelving *shelving);

/* Returns how many chores were waiting. */
int shelving_work(Shelving *shelving);
