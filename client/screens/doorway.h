/* Whatever stands between the player and a room: the wait, a password, a changed key, the list of rooms, a refusal. */
#pragma once

#include "app/app.h"

typedef struct Doorway {
    char password[PASSWORD_BYTES];
    char new_room[NAME_BYTES];
    int page;
} Doorway;

void doorway_run(Doorway *doorway, App *app);
