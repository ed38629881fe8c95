/* Keeps the teams' statistics. */
#pragma once

#include "rules/match.h"

void tally_events(Match *match, const Events *events, int first_event);

/* Adds a point to the charts, if one is due. */
void tally_charts(Match *match);

/* The team that an EVENT_HURT or EVENT_DIED is to the credit of: NONE for accidents and friendly fire. */
int tally_credited_team(const World *world, const Event *event);
