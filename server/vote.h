/* Votes to kick, to restart or to change the map. Players vote, and one passes with more than half of them. */
#pragma once

#include "server/state.h"

void vote_call(Session *caller, VoteKind kind, int target, const char *map);
void vote_cast(Session *voter, bool is_in_favour);

/* Counts, and acts on the outcome. */
void vote_update(Room *room);

/* Before a member's place is freed for another. */
void vote_forget_member(Room *room, int member);
