/* A unit's life: moving, getting hurt, dying and coming back. */
#pragma once

#include "sim/world.h"

/* NULL if the pool is full. */
Unit *unit_add(Sim *sim, int team, Point corner);

/* The input stands until the next one. */
void unit_set_input(Unit *unit, const Input *input);
void unit_release_buttons(Unit *unit);

/* `attacker` is a unit or NONE. */
void unit_hurt(Unit *unit, int damage, int attacker);

/* Poison weakens, but never kills. */
void unit_suffer_poison(Unit *unit, int damage);

void unit_tell_of_missed_rope(Sim *sim, const Unit *unit);
void unit_throw(Unit *unit, Vec impulse);

/* Takes it out of the world at once. */
void unit_kill(Sim *sim, Unit *unit, Cause cause);

/* Where its box was, at most the rules' rewind ago. */
Rect unit_past_box(const Sim *sim, const Unit *unit, int ticks_ago);

void unit_step(Sim *sim, Unit *unit);

/* Reports what the tick did to it. Returns whether it is at rest. */
bool unit_finish_tick(Sim *sim, Unit *unit);

static inline Angle unit_aim(const Unit *unit)
{
    return aim_angle(unit->motion.facing, weapon_elevation(weapon_get(unit->arm.weapon), unit->input.elevation));
}
