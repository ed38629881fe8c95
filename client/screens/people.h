/* Who is in the room, and votes. */
#pragma once

#include "core/client.h"
#include "ui/ui.h"

/* A window in which to mute, to call a vote to kick, or to take a bot's team. Returns whether it stays open. */
bool people_run(Ui *ui, Client *client, int *page);

/* The vote that is under way, if any, at the top of the screen. It takes Y and N, or a click, but not the focus.
 * Returns where it is. */
Box people_run_ballot(Ui *ui, Client *client);
