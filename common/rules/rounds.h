/* What the modes that go in turns share: handing a unit over, the wait between turns, and what comes of it. */
#pragma once

#include "rules/mode.h"

/* Gives the team its next living unit, ready to act. Returns false if it has none. */
bool rounds_take_next_unit(Match *match, int team);

/* Grants a switch of unit, if the team's has asked for one. */
void rounds_grant_switch(Match *match, Sim *sim, int team);

/* After the teams' units have been taken. */
void rounds_begin_turn(Match *match, Sim *sim);
void rounds_end_turn(Match *match);

/* Call on every tick. Returns true when the settling is over and the next turn should start. */
bool rounds_step(Match *match);

/* Whether at most one alliance is left. A lone team plays on for as long as it lives. */
bool rounds_is_decided(const World *world, int *survivor);
