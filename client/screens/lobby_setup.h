/* The lobby's map and rules. */
#pragma once

#include "screens/lobby.h"

void lobby_run_setup(LobbyScreen *lobby, App *app, Box room);
void lobby_run_rules_window(LobbyScreen *lobby, App *app);
