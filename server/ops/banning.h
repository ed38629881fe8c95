/* Keeps the bans that are in force and the ban file the same. */
#pragma once

#include "ops/ban_file.h"
#include "ops/daemon.h"

/* At the start. A file that is not text is reported and set aside. */
void banning_load(Daemon *daemon);

/* Puts the file's bans in force and reports its problems. Returns how many connections that closed. */
int banning_apply(Daemon *daemon, BanFile *file, Call *call);

/* These answer the call once the file is written. */
void banning_add(Daemon *daemon, Call *call, const Ban *ban);
void banning_lift(Daemon *daemon, Call *call, HostRange range);
