/* From keys, sticks and the pointer to a player's Input. */
#pragma once

#include "input/bindings.h"
#include "sim/weapon.h"

/* What the controls need to know of the game. */
typedef struct Cockpit {
    const UnitView *unit; /* NULL if the player has none to control now */
    Spot unit_at;         /* in the world */
    Spot pointer_at;      /* likewise */
    bool is_pointer_free; /* it is not over the HUD */
    bool is_race;
    bool is_engaged; /* the unit cannot change weapon now */
    const int8_t *ammo;
    Buttons screen_buttons; /* held on the HUD */
    float world_scale;      /* canvas pixels for each world pixel */
} Cockpit;

typedef struct Controls {
    Input input;
    float elevation; /* an Angle */
    float aim_held_seconds;
    Spot cursor; /* the target, in the world */
    bool has_cursor;
    bool has_marked; /* the target of a weapon that must then be aimed */
    bool follows_pointer;
    bool has_clicked;   /* its last shot was by mouse */
    bool is_click_held; /* a click that began on the world */
    Buttons press;      /* what the press of the fire button that is under way stands for */
    bool is_pressing;
    float empty_seconds;  /* with no rounds for the chosen weapon */
    float switch_seconds; /* left of a switch of unit, after which `weapon_to_restore` comes back */
    int32_t weapon_to_restore;
} Controls;

Controls controls_default(void);

/* Sets controls->input. */
void controls_update(Controls *controls, const Bindings *bindings, const Devices *devices, const Cockpit *cockpit,
                     float elapsed);

/* While a menu or chat has the keys: nothing is held, and a shot being charged is dropped. */
void controls_suspend(Controls *controls);

void controls_choose_weapon(Controls *controls, int weapon);
void controls_next_fuse(Controls *controls);

/* Whether the direction keys and the pointer are moving a target. */
bool controls_are_picking(const Controls *controls);
