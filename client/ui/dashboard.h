/* The part of the HUD that is for the one who plays: the weapon, the aim, and buttons for a mouse. */
#pragma once

#include "input/controls.h"
#include "ui/hud.h"

static const float DASHBOARD_HEIGHT = 66;

typedef struct Dashboard {
    Hud *hud;
    const Frame *frame;
    Controls *controls;
    const int8_t *ammo;
    const PilotView *pilot; /* NULL unless it is the player's move */
} Dashboard;

/* Returns whether the weapon was clicked. */
bool dashboard_draw(Ui *ui, const Dashboard *dashboard);

/* Returns those that are held down. */
Buttons dashboard_draw_buttons(Ui *ui, const Dashboard *dashboard);

/* As "3" or the sign for infinity. */
void format_ammo(char *out, size_t size, int rounds);
