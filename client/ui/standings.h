/* How the teams stand. */
#pragma once

#include "ui/hud.h"

/* Fills in the teams, best first, and returns how many there are. */
int standings_rank(const Scene *scene, int order[MAX_TEAMS]);

/* From 1, for the team at `index` of that order. Teams that show the same figure share a place. */
int standings_place(const Scene *scene, const int order[MAX_TEAMS], int index);

/* Their health, kills or times, at the bottom right of the screen. */
void standings_draw(Hud *hud, Ui *ui, const Frame *frame, float floor);

/* The figure that the team is ranked by, as text. */
void standings_figure(const Scene *scene, int team, char *out, size_t size);
