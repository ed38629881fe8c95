/* What a server keeps on disk. */
#pragma once

#include "stored/saved_match.h"
#include "support/sandbox.h"

/* Prepared, not started. It keeps all in "data/matches" and "data/replays" of the scratch folder, which start empty. */
Sandbox *sandbox_keeping(void);

/* Starts its server, and returns how many matches came back. */
int sandbox_resume(Sandbox *sandbox);

/* Ends its server as an upgrade would. */
void sandbox_stop(Sandbox *sandbox);

/* Ends its server, and leaves the files as a crash would. */
void sandbox_crash(Sandbox *sandbox);

int files_in(const char *folder, const char *ending);

/* Fails unless there is exactly one. Good until the next call. */
const char *only_file_in(const char *folder, const char *ending);

Buffer bytes_of_file(const char *path);

SavedMatch *saved_match_in(const char *folder);
void saved_match_free(SavedMatch *saved);

/* Plays the folder's one replay through, checking each hash in it, and returns its last land. */
Terrain *last_land_of_replay_in(const char *folder);
