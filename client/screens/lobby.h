/* A room before its match. */
#pragma once

#include "app/app.h"
#include "app/catalogue.h"
#include "ui/rules_editor.h"
#include "view/thumbnail.h"

typedef enum LobbyWindow {
    LOBBY_MAIN,
    LOBBY_RULES,
    LOBBY_TEAM,
    LOBBY_PASSWORD,
    LOBBY_PEOPLE,
} LobbyWindow;

typedef struct LobbyScreen {
    bool is_open;
    LobbyWindow window;
    int page, people_page;
    Thumbnail preview;
    Catalogue maps, rules;
    int map_choice, rules_choice; /* where the steppers stand, even if that offer could not be used */
    RulesEditor editor;
    Look look;
    char chat[CHAT_BYTES];
    char password[PASSWORD_BYTES];
} LobbyScreen;

void lobby_run(LobbyScreen *lobby, App *app);
void lobby_close(LobbyScreen *lobby);

static inline bool client_is_owner(const Client *client)
{
    return client_roster(client)->room.owner == client->room.member && !client_roster(client)->room.is_quick;
}
