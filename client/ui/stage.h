/* A strip of a theme's scenery in a menu, with units standing on it. */
#pragma once

#include "proto/roster.h"
#include "ui/widgets.h"
#include "view/theme.h"

/* The room's teams, side by side. */
void stage_draw_teams(Ui *ui, Box box, const Theme *theme, const Roster *roster);

/* A team on the podium. */
typedef struct Placing {
    const TeamLook *look;
    int place; /* from 1; teams may share one */
    bool has_won;
} Placing;

/* Up to three teams, the best first. */
void stage_draw_podium(Ui *ui, Box box, const Theme *theme, const Placing *placings, int count);
