/* Work is counted, not timed, so that bots play the same match on any machine. A unit of it is about one body moved for
 * one tick. */
#pragma once

#include "bot/bot.h"

struct Workbench {
    int thinkers, last_thinkers; /* bots that asked for work on this tick and the last */
    int work_left;               /* on this tick */
    World world;
    Events events;
};

/* How much a bot may do now: what it wishes, unless too many others are thinking too. */
int workbench_grant(Workbench *workbench, int wish);
