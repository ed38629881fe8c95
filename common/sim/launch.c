#include "sim/launch.h"

#include "sim/body.h"
#include "sim/effect.h"
#include "sim/unit.h"
#include "terrain/probe.h"

typedef Refusal Launcher(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot);

static Site site_of(const Sim *sim, const Unit *unit, Point at, const Shot *shot)
{
    return (Site){.at = at, .heading = shot->angle, .owner = world_unit_index(sim->world, unit)};
}

/* From the unit's centre, where any shell fits, so that none starts inside or beyond a wall. */
static Refusal throw_shell(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    Vec velocity = vec_from_angle(shot->angle, fixed_mul(shot->power, sim->physics->shot_speed));
    Body *body = body_add(sim, weapon->shell, world_unit_index(sim->world, unit),
                          vec_from_point(motion_centre(&unit->motion)), velocity);
    if (!body)
        return REFUSAL_CROWDED;
    if (weapon_has_fuse(weapon))
        body->fuse_ticks = (shot->fuse_seconds ? shot->fuse_seconds : DEFAULT_FUSE_SECONDS) * TICKS_PER_SECOND;
    return REFUSAL_NONE;
}

/* How far along the line it enters the box, or NONE. */
static int distance_to_box(Point from, Angle angle, int range, Rect box)
{
    int middle = point_distance(from, rect_centre(box));
    if (!rect_overlaps(rect_around(point_along(from, angle, min_int(middle, range)), UNIT_HEIGHT), box))
        return NONE;
    for (int distance = max_int(middle - UNIT_HEIGHT, 0); distance <= min_int(middle + UNIT_HEIGHT, range); distance++)
        if (rect_contains(box, point_along(from, angle, distance)))
            return distance;
    return NONE;
}

static Refusal shoot_straight(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    Point from = motion_centre(&unit->motion);
    Point end;
    bool has_hit = probe_line(sim->map->terrain, from, point_along(from, shot->angle, weapon->range), &end);
    Point impact = end;
    int range = point_distance(from, end);

    FOR_EACH_UNIT (other, sim->world) {
        Rect seen = unit_past_box(sim, other, shot->view_lag_ticks);
        int distance = other == unit || other->is_gone ? NONE : distance_to_box(from, shot->angle, range, seen);
        if (distance == NONE)
            continue;
        /* The bullet strikes the same spot of the unit, wherever that has moved since the shooter saw it. */
        Rect now = motion_box(&other->motion);
        range = distance;
        end = point_along(from, shot->angle, distance);
        impact = (Point){end.x + now.x - seen.x, end.y + now.y - seen.y};
        has_hit = true;
    }
    sim_tell(sim, (Event){.kind = EVENT_TRACER, .at = from, .to = end});
    Site site = site_of(sim, unit, impact, shot);
    if (has_hit && impact.y <= sim->world->water_level)
        effect_apply(sim, &weapon->effect, &site);
    return REFUSAL_NONE;
}

Refusal launch_check_place(const Terrain *terrain, Point user, const Shot *shot)
{
    const Weapon *weapon = weapon_get(shot->weapon);
    if (!point_is_within(user, shot->target, weapon->range) || !rect_contains(terrain_bounds(terrain), shot->target))
        return REFUSAL_TOO_FAR;
    /* Its tips may rest in the land, or a bridge could never join it. */
    Build middle = weapon->effect.build;
    middle.length = middle.length * 2 / 3;
    Shape shape = build_shape(&middle, shot->target, shot->angle);
    return probe_shape(terrain, &shape) ? REFUSAL_BLOCKED : REFUSAL_NONE;
}

static bool covers_anything(const World *world, const Shape *shape)
{
    FOR_EACH_UNIT (unit, world)
        if (!unit->is_gone && shape_overlaps_rect(shape, motion_box(&unit->motion)))
            return true;
    FOR_EACH_BODY (body, world)
        if (body->is_live && shape_overlaps_rect(shape, body_box(body)))
            return true;
    return false;
}

static Refusal place(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    Refusal refusal = launch_check_place(sim->map->terrain, motion_centre(&unit->motion), shot);
    if (refusal)
        return refusal;
    Shape shape = build_shape(&weapon->effect.build, shot->target, shot->angle);
    if (covers_anything(sim->world, &shape))
        return REFUSAL_BLOCKED;
    Site site = site_of(sim, unit, shot->target, shot);
    effect_apply(sim, &weapon->effect, &site);
    return REFUSAL_NONE;
}

static Refusal use_on_self(Sim *sim, Unit *unit, const Weapon *weapon, const Shot *shot)
{
    Site site = site_of(sim, unit, motion_centre(&unit->motion), shot);
    effect_apply(sim, &weapon->effect, &site);
    return REFUSAL_NONE;
}

Refusal launch_shot(Sim *sim, Unit *unit, const Shot *shot)
{
    static Launcher *const launchers[LAUNCH_COUNT] = {
        [LAUNCH_THROW] = throw_shell,
        [LAUNCH_HITSCAN] = shoot_straight,
        [LAUNCH_PLACE] = place,
        [LAUNCH_SELF] = use_on_self,
    };
    const Weapon *weapon = weapon_get(shot->weapon);
    Point from = motion_centre(&unit->motion);
    Refusal refusal = launchers[weapon->launch](sim, unit, weapon, shot);
    sim_tell(sim, (Event){.kind = refusal ? EVENT_REFUSED : EVENT_FIRED,
                          .at = from,
                          .unit = world_unit_index(sim->world, unit),
                          .weapon = shot->weapon,
                          .refusal = refusal});
    unit->is_asleep = false;
    return refusal;
}
