/* A keyboard on the screen, for those who have only a gamepad or a mouse. */
#pragma once

#include "ui/ui.h"

/* Types into ui->keyboard_text, and clears that when it is done. */
void keyboard_run(Ui *ui);
