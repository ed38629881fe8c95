/* A server's rooms, to join, watch or add to. */
#pragma once

#include "app/app.h"

typedef struct RoomList {
    char new_room[NAME_BYTES];
    int page;
} RoomList;

/* For a visit whose client has fetched the list. */
void room_list_run(RoomList *list, App *app);
