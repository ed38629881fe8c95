/* What opens over a match: the weapon menu, chat, the pause menu and the results. */
#pragma once

#include "screens/play.h"

/* The visit may have ended afterwards. */
void play_run_menus(PlayScreen *play, SettingsScreen *settings, App *app, const Frame *frame);

Box play_chat_area(const Ui *ui);
