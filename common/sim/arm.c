#include "sim/arm.h"

#include "sim/launch.h"
#include "sim/unit.h"

enum {
    TICKS_BETWEEN_USES = 22
};

void arm_stand_down(Arm *arm)
{
    *arm = (Arm){.weapon = arm->weapon, .is_trigger_held = true};
}

static int8_t *ammo_of(Sim *sim, const Unit *unit)
{
    return &sim->world->teams[unit->team].ammo[unit->arm.weapon];
}

static void fire(Sim *sim, Unit *unit, Fixed power)
{
    Arm *arm = &unit->arm;
    const Weapon *weapon = weapon_get(arm->weapon);
    Shot shot = {
        arm->weapon, unit_aim(unit), power, unit->input.fuse_seconds, unit->input.target, unit->input.view_lag_ticks};
    arm->charge_ticks = 0;
    if (launch_shot(sim, unit, &shot))
        return;

    if (arm->uses_left) {
        arm->uses_left--;
    } else {
        arm->uses_left = weapon->extra_uses;
        if (*ammo_of(sim, unit) > 0)
            --*ammo_of(sim, unit);
    }
    arm->reload_ticks = arm->uses_left ? TICKS_BETWEEN_USES : weapon->reload_ticks;
    arm->has_attacked |= !arm->uses_left && !weapon->keeps_turn;
}

static void pull_trigger(Sim *sim, Unit *unit)
{
    Arm *arm = &unit->arm;
    const Weapon *weapon = weapon_get(arm->weapon);
    if (weapon->effect.gear.fuel_ticks && weapon->effect.gear.mode == unit->motion.mode)
        motion_set_mode(&unit->motion, MOVE_WALK, 0);
    else if (!arm->uses_left && *ammo_of(sim, unit) == 0)
        sim_tell(sim, (Event){.kind = EVENT_REFUSED,
                              .at = motion_centre(&unit->motion),
                              .unit = world_unit_index(sim->world, unit),
                              .refusal = REFUSAL_NO_AMMO});
    else if (weapon_is_charged(weapon))
        arm->charge_ticks = 1;
    else
        fire(sim, unit, FIXED_ONE);
}

void arm_step(Sim *sim, Unit *unit)
{
    Arm *arm = &unit->arm;
    const Input *input = &unit->input;
    bool is_down = input->buttons & BUTTON_FIRE;
    int full_ticks = sim->physics->charge_ticks;
    if (arm->reload_ticks)
        arm->reload_ticks--;

    if (input->buttons & BUTTON_CANCEL) {
        arm->charge_ticks = 0;
    } else if (arm->charge_ticks && is_down && arm->charge_ticks < full_ticks) {
        arm->charge_ticks++;
    } else if (arm->charge_ticks) {
        fire(sim, unit, FIXED_ONE * arm->charge_ticks / full_ticks);
    } else {
        if (!arm->uses_left && input->weapon < WEAPON_COUNT)
            arm->weapon = input->weapon;
        /* A press that comes too early is kept until the arm is ready. */
        if (is_down && !arm->is_trigger_held && (arm->reload_ticks || unit->motion.is_tumbling))
            return;
        if (is_down && !arm->is_trigger_held)
            pull_trigger(sim, unit);
    }
    arm->is_trigger_held = is_down;
}
