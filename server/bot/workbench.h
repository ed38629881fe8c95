/* Work is counted, not timed, so that bots play the same match on any machine. A unit of it is about one body moved for
 * one tick. */
#pragma once

#include "bot/bot.h"

struct Workbench {
    int thinkers, last_thinkers; /* requests for work under this budget and the last */
    int budget, work_left;
    World world;
    Events events;
};

/* How much a bot may do now: what it wishes, unless too many others are thinking too. */
int workbench_grant(Workbench *workbench, int wish);
