/* Grows craters back, so that a long match keeps land to stand on. */
#pragma once

#include "rules/match.h"

void regrowth_step(Match *match, Sim *sim, int first_event);
