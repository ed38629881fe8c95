#include "sim/launch.h"

#include "sim/body_pool.h"
#include "sim/bullet.h"
#include "sim/effect.h"
#include "sim/rope.h"
#include "sim/unit.h"
#include "terrain/probe.h"

enum {
    DROP_SPEED = FIXED(0.6),
    STRIKE_HEIGHT = -60,
    STRIKE_SPACING = 34,
    STRIKE_SPEED = FIXED(2),
};

typedef Refusal Launcher(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot);

static Refusal apply_at(Sim *sim, const Unit *unit, Point at, const Shot *shot)
{
    effect_apply(sim, &weapon_get(shot->weapon)->effect, &(Site){at, shot->angle, world_unit_index(sim->world, unit)});
    return REFUSAL_NONE;
}

/* From the unit's centre, where any shell fits, so that none starts inside or beyond a wall. */
static Refusal release_shell(Sim *sim, const Unit *unit, const Shot *shot, Vec velocity)
{
    const Weapon *weapon = weapon_get(shot->weapon);
    Body *body = body_add(sim, weapon->shell, world_unit_index(sim->world, unit),
                          vec_from_point(motion_centre(&unit->motion)), velocity);
    body->target = shot->target;
    body->heading = unit->motion.facing < 0 ? ANGLE_HALF : 0;
    if (weapon_has_fuse(weapon))
        body->fuse_ticks = (shot->fuse_seconds ? shot->fuse_seconds : DEFAULT_FUSE_SECONDS) * TICKS_PER_SECOND;
    return REFUSAL_NONE;
}

static Refusal throw_shell(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    return release_shell(
        sim, unit, shot,
        vec_from_angle(shot->angle, weapon->speed ? weapon->speed : fixed_mul(shot->power, sim->physics->shot_speed)));
}

/* From a rope or a jetpack it keeps the unit's speed. */
static Refusal drop_shell(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    (void)weapon;
    Vec carried = unit->motion.footing == FOOTING_AIR ? unit->motion.velocity : (Vec){0};
    return release_shell(sim, unit, shot, vec_add(carried, (Vec){unit->motion.facing * DROP_SPEED, 0}));
}

static Refusal shoot_straight(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    bullet_fire(sim,
                &(Bullet){motion_centre(&unit->motion), shot->angle, weapon->range, &weapon->effect,
                          world_unit_index(sim->world, unit), shot->view_lag_ticks, weapon->far_damage, weapon->bore});
    return REFUSAL_NONE;
}

static Refusal strike_close(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    return apply_at(sim, unit, point_along(motion_centre(&unit->motion), shot->angle, weapon->range), shot);
}

/* They come in the way that the unit faces, and are let go early by as far as they will drift. */
static Refusal call_strike(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    const Spawn *spawn = &weapon->effect.spawn;
    int direction = unit->motion.facing;
    int top = sim->map->terrain->is_walled ? 2 * shell_get(spawn->shell)->radius : STRIKE_HEIGHT;
    int64_t fall_squared = (int64_t)2 * max_int(shot->target.y - top, 0) * FIXED_ONE /
                           max_int(world_gravity(sim->world, sim->physics), FIXED(0.01));
    int lead = min_int(fixed_mul((int)square_root((uint64_t)fall_squared), STRIKE_SPEED), SIDE_MARGIN / 2);
    Point middle = {shot->target.x - direction * lead, top};
    sim_tell(sim, (Event){.kind = EVENT_FLYOVER, .at = middle, .to = {middle.x + direction, top}});
    for (int i = 0; i < spawn->count; i++) {
        Point at = {middle.x + direction * STRIKE_SPACING * (2 * i + 1 - spawn->count) / 2, top};
        Body *body = body_add(sim, spawn->shell, world_unit_index(sim->world, unit), vec_from_point(at),
                              (Vec){direction * STRIKE_SPEED, 0});
        body->has_left_owner = true;
    }
    return REFUSAL_NONE;
}

/* What must be free for it to be placed. A girder's tips may rest in the land, or a bridge could never join it. */
static Shape footprint(const Shot *shot, bool with_tips)
{
    Build build = weapon_get(shot->weapon)->effect.build;
    build.length = with_tips ? build.length : build.length * 2 / 3;
    return build.radius ? build_shape(&build, shot->target, shot->angle)
                        : shape_rect(unit_box_at(unit_corner_for(shot->target)));
}

Refusal launch_check_target(const Terrain *terrain, Point user, const Shot *shot)
{
    const Weapon *weapon = weapon_get(shot->weapon);
    if (weapon->launch != LAUNCH_PLACE && weapon->launch != LAUNCH_STRIKE)
        return REFUSAL_NONE;
    if ((weapon->range && !point_is_within(user, shot->target, weapon->range)) ||
        !rect_contains(terrain_bounds(terrain), shot->target))
        return REFUSAL_TOO_FAR;
    Shape shape = footprint(shot, false);
    return weapon->launch == LAUNCH_PLACE && probe_shape(terrain, &shape) ? REFUSAL_BLOCKED : REFUSAL_NONE;
}

static bool covers_anything(const World *world, const Shape *shape)
{
    FOR_EACH_BODY (body, world)
        if (body->is_live && shape_overlaps_rect(shape, body_box(body)))
            return true;
    return world_has_unit_near(world, shape, 0);
}

static Refusal place(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    (void)weapon;
    return apply_at(sim, unit, shot->target, shot);
}

static Refusal use_on_self(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    Surroundings around = sim_surroundings(sim);
    if (weapon->effect.gear.mode == MOVE_ROPE && !rope_attach(&unit->rope, &unit->motion, shot->angle, &around)) {
        unit_tell_of_missed_rope(sim, unit);
        return REFUSAL_MISSED;
    }
    return apply_at(sim, unit, motion_centre(&unit->motion), shot);
}

Refusal launch_check(const Sim *sim, const Unit *unit, const Shot *shot)
{
    const Weapon *weapon = weapon_get(shot->weapon);
    if (!world_has_room_for(sim->world,
                            (weapon->shell ? shell_body_count(weapon->shell) : 0) + effect_body_count(&weapon->effect)))
        return REFUSAL_CROWDED;
    Refusal refusal = launch_check_target(sim->map->terrain, motion_centre(&unit->motion), shot);
    if (refusal || weapon->launch != LAUNCH_PLACE)
        return refusal;
    Shape shape = footprint(shot, true);
    return covers_anything(sim->world, &shape) ? REFUSAL_BLOCKED : REFUSAL_NONE;
}

void launch_refuse(Sim *sim, const Unit *unit, Refusal refusal)
{
    sim_tell(sim, (Event){.kind = EVENT_REFUSED,
                          .at = motion_centre(&unit->motion),
                          .unit = world_unit_index(sim->world, unit),
                          .refusal = refusal});
}

Refusal launch_shot(Sim *sim, Unit *unit, const Shot *shot)
{
    static Launcher *const launchers[LAUNCH_COUNT] = {
        [LAUNCH_THROW] = throw_shell,  [LAUNCH_DROP] = drop_shell,    [LAUNCH_HITSCAN] = shoot_straight,
        [LAUNCH_MELEE] = strike_close, [LAUNCH_STRIKE] = call_strike, [LAUNCH_PLACE] = place,
        [LAUNCH_SELF] = use_on_self,
    };
    const Weapon *weapon = weapon_get(shot->weapon);
    Point from = motion_centre(&unit->motion);
    Refusal refusal = launch_check(sim, unit, shot);
    if (!refusal)
        refusal = launchers[weapon->launch](sim, unit, weapon, shot);
    if (refusal)
        launch_refuse(sim, unit, refusal);
    else
        sim_tell(sim, (Event){.kind = EVENT_FIRED,
                              .at = from,
                              .unit = world_unit_index(sim->world, unit),
                              .weapon = shot->weapon,
                              .amount = shot->begins_attack});
    return refusal;
}
