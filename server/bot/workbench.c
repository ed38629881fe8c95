#include "bot/workbench.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    WORK_PER_TICK = 30000
}; /* a few milliseconds */

Workbench *workbench_create(void)
{
    return NEW(Workbench);
}

void workbench_destroy(Workbench *workbench)
{
    free(workbench);
}

void workbench_begin_ticks(Workbench *workbench, int ticks)
{
    workbench->last_thinkers = workbench->thinkers;
    workbench->thinkers = 0;
    workbench->work_left = workbench->budget = WORK_PER_TICK * ticks;
}

int workbench_grant(Workbench *workbench, int wish)
{
    workbench->thinkers++;
    int granted =
        min_int(min_int(wish, workbench->work_left), workbench->budget / max_int(workbench->last_thinkers, 1));
    workbench->work_left -= granted;
    return granted;
}
