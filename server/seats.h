/* Which member or bot plays which team. While a match runs, seats are added or change hands, but never go. */
#pragma once

#include "server/state.h"

/* Finds a connected member a team: `wished_seat` if that is a bot's, or else any that can be had. Returns whether it
 * has one now; if not, it gets one at the next match. */
bool seats_offer(Room *room, int member, int wished_seat);

/* `member` is a connected one, or NONE for a bot. Returns the seat, or NONE if there is no room. */
int seats_add(Room *room, int member, BotLevel level);
void seats_remove(Room *room, int seat);

/* The member gives up its teams. */
void seats_vacate(Room *room, int member);

/* Would a newcomer to this quick room get to play? */
bool seats_have_quick_place(const Room *room);

/* Before a match: counts nobody as idle, and adds or removes bots as it needs. */
void seats_prepare(Room *room);
Lineup seats_lineup(const Room *room);

/* Before each tick: the input of each team, from its player or from a bot. */
void seats_take_inputs(Room *room, Inputs *inputs);

/* After each tick, given whose turn it was before it, to notice players who let their turns go by. */
void seats_watch_turns(Room *room, int team_before);
