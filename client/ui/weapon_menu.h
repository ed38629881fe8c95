/* The whole arsenal, a family to a row. */
#pragma once

#include "input/controls.h"
#include "ui/ui.h"

/* Returns whether it stays open. */
bool weapon_menu_run(Ui *ui, Controls *controls, const int8_t *ammo);
