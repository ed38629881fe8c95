/* The list of the player's replays, the newest first. */
#pragma once

#include "files/folder.h"
#include "screens/cinema.h"

enum {
    REPLAYS_ON_A_PAGE = 7
};

typedef struct ReplayRow {
    int entry; /* that it describes, plus 1; 0 until it has been read */
    char title[200], details[200];
    bool may_be_pruned;
} ReplayRow;

typedef struct ReplaysScreen {
    bool is_open;
    FolderList files;
    int page;
    ReplayRow rows[REPLAYS_ON_A_PAGE];
} ReplaysScreen;

/* Returns whether it stays open. A replay that is chosen opens in the cinema. */
bool replays_run(ReplaysScreen *replays, Cinema *cinema, App *app);
void replays_close(ReplaysScreen *replays);
