#include "input/controls.h"

static const float STICK_PUSH = 0.4F;
static const float SLOWEST_AIM = DEGREES(28); /* a second */
static const float FASTEST_AIM = DEGREES(110);
static const float FINE_AIM = DEGREES(9);
static const float CURSOR_SPEED = 620; /* canvas pixels a second */
static const float POINTER_DEAD_ZONE = 10;
static const float SWITCH_SECONDS = 0.1F;
static const float EMPTY_SECONDS = 0.7F; /* long enough to learn that the last round has begun something */

Controls controls_default(void)
{
    return (Controls){.input = {.fuse_seconds = DEFAULT_FUSE_SECONDS}, .elevation = DEGREES(30)};
}

void controls_suspend(Controls *controls)
{
    controls->input.buttons = BUTTON_CANCEL;
    controls->is_click_held = false;
}

void controls_choose_weapon(Controls *controls, int weapon)
{
    controls->has_cursor &= weapon == controls->input.weapon;
    controls->has_marked = false;
    controls->input.weapon = weapon;
}

bool controls_are_picking(const Controls *controls)
{
    return weapon_needs_target(weapon_get(controls->input.weapon)) && !controls->has_marked;
}

void controls_next_fuse(Controls *controls)
{
    controls->input.fuse_seconds = controls->input.fuse_seconds % MAX_FUSE_SECONDS + 1;
}

/* The next weapon that has ammunition, within a family unless that is NONE. */
static void cycle_weapon(Controls *controls, const int8_t *ammo, int direction, int family)
{
    for (int step = 1; step <= WEAPON_COUNT; step++) {
        int weapon = (controls->input.weapon + direction * step + WEAPON_COUNT) % WEAPON_COUNT;
        if (ammo[weapon] && (family == NONE || (int)WEAPONS[weapon].family == family)) {
            controls_choose_weapon(controls, weapon);
            return;
        }
    }
}

static void choose_weapon_and_fuse(Controls *controls, const Bindings *bindings, const Devices *devices,
                                   const int8_t *ammo)
{
    if (action_was_pressed(bindings, devices, ACTION_NEXT_WEAPON))
        cycle_weapon(controls, ammo, 1, NONE);
    if (action_was_pressed(bindings, devices, ACTION_PREVIOUS_WEAPON))
        cycle_weapon(controls, ammo, -1, NONE);
    for (int family = 0; family < FAMILY_COUNT; family++)
        if (devices->keys[SDL_SCANCODE_F1 + family].was_pressed)
            cycle_weapon(controls, ammo, 1, family);
    if (action_was_pressed(bindings, devices, ACTION_FUSE))
        controls_next_fuse(controls);
    for (int seconds = 1; seconds <= MAX_FUSE_SECONDS; seconds++)
        if (devices->keys[SDL_SCANCODE_1 + seconds - 1].was_pressed)
            controls->input.fuse_seconds = seconds;
}

static void keep_weapon_usable(Controls *controls, const Cockpit *cockpit, float elapsed)
{
    bool is_empty = !cockpit->ammo[controls->input.weapon] && (!cockpit->unit || cockpit->unit->mode == MOVE_WALK);
    controls->empty_seconds =
        is_empty && !cockpit->is_engaged && !controls->is_pressing ? controls->empty_seconds + elapsed : 0;
    if (cockpit->unit && cockpit->is_engaged) {
        controls->input.weapon = cockpit->unit->weapon;
    } else if (controls->empty_seconds > EMPTY_SECONDS) {
        controls->input.weapon = WEAPON_COUNT - 1;
        cycle_weapon(controls, cockpit->ammo, 1, NONE);
    }
}

/* One key takes out the tool that switches units, uses it and puts it back. */
static void switch_unit(Controls *controls, bool is_asked_for, const int8_t *ammo, float elapsed)
{
    for (int weapon = 0; weapon < WEAPON_COUNT && is_asked_for && controls->switch_seconds <= 0; weapon++) {
        if (WEAPONS[weapon].effect.switches_unit && ammo[weapon]) {
            controls->weapon_to_restore = controls->input.weapon;
            controls->input.weapon = weapon;
            controls->switch_seconds = SWITCH_SECONDS + elapsed;
        }
    }
    if (controls->switch_seconds <= 0)
        return;
    controls->switch_seconds -= elapsed;
    if (controls->switch_seconds > 0)
        controls->input.buttons |= BUTTON_FIRE;
    else
        controls->input.weapon = controls->weapon_to_restore;
}

/* A press keeps the meaning that it began with. On the rope it is a jump, which does the same and is predicted. */
static Buttons fire_buttons(Controls *controls, bool is_down, const UnitView *unit)
{
    const Weapon *weapon = weapon_get(controls->input.weapon);
    if (is_down && !controls->is_pressing) {
        bool is_roping = unit && unit->mode == MOVE_ROPE && weapon->effect.gear.mode == MOVE_ROPE;
        bool marks = controls_are_picking(controls) && weapon_is_aimed(weapon);
        controls->press = marks ? 0 : is_roping ? BUTTON_JUMP : BUTTON_FIRE;
    } else if (!is_down && controls->is_pressing) {
        controls->has_marked = !controls->press;
    }
    controls->is_pressing = is_down;
    return is_down ? controls->press : 0;
}

static Buttons steering_buttons(Spot steer)
{
    return (steer.x < -STICK_PUSH  ? BUTTON_LEFT
            : steer.x > STICK_PUSH ? BUTTON_RIGHT
                                   : 0) |
           (steer.y < -STICK_PUSH  ? BUTTON_UP
            : steer.y > STICK_PUSH ? BUTTON_DOWN
                                   : 0);
}

static void aim_along(Controls *controls, Spot direction)
{
    input_aim(&controls->input, (Angle)(atan2f(direction.y, direction.x) * ANGLE_HALF / (float)M_PI));
    controls->elevation = (float)controls->input.elevation;
}

/* A tap moves it a hair, and holding speeds it up. */
static void aim_by_keys(Controls *controls, float down, bool is_fine, float elapsed)
{
    controls->aim_held_seconds = fabsf(down) > STICK_PUSH ? controls->aim_held_seconds + elapsed : 0;
    if (controls->aim_held_seconds == 0)
        return;
    float speed =
        is_fine ? FINE_AIM : SLOWEST_AIM + (FASTEST_AIM - SLOWEST_AIM) * fminf(controls->aim_held_seconds / 0.7F, 1);
    controls->elevation = fmaxf(-ANGLE_QUARTER, fminf(controls->elevation - down * speed * elapsed, ANGLE_QUARTER));
    controls->follows_pointer = false;
}

static void aim(Controls *controls, const Devices *devices, const Cockpit *cockpit)
{
    Spot to_pointer = spot_sub(cockpit->pointer_at, cockpit->unit_at);
    if (spot_length(devices->right_stick) > 0.7F)
        aim_along(controls, devices->right_stick);
    else if (controls->follows_pointer && cockpit->is_pointer_free && spot_length(to_pointer) > 2)
        aim_along(controls, to_pointer);
    controls->input.elevation = (Angle)controls->elevation;
}

static void move_cursor(Controls *controls, Spot steer, bool is_fine, const Cockpit *cockpit, float elapsed)
{
    if (!controls->has_cursor)
        controls->cursor = spot_add(cockpit->unit_at, (Spot){70 * (float)cockpit->unit->facing, -30});
    controls->has_cursor = true;
    controls->aim_held_seconds = spot_length(steer) > 0 ? controls->aim_held_seconds + elapsed : 0;
    controls->follows_pointer &= controls->aim_held_seconds == 0;
    float pace = is_fine ? 0.1F : fminf(0.25F + controls->aim_held_seconds * 1.5F, 1.6F);
    controls->cursor =
        controls->follows_pointer
            ? cockpit->pointer_at
            : spot_add(controls->cursor, spot_scale(steer, CURSOR_SPEED * pace * elapsed / cockpit->world_scale));
    Point target = spot_round(controls->cursor);
    controls->input.target = (Point){clamp_int(target.x, -SIDE_MARGIN, MAX_TERRAIN_SIDE),
                                     clamp_int(target.y, -SIDE_MARGIN, MAX_TERRAIN_SIDE)};
}

/* The keys that set a fuse tilt a girder. */
static Angle tilt_of(int setting)
{
    static const Angle tilts[MAX_FUSE_SECONDS] = {DEGREES(60), DEGREES(30), 0, DEGREES(-30), DEGREES(90)};
    return tilts[setting - 1];
}

static Buttons action_buttons(Controls *controls, const Bindings *bindings, const Devices *devices,
                              const Cockpit *cockpit)
{
    controls->is_click_held = (devices->left_button.was_pressed && cockpit->is_pointer_free) ||
                              (controls->is_click_held && devices->left_button.is_held);
    controls->has_clicked =
        controls->is_click_held || (controls->has_clicked && !action_was_pressed(bindings, devices, ACTION_FIRE));
    return fire_buttons(controls, action_is_on(bindings, devices, ACTION_FIRE) || controls->is_click_held,
                        cockpit->unit) |
           (action_is_on(bindings, devices, ACTION_JUMP) ? BUTTON_JUMP : 0) |
           (action_is_on(bindings, devices, ACTION_HIGH_JUMP) ? BUTTON_HIGH_JUMP : 0) | cockpit->screen_buttons;
}

void controls_update(Controls *controls, const Bindings *bindings, const Devices *devices, const Cockpit *cockpit,
                     float elapsed)
{
    Input *input = &controls->input;
    choose_weapon_and_fuse(controls, bindings, devices, cockpit->ammo);
    keep_weapon_usable(controls, cockpit, elapsed);
    input->buttons = action_buttons(controls, bindings, devices, cockpit);
    switch_unit(controls, cockpit->unit && action_was_pressed(bindings, devices, ACTION_SWITCH_UNIT), cockpit->ammo,
                elapsed);
    input->face = 0;
    if (devices->was_interrupted)
        controls_suspend(controls);
    if (!cockpit->unit) {
        controls->has_cursor = controls->has_marked = false;
        return;
    }
    const Weapon *weapon = weapon_get(input->weapon);
    bool is_fine = action_is_on(bindings, devices, ACTION_FINE_AIM);
    bool is_flying = cockpit->unit->mode != MOVE_WALK;
    Spot steer = action_is_on(bindings, devices, ACTION_LOOK) ? (Spot){0} : steering_of(bindings, devices);
    controls->follows_pointer |= devices->last_used == DEVICE_MOUSE;

    if (cockpit->is_race) {
        Spot to_pointer = spot_sub(cockpit->pointer_at, cockpit->unit_at);
        if (controls->is_click_held && spot_length(to_pointer) > POINTER_DEAD_ZONE)
            steer = spot_scale(to_pointer, 1 / spot_length(to_pointer));
        input->buttons |= steering_buttons(steer);
        input->elevation = 0;
    } else if (controls_are_picking(controls)) {
        /* With a pointer or a second stick for the target, the usual keys are still free to walk. */
        bool walks = devices->last_used == DEVICE_PAD || is_flying;
        move_cursor(controls, walks ? devices->right_stick : steer, is_fine, cockpit, elapsed);
        input->buttons |=
            walks ? steering_buttons(steer) & (is_flying ? BUTTONS_STEER : BUTTON_LEFT | BUTTON_RIGHT) : 0;
        input->elevation = weapon->effect.build.length ? tilt_of(input->fuse_seconds) : (Angle)controls->elevation;
    } else {
        aim_by_keys(controls, is_flying && !is_fine ? 0 : steer.y, is_fine && !is_flying, elapsed);
        aim(controls, devices, cockpit);
        input->buttons |= steering_buttons((Spot){steer.x, is_flying && !is_fine ? steer.y : 0});
        /* Keys that walk also turn the unit, unless the player is really using the mouse. */
        controls->follows_pointer &=
            !buttons_across(input->buttons & ~cockpit->screen_buttons) || controls->has_clicked;
    }
}
