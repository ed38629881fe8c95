/* Whatever stands between the player and a room: the wait, a password, a changed key, the list of rooms, a refusal. */
#pragma once

#include "screens/room_list.h"

typedef struct Doorway {
    char password[PASSWORD_BYTES];
    RoomList rooms;
} Doorway;

void doorway_run(Doorway *doorway, App *app);
