/* The camera controls that players and watchers of replays share. */
#pragma once

#include "app/app.h"
#include "view/world_view.h"

/* With the player's settings filled in. */
Viewer onlooker_viewer(const App *app);

/* Zooms and pans. `has_free_keys` lets the keys that would move a unit move the camera. */
void onlooker_steer(const App *app, WorldView *view, bool has_free_keys);
