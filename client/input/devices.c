#include "input/devices.h"

#include "base/text.h"

#include <string.h>

enum {
    FIRST_REPEAT_MS = 380,
    REPEAT_MS = 110,
};

static const float DEAD_ZONE = 0.25F;
static const float PUSHED = 0.55F;

void devices_open(Devices *devices)
{
    *devices = (Devices){0};
    SDL_StopTextInput();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* without it the game simply has no gamepads */
}

void devices_close(Devices *devices)
{
    for (int i = 0; i < MAX_PADS; i++)
        if (devices->pads[i])
            SDL_GameControllerClose(devices->pads[i]);
}

void devices_release(Devices *devices)
{
    memset(devices->keys, 0, sizeof devices->keys);
    memset(devices->pad, 0, sizeof devices->pad);
    devices->left_button = devices->middle_button = devices->right_button = (Switch){0};
    devices->nudge = NUDGE_NONE;
    devices->typed[0] = '\0';
    devices->editing_key = (SDL_Keysym){0};
}

static void set_switch(Switch *state, bool is_down)
{
    state->was_pressed |= is_down;
    state->is_held = is_down;
}

static Nudge key_nudge(SDL_Keysym key, bool is_repeat)
{
    switch (key.scancode) {
    case SDL_SCANCODE_LEFT:
        return NUDGE_LEFT;
    case SDL_SCANCODE_RIGHT:
        return NUDGE_RIGHT;
    case SDL_SCANCODE_UP:
        return NUDGE_UP;
    case SDL_SCANCODE_DOWN:
        return NUDGE_DOWN;
    case SDL_SCANCODE_TAB:
        return key.mod & KMOD_SHIFT ? NUDGE_PREVIOUS : NUDGE_NEXT;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return is_repeat || key.mod & KMOD_ALT ? NUDGE_NONE : NUDGE_CONFIRM;
    case SDL_SCANCODE_ESCAPE:
        return is_repeat ? NUDGE_NONE : NUDGE_MENU;
    default:
        return NUDGE_NONE;
    }
}

static void take_key(Devices *devices, const SDL_KeyboardEvent *key)
{
    if (!key->repeat)
        set_switch(&devices->keys[key->keysym.scancode], key->state == SDL_PRESSED);
    if (key->state != SDL_PRESSED)
        return;
    devices->last_used = DEVICE_KEYBOARD;
    devices->editing_key = key->keysym;
    devices->nudge = key_nudge(key->keysym, key->repeat);
}

static void take_pad_button(Devices *devices, int button, bool is_down)
{
    static const Nudge nudges[PAD_BUTTON_COUNT] = {
        [SDL_CONTROLLER_BUTTON_A] = NUDGE_CONFIRM,          [SDL_CONTROLLER_BUTTON_B] = NUDGE_BACK,
        [SDL_CONTROLLER_BUTTON_START] = NUDGE_MENU,         [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = NUDGE_PREVIOUS,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = NUDGE_NEXT, [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = NUDGE_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = NUDGE_RIGHT,   [SDL_CONTROLLER_BUTTON_DPAD_UP] = NUDGE_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = NUDGE_DOWN,
    };
    if (button >= PAD_BUTTON_COUNT)
        return;
    set_switch(&devices->pad[button], is_down);
    if (is_down) {
        devices->last_used = DEVICE_PAD;
        devices->nudge = nudges[button];
    }
}

static void take_axis(Devices *devices, const SDL_ControllerAxisEvent *axis)
{
    float *sticks[] = {&devices->left_stick.x, &devices->left_stick.y, &devices->right_stick.x,
                       &devices->right_stick.y};
    float value = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    if (axis->axis < COUNT_OF(sticks)) {
        *sticks[axis->axis] = fabsf(value) < DEAD_ZONE ? 0 : value;
        devices->last_used = fabsf(value) > PUSHED ? DEVICE_PAD : devices->last_used;
        return;
    }
    int trigger = axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
    bool is_down = value > (devices->is_trigger_down[trigger] ? DEAD_ZONE : PUSHED);
    if (is_down != devices->is_trigger_down[trigger])
        take_pad_button(devices, PAD_LEFT_TRIGGER + trigger, is_down);
    devices->is_trigger_down[trigger] = is_down;
}

static void plug_in(Devices *devices, int index)
{
    for (int i = 0; i < MAX_PADS; i++) {
        if (!devices->pads[i]) {
            devices->pads[i] = SDL_GameControllerOpen(index);
            return;
        }
    }
}

static void unplug(Devices *devices, SDL_JoystickID id)
{
    for (int i = 0; i < MAX_PADS; i++) {
        if (devices->pads[i] && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(devices->pads[i])) == id) {
            SDL_GameControllerClose(devices->pads[i]);
            devices->pads[i] = NULL;
            devices->left_stick = devices->right_stick = (Spot){0};
            devices->was_interrupted = true;
            devices->last_used = DEVICE_KEYBOARD;
        }
    }
}

static void take_mouse(Devices *devices, const SDL_Event *event, float density)
{
    if (event->type == SDL_MOUSEWHEEL) {
        devices->wheel += event->wheel.y;
        return;
    }
    bool is_motion = event->type == SDL_MOUSEMOTION;
    Spot at = spot_scale(
        spot_of(is_motion ? (Point){event->motion.x, event->motion.y} : (Point){event->button.x, event->button.y}),
        density);
    /* The first report only says where the pointer happens to lie. */
    if (devices->has_pointer)
        devices->pointer_move = spot_add(devices->pointer_move, spot_sub(at, devices->pointer));
    devices->has_pointer = true;
    devices->pointer = at;
    if (!is_motion || (spot_length(devices->pointer_move) > 3 && SDL_GetMouseFocus()))
        devices->last_used = DEVICE_MOUSE;
    Switch *buttons[] = {&devices->left_button, &devices->middle_button, &devices->right_button};
    if (!is_motion && event->button.button <= COUNT_OF(buttons))
        set_switch(buttons[event->button.button - 1], event->button.state == SDL_PRESSED);
}

static void take_event(Devices *devices, const SDL_Event *event, float density)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        take_key(devices, &event->key);
    } else if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL) {
        take_mouse(devices, event, density);
    } else if (event->type == SDL_TEXTINPUT) {
        TEXT_APPEND(devices->typed, "%s", event->text.text);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        take_pad_button(devices, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        take_axis(devices, &event->caxis);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(devices, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(devices, event->cdevice.which);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        if (event->type == SDL_DROPFILE)
            TEXT_COPY(devices->dropped_file, event->drop.file);
        SDL_free(event->drop.file);
    }
    devices->was_interrupted |= event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    devices->has_lost_textures |= event->type == SDL_RENDER_DEVICE_RESET;
    devices->wants_to_quit |= event->type == SDL_QUIT;
}

/* A stick or a D-pad that is held over nudges again and again, as a key does. */
static void repeat_pad(Devices *devices)
{
    static const int buttons[] = {SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                  SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN};
    float pushes[] = {-devices->left_stick.x, devices->left_stick.x, -devices->left_stick.y, devices->left_stick.y};
    Nudge direction = NUDGE_NONE;
    for (int i = 0; i < COUNT_OF(buttons); i++)
        if (devices->pad[buttons[i]].is_held || pushes[i] > PUSHED)
            direction = (Nudge)(NUDGE_LEFT + i);
    if (direction != NUDGE_NONE &&
        (direction != devices->pad_direction || SDL_GetTicks64() >= devices->pad_repeat_ms)) {
        devices->nudge = direction;
        devices->pad_repeat_ms = SDL_GetTicks64() + (direction == devices->pad_direction ? REPEAT_MS : FIRST_REPEAT_MS);
    }
    devices->pad_direction = direction;
}

static void forget_last_frame(Devices *devices)
{
    for (int i = 0; i < SDL_NUM_SCANCODES; i++)
        devices->keys[i].was_pressed = false;
    for (int i = 0; i < PAD_BUTTON_COUNT; i++)
        devices->pad[i].was_pressed = false;
    devices->left_button.was_pressed = devices->middle_button.was_pressed = devices->right_button.was_pressed = false;
    devices->pointer_move = (Spot){0};
    devices->wheel = 0;
    devices->nudge = NUDGE_NONE;
    devices->typed[0] = devices->dropped_file[0] = '\0';
    devices->editing_key = (SDL_Keysym){0};
    devices->was_interrupted = devices->has_lost_textures = false;
}

/* A frame takes one press that menus or text fields act on; the rest wait their turn, so that fast typing keeps its
 * order. */
static bool must_wait(const Devices *devices, const SDL_Event *event)
{
    bool has_acted = devices->nudge || devices->left_button.was_pressed || devices->editing_key.sym == SDLK_BACKSPACE;
    bool is_press =
        event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_MOUSEBUTTONDOWN;
    bool is_command =
        event->type == SDL_KEYDOWN && (event->key.keysym.sym == SDLK_BACKSPACE || key_nudge(event->key.keysym, false));
    return (has_acted && is_press) || (*devices->typed && is_command);
}

void devices_poll(Devices *devices, float density)
{
    forget_last_frame(devices);
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0 &&
           !(devices->is_in_menu && must_wait(devices, &event))) {
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        take_event(devices, &event, density);
    }
    repeat_pad(devices);
    /* The keys' releases came before the news that focus was lost, and must not pass for the player's own. */
    if (devices->was_interrupted)
        devices_release(devices);
}
