/* Watching a replay: a whole one, with its timeline, or the last shot of the match in hand. */
#pragma once

#include "app/app.h"
#include "core/playback.h"
#include "ui/hud.h"

typedef struct Cinema {
    Playback *playback; /* NULL while it is closed */
    WorldView *view;
    Hud hud;
    int speed; /* as a power of two */
    bool is_paused, is_scrubbing, is_dragging;
    int32_t closing_tick; /* of an instant replay; otherwise 0 */
} Cinema;

bool cinema_open_file(Cinema *cinema, const char *path, Error *error);
/* Returns false if no shot has been fired yet. `live` is the view that it takes over from. */
bool cinema_open_last_shot(Cinema *cinema, Client *client, const WorldView *live);
/* Fills the canvas. It closes itself when the player is done. */
void cinema_run(Cinema *cinema, App *app);
void cinema_close(Cinema *cinema);
