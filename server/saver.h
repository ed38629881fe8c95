/* Keeps a room's match on disk, at most half a second behind, so that it survives the server. */
#pragma once

#include "server/state.h"

/* Writes the first checkpoint. `resumed_stem` is the path of the files that the match came from, without their ending,
 * or NULL for a new match. Returns NULL if the server saves no matches. */
Saver *saver_begin(Room *room, const char *resumed_stem);
/* These accept NULL. */
void saver_take_team(Saver *saver, int alliance);
void saver_take_tick(Saver *saver, const Inputs *inputs);
/* For a match that stands still. */
void saver_flush(Saver *saver);
/* Both free the saver. The first leaves a checkpoint that any later version can go on from; the second leaves nothing.
 */
void saver_suspend(Saver *saver);
void saver_discard(Saver *saver);
