/* The dedicated server: the core, on the real clock, with signals. */
#pragma once

#include "ops/settings.h"

/* Checks what the table cannot: the address and the rules. */
bool daemon_check(const Settings *settings, Error *error);

/* Returns when it has been told to stop, or could not start. */
bool daemon_run(const Settings *settings, const Flags *flags, Error *error);
