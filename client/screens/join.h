/* Finding a game: an address to type, the servers nearby, and those of earlier visits. */
#pragma once

#include "app/app.h"
#include "finder/scout.h"

typedef struct JoinScreen {
    bool is_open;
    Scout scout;
    char address[MAX_HOST_NAME];
    int page;
} JoinScreen;

/* Returns whether it stays open. */
bool join_run(JoinScreen *screen, App *app);
void join_close(JoinScreen *screen);
