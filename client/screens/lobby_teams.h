/* The lobby's list of teams. */
#pragma once

#include "screens/lobby.h"

void lobby_run_teams(LobbyScreen *lobby, App *app, Box room);
