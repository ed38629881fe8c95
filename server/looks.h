/* Makes a team's look fit to show: clean names, no gaps, and a colour and an emblem that no other team has. */
#pragma once

#include "proto/roster.h"

/* `wish` may be NULL, for a bot. */
void looks_dress(Roster *roster, int seat, const TeamLook *wish);
