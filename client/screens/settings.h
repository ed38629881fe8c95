/* The settings window. */
#pragma once

#include "app/app.h"

typedef struct SettingsScreen {
    bool is_open;
    int tab, page;
    bool is_binding; /* waiting for a key or a button */
    Action action;
    BindingSlot slot;
    float binding_ends; /* seconds */
} SettingsScreen;

void settings_run(SettingsScreen *screen, App *app);
