#include "sim/unit.h"

#include "sim/arm.h"
#include "sim/hazard.h"

#include <string.h>

enum {
    DAMAGE_PER_LANDING_SPEED = 4,
    SPIN_WRAP = FIXED(64 * 360),
};

static void appear(Sim *sim, Unit *unit)
{
    unit->arrivals++;
    unit->health = sim->physics->health;
    unit->is_gone = unit->is_poisoned = unit->is_asleep = false;
    unit->last_attacker = NONE;
    unit->motion.position = vec_from_point(unit->home);
    unit->motion.velocity = (Vec){0};
    unit->motion.footing = FOOTING_IDLE;
    for (int i = 0; i < MAX_REWIND_TICKS; i++)
        unit->trail[i] = unit->home;
    sim->world->has_new_land = true;
}

Unit *unit_add(Sim *sim, int team, Point corner)
{
    World *world = sim->world;
    if (world->unit_count == MAX_UNITS)
        return NULL;
    int rank = 0;
    FOR_EACH_UNIT (other, world)
        rank += other->team == team;
    Unit *unit = &world->units[world->unit_count++];
    *unit = (Unit){.team = team, .rank = rank, .home = corner, .motion = {.facing = 1}};
    appear(sim, unit);
    return unit;
}

void unit_set_input(Unit *unit, const Input *input)
{
    if (memcmp(&unit->input, input, sizeof *input) == 0)
        return;
    unit->input = *input;
    unit->is_asleep = false;
}

void unit_release_buttons(Unit *unit)
{
    unit->input.buttons = 0;
    unit->input.face = 0;
}

void unit_hurt(Unit *unit, int damage, int attacker)
{
    if (!unit_is_alive(unit))
        return;
    damage = min_int(damage, unit->health);
    unit->health -= damage;
    unit->unreported_damage += damage;
    unit->is_asleep = false;
    if (attacker != NONE)
        unit->last_attacker = attacker;
}

void unit_suffer_poison(Unit *unit, int damage)
{
    if (unit->is_poisoned && unit->health > 1) {
        unit->last_attacker = NONE;
        unit_hurt(unit, min_int(damage, unit->health - 1), NONE);
    }
}

void unit_throw(Unit *unit, Vec impulse)
{
    motion_throw(&unit->motion, impulse);
    unit->is_asleep = false;
}

static int attacking_team(const World *world, const Unit *unit)
{
    return unit->last_attacker == NONE ? NONE : world->units[unit->last_attacker].team;
}

void unit_kill(Sim *sim, Unit *unit, Cause cause)
{
    if (unit->is_gone)
        return;
    sim_tell(sim, (Event){.kind = EVENT_DIED,
                          .at = motion_centre(&unit->motion),
                          .unit = world_unit_index(sim->world, unit),
                          .team = attacking_team(sim->world, unit),
                          .cause = cause});
    unit->health = 0;
    unit->is_gone = true;
    unit->is_asleep = false;
    unit->deaths++;
    unit->respawn_tick = sim->world->tick + sim->physics->respawn_ticks;
    unit->rope.count = 0;
    arm_stand_down(&unit->arm);
    if (unit->motion.fuel_ticks != ENDLESS_FUEL)
        motion_set_mode(&unit->motion, MOVE_WALK, 0);
}

Rect unit_past_box(const Sim *sim, const Unit *unit, int ticks_ago)
{
    ticks_ago = min_int(ticks_ago, sim->physics->rewind_ticks);
    if (ticks_ago == 0)
        return motion_box(&unit->motion);
    return unit_box_at(unit->trail[(sim->world->tick + MAX_REWIND_TICKS - ticks_ago) % MAX_REWIND_TICKS]);
}

void unit_tell_of_missed_rope(Sim *sim, const Unit *unit)
{
    Point from = motion_centre(&unit->motion);
    sim_tell(sim, (Event){.kind = EVENT_TRACER,
                          .at = from,
                          .to = point_along(from, unit_aim(unit), sim->physics->rope_length),
                          .amount = TRACER_ROPE});
}

static void take_fall_damage(const Physics *physics, Unit *unit, Fixed landing_speed)
{
    Fixed excess = landing_speed - physics->safe_fall_speed;
    if (excess > 0)
        unit_hurt(unit, fixed_round(fixed_mul(excess * DAMAGE_PER_LANDING_SPEED, physics->fall_damage)), NONE);
}

static void move(Sim *sim, Unit *unit)
{
    Motion *motion = &unit->motion;
    Rect before = motion_box(motion);
    Surroundings around = sim_surroundings(sim);
    Input input = unit_is_alive(unit) ? unit->input : (Input){0};
    arm_take_over_legs(unit, &input);
    MoveReport report = motion_step(motion, &unit->rope, &input, &around);
    if (report.missed_with_rope)
        unit_tell_of_missed_rope(sim, unit);
    if (motion->mode == MOVE_THRUST)
        unit->spin_degrees = (unit->spin_degrees + motion->velocity.x) % SPIN_WRAP;
    take_fall_damage(sim->physics, unit, report.landing_speed);
    Cause cause = CAUSE_WOUNDS;
    if (hazard_kills_unit(sim->map, sim->physics, before, motion_box(motion), &report, &cause))
        unit_kill(sim, unit, cause);
    else if (motion_centre(motion).y > min_int(sim->world->water_level, sim->map->terrain->height + UNIT_HEIGHT))
        unit_kill(sim, unit, CAUSE_WATER);
}

void unit_step(Sim *sim, Unit *unit)
{
    if (unit->is_gone) {
        unit->is_asleep = !sim->physics->respawn;
        if (sim->physics->respawn && sim->world->tick >= unit->respawn_tick)
            appear(sim, unit);
        return;
    }
    move(sim, unit);
    if (unit_is_alive(unit))
        arm_step(sim, unit);
    else if (unit->motion.is_tumbling && !sim->physics->respawn)
        arm_stand_down(&unit->arm); /* its flight goes on, but not its attack */
    else
        unit_kill(sim, unit, CAUSE_WOUNDS);

    unit->is_asleep =
        unit_is_alive(unit) && unit->motion.footing == FOOTING_IDLE && !unit->input.buttons && arm_is_idle(&unit->arm);
}

bool unit_finish_tick(Sim *sim, Unit *unit)
{
    if (sim->physics->rewind_ticks)
        unit->trail[sim->world->tick % MAX_REWIND_TICKS] = vec_round(unit->motion.position);
    if (unit->unreported_damage || unit->was_struck) {
        sim_tell(sim, (Event){.kind = EVENT_HURT,
                              .at = motion_centre(&unit->motion),
                              .unit = world_unit_index(sim->world, unit),
                              .team = attacking_team(sim->world, unit),
                              .amount = unit->unreported_damage});
        unit->unreported_damage = 0;
        unit->was_struck = false;
        return false;
    }
    return unit->is_gone || (unit_is_alive(unit) && unit->motion.footing != FOOTING_AIR && !unit->arm.burst_left);
}
