/* The keyboard, the mouse and gamepads, as they stand for one frame. */
#pragma once

#include "core/scene.h"
#include "files/file.h"

#include <SDL.h>

enum {
    /* A gamepad's buttons are SDL's, followed by its triggers. */
    PAD_LEFT_TRIGGER = SDL_CONTROLLER_BUTTON_MAX,
    PAD_RIGHT_TRIGGER,
    PAD_BUTTON_COUNT,
    MAX_PADS = 8,
};

typedef enum Device {
    DEVICE_KEYBOARD,
    DEVICE_MOUSE,
    DEVICE_PAD,
} Device;

/* Menus answer to these, whatever the bindings are. */
typedef enum Nudge {
    NUDGE_NONE,
    NUDGE_LEFT,
    NUDGE_RIGHT,
    NUDGE_UP,
    NUDGE_DOWN,
    NUDGE_NEXT,
    NUDGE_PREVIOUS,
    NUDGE_CONFIRM,
    NUDGE_BACK,
    NUDGE_MENU,
} Nudge;

typedef struct Switch {
    bool is_held;
    bool was_pressed; /* since the last frame, even if it is up again */
} Switch;

typedef struct Devices {
    Device last_used;
    Switch keys[SDL_NUM_SCANCODES];
    Switch pad[PAD_BUTTON_COUNT];
    Switch left_button, middle_button, right_button;
    Spot left_stick, right_stick;
    Spot pointer, pointer_move; /* in canvas pixels */
    int wheel;

    Nudge nudge;
    char typed[256];
    SDL_Keysym editing_key; /* pressed or repeated, for a text field */
    char dropped_file[MAX_PATH_LENGTH];
    bool was_interrupted;   /* the window lost the keys, or a gamepad was unplugged */
    bool has_lost_textures; /* the graphics device was reset */
    bool wants_to_quit;

    bool is_in_menu; /* set by the caller */
    bool has_pointer;
    SDL_GameController *pads[MAX_PADS];
    bool is_trigger_down[2];
    Nudge pad_direction;
    Uint64 pad_repeat_ms;
} Devices;

void devices_open(Devices *devices);
void devices_close(Devices *devices);

/* Takes in the events since the last frame. `density` is the canvas's. */
void devices_poll(Devices *devices, float density);

/* Lets go of everything: what is still down counts again only once it is pressed afresh. */
void devices_release(Devices *devices);

static inline bool switch_is_on(Switch state)
{
    return state.is_held || state.was_pressed;
}
