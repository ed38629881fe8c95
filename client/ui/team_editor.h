/* A team's name, colour, emblem and units. */
#pragma once

#include "proto/roster.h"
#include "ui/ui.h"

/* Needs about 330 units of height. */
void team_editor_run(Ui *ui, Box room, TeamLook *look);
