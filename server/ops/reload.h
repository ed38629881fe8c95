/* Reads the settings, the rules and the bans again, beside the ticks. If any cannot be read, all stay as they were. */
#pragma once

#include "ops/daemon.h"

/* The outcome goes to the log, and to the call unless that is NULL. */
void reload_begin(Daemon *daemon, Call *call);
