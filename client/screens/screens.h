/* The screens, and which is showing. A visit decides that for as long as it lasts. */
#pragma once

#include "app/app.h"
#include "screens/backdrop.h"
#include "screens/doorway.h"
#include "screens/join.h"
#include "screens/lobby.h"
#include "screens/play.h"
#include "screens/replays.h"
#include "screens/settings.h"

typedef enum Page {
    PAGE_TITLE,
    PAGE_JOIN,
    PAGE_REPLAYS,
} Page;

typedef struct Screens {
    App *app;
    Page page;         /* while there is no visit */
    Focus title_focus; /* to come back to */
    Doorway doorway;
    JoinScreen join;
    LobbyScreen lobby;
    PlayScreen play;
    ReplaysScreen replays;
    Cinema cinema;
    SettingsScreen settings;
    Backdrop backdrop;
} Screens;

/* One frame: input, the network, drawing. */
void screens_run_frame(Screens *screens);
void screens_destroy(Screens *screens);
