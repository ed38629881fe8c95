#include "sim/arm.h"

#include "sim/body.h"
#include "sim/launch.h"
#include "sim/rope.h"
#include "sim/unit.h"

enum {
    TICKS_BETWEEN_USES = 22
};

void arm_stand_down(Arm *arm)
{
    *arm = (Arm){.weapon = arm->weapon, .is_trigger_held = true};
}

bool arm_has_legs(const Unit *unit)
{
    return unit->arm.burst_left ||
           (unit->arm.is_guiding && shell_get(weapon_get(unit->arm.weapon)->shell)->drives & DRIVE_STEER);
}

void arm_take_over_legs(const Unit *unit, Input *input)
{
    if (!arm_has_legs(unit))
        return;
    Buttons ahead = unit->motion.facing < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    input->buttons = weapon_get(unit->arm.weapon)->burst.walks_ahead ? ahead : 0;
    input->face = 0;
}

const Body *arm_remote_shell(const World *world, const Unit *unit)
{
    int shell = weapon_get(unit->arm.weapon)->shell;
    if (!(shell_get(shell)->triggers & TRIGGER_REMOTE))
        return NULL;
    FOR_EACH_BODY (body, world)
        if (body->is_live && body->shell == shell && body->owner != NONE &&
            world->units[body->owner].team == unit->team)
            return body;
    return NULL;
}

static int8_t *ammo_of(Sim *sim, const Unit *unit)
{
    return &sim->world->teams[unit->team].ammo[unit->arm.weapon];
}

static Shot shot_of(Sim *sim, const Unit *unit, Fixed power)
{
    const Weapon *weapon = weapon_get(unit->arm.weapon);
    Angle spread = DEGREES(weapon->burst.spread_degrees) / 2;
    Angle angle = angle_wrap(unit_aim(unit) + (spread ? random_between(&sim->world->random, -spread, spread) : 0));
    return (Shot){
        .weapon = unit->arm.weapon,
        .angle = angle,
        .power = power,
        .fuse_seconds = unit->input.fuse_seconds,
        .target = unit->input.target,
        .view_lag_ticks = unit->input.view_lag_ticks,
        .begins_attack = !arm_is_engaged(&unit->arm) && weapon_does_harm(weapon),
    };
}

static void finish_use(Arm *arm)
{
    const Weapon *weapon = weapon_get(arm->weapon);
    arm->reload_ticks = arm->burst_left       ? weapon->burst.gap_ticks
                        : arm_is_engaged(arm) ? TICKS_BETWEEN_USES
                                              : weapon->reload_ticks;
    arm->has_attacked |= !arm_is_engaged(arm) && !weapon->keeps_turn;
}

static void fire(Sim *sim, Unit *unit, Fixed power)
{
    Arm *arm = &unit->arm;
    const Weapon *weapon = weapon_get(arm->weapon);
    Shot shot = shot_of(sim, unit, power);
    if (launch_shot(sim, unit, &shot) != REFUSAL_NONE)
        return;
    if (arm->uses_left) {
        arm->uses_left--;
    } else {
        arm->uses_left = weapon->extra_uses;
        /* A switch is paid for by the rules, once a turn however often it is used. */
        if (*ammo_of(sim, unit) > 0 && !weapon->effect.switches_unit)
            --*ammo_of(sim, unit);
    }
    arm->burst_left = weapon->burst.count;
    arm->is_guiding = weapon_is_guided(weapon);
    finish_use(arm);
}

static void cock(Sim *sim, Unit *unit, Fixed power)
{
    Shot shot = shot_of(sim, unit, power);
    Refusal refusal = launch_check(sim, unit, &shot);
    if (refusal)
        launch_refuse(sim, unit, refusal);
    unit->arm.is_cocked = !refusal;
    unit->arm.cocked_power = power;
}

static void work_gear(Sim *sim, Unit *unit)
{
    Surroundings around = sim_surroundings(sim);
    if (unit->motion.mode != MOVE_ROPE)
        motion_set_mode(&unit->motion, MOVE_WALK, 0);
    else if (unit->rope.count)
        unit->rope.count = 0;
    else if (!rope_attach(&unit->rope, &unit->motion, unit_aim(unit), &around))
        unit_tell_of_missed_rope(sim, unit);
}

static bool wears_weapon(const Unit *unit)
{
    return unit->motion.mode != MOVE_WALK && weapon_get(unit->arm.weapon)->effect.gear.mode == unit->motion.mode;
}

static bool has_round(Sim *sim, const Unit *unit)
{
    return unit->arm.uses_left || *ammo_of(sim, unit);
}

void arm_use(Sim *sim, Unit *unit, Fixed power)
{
    Arm *arm = &unit->arm;
    const Body *remote = arm_remote_shell(sim->world, unit);
    bool is_attack = remote || (!weapon_get(arm->weapon)->keeps_turn && has_round(sim, unit));
    arm->charge_ticks = 0;
    unit->is_asleep = false;
    if (wears_weapon(unit)) {
        work_gear(sim, unit);
    } else if (sim->world->holds_fire && is_attack) {
        cock(sim, unit, power);
    } else if (remote) {
        body_set_off(sim, &sim->world->bodies[remote - sim->world->bodies]);
        arm->has_attacked = true;
    } else if (has_round(sim, unit)) {
        fire(sim, unit, power);
    } else {
        launch_refuse(sim, unit, REFUSAL_NO_AMMO);
    }
}

/* Returns whether the arm is taken up with something that needs no button. */
static bool carry_on(Sim *sim, Unit *unit)
{
    Arm *arm = &unit->arm;
    if (arm->is_cocked && !sim->world->holds_fire) {
        arm->is_cocked = false;
        arm_use(sim, unit, arm->cocked_power);
    } else if (arm->burst_left && !arm->reload_ticks) {
        Shot shot = shot_of(sim, unit, FIXED_ONE);
        bool is_stopped = launch_shot(sim, unit, &shot) != REFUSAL_NONE || unit->motion.is_tumbling ||
                          (unit->input.buttons & BUTTON_FIRE && !arm->is_trigger_held);
        arm->burst_left = is_stopped ? 0 : arm->burst_left - 1;
        finish_use(arm);
        arm->is_trigger_held |= is_stopped;
    } else if (arm->is_guiding && !arm_remote_shell(sim->world, unit)) {
        arm->is_guiding = false;
        finish_use(arm);
    }
    return arm->is_cocked || arm->burst_left;
}

void arm_step(Sim *sim, Unit *unit)
{
    Arm *arm = &unit->arm;
    const Input *input = &unit->input;
    bool is_down = input->buttons & BUTTON_FIRE;
    int full_ticks = sim->physics->charge_ticks;
    arm->reload_ticks -= arm->reload_ticks > 0;
    arm->is_trigger_held &= is_down;
    if (carry_on(sim, unit))
        return;

    if (input->buttons & BUTTON_CANCEL) {
        arm->charge_ticks = 0;
    } else if (arm->charge_ticks && is_down && arm->charge_ticks < full_ticks) {
        arm->charge_ticks++;
    } else if (arm->charge_ticks) {
        arm_use(sim, unit, FIXED_ONE * arm->charge_ticks / full_ticks);
    } else {
        if (!arm_is_engaged(arm) && input->weapon < WEAPON_COUNT)
            arm->weapon = input->weapon;
        /* A press that comes too early is kept until the arm is ready. */
        if (!is_down || arm->is_trigger_held || (arm->reload_ticks && !wears_weapon(unit)) || unit->motion.is_tumbling)
            return;
        if (weapon_is_charged(weapon_get(arm->weapon)) && has_round(sim, unit) && !arm->is_guiding)
            arm->charge_ticks = 1;
        else
            arm_use(sim, unit, FIXED_ONE);
    }
    arm->is_trigger_held = is_down;
}
