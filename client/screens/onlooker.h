/* The camera controls that players and watchers of replays share. */
#pragma once

#include "app/app.h"
#include "view/world_view.h"

/* Which of the controls that would move or aim a unit are free to move the camera. */
typedef enum FreeControls {
    FREE_NOTHING,
    FREE_RIGHT_STICK,
    FREE_ALL,
} FreeControls;

/* With the player's settings filled in. */
Viewer onlooker_viewer(const App *app);

/* Zooms and pans. */
void onlooker_steer(const App *app, WorldView *view, FreeControls free);
