/* Which keys and buttons do what. Keys are bound by their place, so the defaults lie the same on any layout. */
#pragma once

#include "base/buffer.h"
#include "files/ini_file.h"
#include "input/devices.h"

typedef enum Action {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_FINE_AIM,
    ACTION_FIRE,
    ACTION_JUMP,
    ACTION_HIGH_JUMP,
    ACTION_WEAPONS,
    ACTION_PREVIOUS_WEAPON,
    ACTION_NEXT_WEAPON,
    ACTION_FUSE,
    ACTION_SWITCH_UNIT,
    ACTION_LOOK,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_REPLAY,
    ACTION_CHAT,
    ACTION_TEAM_CHAT,
    ACTION_COUNT,
} Action;

typedef enum BindingSlot {
    SLOT_KEY,
    SLOT_SECOND_KEY,
    SLOT_PAD,
    BINDING_SLOTS,
} BindingSlot;

/* Scancodes, then a gamepad button. NONE is unbound. */
typedef struct Bindings {
    int codes[ACTION_COUNT][BINDING_SLOTS];
} Bindings;

Bindings bindings_default(void);
const char *action_title(Action action);

/* Takes the key or button from whatever had it. */
void bindings_set(Bindings *bindings, Action action, BindingSlot slot, int code);

bool action_is_on(const Bindings *bindings, const Devices *devices, Action action);
bool action_was_pressed(const Bindings *bindings, const Devices *devices, Action action);

/* The direction keys or the left stick: from -1 to 1 on each axis. */
Spot steering_of(const Bindings *bindings, const Devices *devices);

/* What is written on the key in the player's layout, or on the button. Good until the next call. */
const char *binding_label(const Bindings *bindings, Action action, BindingSlot slot);

/* The same, for the device that the player last used. */
const char *action_label(const Bindings *bindings, const Devices *devices, Action action);

/* As the [keys] section of the settings. */
void bindings_write(const Bindings *bindings, Buffer *text);
bool bindings_read_entry(Bindings *bindings, const IniEntry *entry, Error *error);
