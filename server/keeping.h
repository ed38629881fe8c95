/* What is kept of a room's match: its replay, and the save that brings it back. Both begin once a person has a seat. */
#pragma once

#include "server/state.h"

/* After each game_capture, while the game's news is still there. */
void keeping_follow(Room *room);
/* For a match resumed from the files whose path begins with `stem`. It goes on with the replay of this name if it can.
 */
void keeping_resume(Room *room, const char *stem, const char *replay_name);
/* The server is stopping, and the match is to be resumed. */
void keeping_suspend(Room *room);
/* The match is over, or given up. */
void keeping_end(Room *room);
