#include "input/bindings.h"

#include "base/text.h"

#include <string.h>

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

typedef struct ActionRow {
    const char *key, *title;
    int codes[BINDING_SLOTS];
} ActionRow;

static const ActionRow ACTIONS[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left", "Walk left", {KEY(LEFT), KEY(A), PAD(DPAD_LEFT)}},
    [ACTION_RIGHT] = {"right", "Walk right", {KEY(RIGHT), KEY(D), PAD(DPAD_RIGHT)}},
    [ACTION_UP] = {"up", "Aim or fly up", {KEY(UP), KEY(W), PAD(DPAD_UP)}},
    [ACTION_DOWN] = {"down", "Aim or fly down", {KEY(DOWN), KEY(S), PAD(DPAD_DOWN)}},
    [ACTION_FINE_AIM] = {"fine_aim", "Aim finely", {KEY(LSHIFT), KEY(RSHIFT), PAD_LEFT_TRIGGER}},
    [ACTION_FIRE] = {"fire", "Fire", {KEY(SPACE), NONE, PAD_RIGHT_TRIGGER}},
    [ACTION_JUMP] = {"jump", "Jump", {KEY(RETURN), KEY(X), PAD(A)}},
    [ACTION_HIGH_JUMP] = {"high_jump", "Jump high", {KEY(BACKSPACE), KEY(Z), PAD(B)}},
    [ACTION_WEAPONS] = {"weapons", "Weapon menu", {KEY(C), NONE, PAD(Y)}},
    [ACTION_PREVIOUS_WEAPON] = {"previous_weapon", "Previous weapon", {KEY(Q), NONE, PAD(LEFTSHOULDER)}},
    [ACTION_NEXT_WEAPON] = {"next_weapon", "Next weapon", {KEY(E), NONE, PAD(RIGHTSHOULDER)}},
    [ACTION_FUSE] = {"fuse", "Next fuse or tilt", {KEY(F), NONE, PAD(X)}},
    [ACTION_SWITCH_UNIT] = {"switch_unit", "Switch unit", {KEY(TAB), NONE, NONE}},
    [ACTION_LOOK] = {"look", "Look round (hold)", {KEY(LCTRL), KEY(RCTRL), NONE}},
    [ACTION_ZOOM_IN] = {"zoom_in", "Zoom in", {KEY(EQUALS), KEY(PAGEUP), PAD(RIGHTSTICK)}},
    [ACTION_ZOOM_OUT] = {"zoom_out", "Zoom out", {KEY(MINUS), KEY(PAGEDOWN), PAD(LEFTSTICK)}},
    [ACTION_REPLAY] = {"replay", "Replay the last shot", {KEY(R), NONE, PAD(BACK)}},
    [ACTION_CHAT] = {"chat", "Chat", {KEY(T), NONE, NONE}},
    [ACTION_TEAM_CHAT] = {"team_chat", "Chat to the team", {KEY(U), NONE, NONE}},
};

static const char *const SLOT_ENDINGS[BINDING_SLOTS] = {"", "_also", "_pad"};

static const char *const PAD_LABELS[PAD_BUTTON_COUNT] = {
    "A",        "B",        "X",        "Y",        "Back",     "Guide",    "Start",     "L3",
    "R3",       "LB",       "RB",       "Pad up",   "Pad down", "Pad left", "Pad right", "Share",
    "Paddle 1", "Paddle 2", "Paddle 3", "Paddle 4", "Touchpad", "LT",       "RT",
};

Bindings bindings_default(void)
{
    Bindings bindings;
    for (int action = 0; action < ACTION_COUNT; action++)
        memcpy(bindings.codes[action], ACTIONS[action].codes, sizeof ACTIONS[action].codes);
    return bindings;
}

const char *action_title(Action action)
{
    return ACTIONS[action].title;
}

void bindings_set(Bindings *bindings, Action action, BindingSlot slot, int code)
{
    for (int other = 0; other < ACTION_COUNT; other++)
        for (int place = 0; place < BINDING_SLOTS; place++)
            if ((place == SLOT_PAD) == (slot == SLOT_PAD) && bindings->codes[other][place] == code)
                bindings->codes[other][place] = NONE;
    bindings->codes[action][slot] = code;
}

static Switch switch_of(const Bindings *bindings, const Devices *devices, Action action)
{
    Switch any = {0};
    for (int slot = 0; slot < BINDING_SLOTS; slot++) {
        int code = bindings->codes[action][slot];
        Switch one = code == NONE ? (Switch){0} : slot == SLOT_PAD ? devices->pad[code] : devices->keys[code];
        any = (Switch){any.is_held || one.is_held, any.was_pressed || one.was_pressed};
    }
    return any;
}

bool action_is_on(const Bindings *bindings, const Devices *devices, Action action)
{
    return switch_is_on(switch_of(bindings, devices, action));
}

bool action_was_pressed(const Bindings *bindings, const Devices *devices, Action action)
{
    return switch_of(bindings, devices, action).was_pressed;
}

Spot steering_of(const Bindings *bindings, const Devices *devices)
{
    Point keys = {action_is_on(bindings, devices, ACTION_RIGHT) - action_is_on(bindings, devices, ACTION_LEFT),
                  action_is_on(bindings, devices, ACTION_DOWN) - action_is_on(bindings, devices, ACTION_UP)};
    return keys.x || keys.y ? spot_of(keys) : devices->left_stick;
}

const char *binding_label(const Bindings *bindings, Action action, BindingSlot slot)
{
    static const char *const arrows[] = {"\xe2\x86\x92", "\xe2\x86\x90", "\xe2\x86\x93", "\xe2\x86\x91"};
    int code = bindings->codes[action][slot];
    if (code == NONE)
        return "";
    if (slot == SLOT_PAD)
        return PAD_LABELS[code];
    if (code >= KEY(RIGHT) && code <= KEY(UP))
        return arrows[code - KEY(RIGHT)];
    const char *name = code == KEY(RETURN) ? "Enter" : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code));
    return *name ? name : SDL_GetScancodeName((SDL_Scancode)code);
}

const char *action_label(const Bindings *bindings, const Devices *devices, Action action)
{
    BindingSlot key = bindings->codes[action][SLOT_KEY] == NONE ? SLOT_SECOND_KEY : SLOT_KEY;
    return binding_label(bindings, action, devices->last_used == DEVICE_PAD ? SLOT_PAD : key);
}

static const char *stored_name(BindingSlot slot, int code)
{
    return code == NONE ? "none" : slot == SLOT_PAD ? PAD_LABELS[code] : SDL_GetScancodeName((SDL_Scancode)code);
}

void bindings_write(const Bindings *bindings, Buffer *text)
{
    for (int i = 0; i < ACTION_COUNT * BINDING_SLOTS; i++) {
        char key[40];
        TEXT_FORMAT(key, "%s%s", ACTIONS[i / BINDING_SLOTS].key, SLOT_ENDINGS[i % BINDING_SLOTS]);
        const char *name =
            stored_name((BindingSlot)(i % BINDING_SLOTS), bindings->codes[i / BINDING_SLOTS][i % BINDING_SLOTS]);
        ini_write_entry(text, key, *name ? name : "none");
    }
}

bool bindings_read_entry(Bindings *bindings, const IniEntry *entry, Error *error)
{
    for (int i = 0; i < ACTION_COUNT * BINDING_SLOTS; i++) {
        BindingSlot slot = (BindingSlot)(i % BINDING_SLOTS);
        char key[40];
        TEXT_FORMAT(key, "%s%s", ACTIONS[i / BINDING_SLOTS].key, SLOT_ENDINGS[slot]);
        if (!text_same_name(key, entry->key))
            continue;
        for (int code = NONE; code < (slot == SLOT_PAD ? PAD_BUTTON_COUNT : SDL_NUM_SCANCODES); code++) {
            if (*entry->value && SDL_strcasecmp(stored_name(slot, code), entry->value) == 0) {
                bindings->codes[i / BINDING_SLOTS][slot] = code;
                return true;
            }
        }
        return error_set(error, "%s: there is no key or button called '%.40s'", key, entry->value);
    }
    return error_set(error, "unknown action '%.40s'", entry->key);
}
