/* The match: the world, the HUD, the controls, and the menus that open over them. */
#pragma once

#include "input/controls.h"
#include "screens/cinema.h"
#include "screens/settings.h"
#include "screens/tutorial.h"
#include "ui/hud.h"

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_WEAPONS,
    OVERLAY_CHAT,
    OVERLAY_MENU,
    OVERLAY_PEOPLE,
} Overlay;

typedef struct PlayScreen {
    WorldView *view; /* NULL while it is closed */
    Hud hud;
    Controls controls[MAX_TEAMS]; /* people who share the machine each keep their own */
    int8_t ammo[MAX_WEAPONS];     /* of the team in hand; a charge that waits to be set off counts as a round */
    Buttons screen_buttons;
    Overlay overlay;
    int people_page;
    char chat[CHAT_BYTES];
    bool is_team_chat;
    float over_seconds; /* since the match ended */
    int32_t lessons_hidden;
    Tutorial tutorial;
    Cinema last_shot;
} PlayScreen;

void play_run(PlayScreen *play, SettingsScreen *settings, App *app);
void play_close(PlayScreen *play, App *app);
