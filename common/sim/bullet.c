#include "sim/bullet.h"

#include "sim/barrier.h"
#include "sim/body.h"
#include "sim/effect.h"
#include "sim/unit.h"
#include "terrain/probe.h"

enum {
    FAR = 1000 /* pixels, at which a bullet has all of its far damage */
};

typedef struct Hit {
    int distance;
    Point at;
    bool is_made;
} Hit;

/* How far along the line it enters the box, or NONE. */
static int distance_to_box(const Bullet *bullet, int range, Rect box)
{
    int middle = point_distance(bullet->from, rect_centre(box));
    if (!rect_overlaps(rect_around(point_along(bullet->from, bullet->angle, min_int(middle, range)), UNIT_HEIGHT), box))
        return NONE;
    for (int distance = max_int(middle - UNIT_HEIGHT, 0); distance <= min_int(middle + UNIT_HEIGHT, range); distance++)
        if (rect_contains(box, point_along(bullet->from, bullet->angle, distance)))
            return distance;
    return NONE;
}

/* The bullet strikes the same spot of the unit, wherever that has moved since the shooter saw it. */
static Hit hit_on_unit(const Sim *sim, const Bullet *bullet, int range, const Unit *unit)
{
    bool is_shooter =
        world_unit_index(sim->world, unit) == bullet->owner && rect_contains(motion_box(&unit->motion), bullet->from);
    Rect seen = unit_past_box(sim, unit, bullet->view_lag_ticks);
    Rect now = motion_box(&unit->motion);
    int distance = is_shooter || unit->is_gone ? NONE : distance_to_box(bullet, range, seen);
    if (distance == NONE)
        return (Hit){0};
    return (Hit){distance,
                 point_add(point_along(bullet->from, bullet->angle, distance), (Point){now.x - seen.x, now.y - seen.y}),
                 true};
}

static Hit hit_on_solid(const Bullet *bullet, int range, const Body *solid)
{
    bool can_be_hit = shell_get(solid->shell)->health && !rect_contains(body_box(solid), bullet->from);
    int distance = can_be_hit ? distance_to_box(bullet, range, body_box(solid)) : NONE;
    return distance == NONE ? (Hit){0} : (Hit){distance, point_along(bullet->from, bullet->angle, distance), true};
}

static void take_effect(Sim *sim, const Bullet *bullet, Hit hit)
{
    Effect effect = *bullet->effect;
    effect.blast.damage += bullet->far_damage * min_int(hit.distance, FAR) / FAR;
    if (hit.is_made && hit.at.y <= sim->world->water_level)
        effect_apply(sim, &effect, &(Site){hit.at, bullet->angle, bullet->owner});
}

static void fire_at_first_thing(Sim *sim, const Bullet *bullet, int range)
{
    Hit first;
    first.is_made =
        probe_line(sim->map->terrain, bullet->from, point_along(bullet->from, bullet->angle, range), &first.at);
    first.distance = point_distance(bullet->from, first.at);
    FOR_EACH_UNIT (unit, sim->world) {
        Hit hit = hit_on_unit(sim, bullet, first.distance, unit);
        first = hit.is_made ? hit : first;
    }
    FOR_EACH_SOLID (solid, sim->world) {
        Hit hit = hit_on_solid(bullet, first.distance, solid);
        first = hit.is_made ? hit : first;
    }
    sim_tell(sim, (Event){.kind = EVENT_TRACER,
                          .at = bullet->from,
                          .to = point_along(bullet->from, bullet->angle, first.distance)});
    take_effect(sim, bullet, first);
}

/* Only rock stops it. Its effect's blow goes to each unit on the line, and to no other. */
static void fire_through(Sim *sim, const Bullet *bullet, int range)
{
    const Blow *blow = &bullet->effect->blow;
    int reach = 0;
    while (reach < range &&
           !probe_plane_pixel(sim->map->terrain, MATERIAL_ROCK, point_along(bullet->from, bullet->angle, reach)))
        reach++;
    Point end = point_along(bullet->from, bullet->angle, reach);
    sim_tell(sim, (Event){.kind = EVENT_TRACER, .at = bullet->from, .to = end, .amount = TRACER_BEAM});
    sim_stamp(sim, stamp_erase(shape_capsule(bullet->from, end, bullet->bore)));
    FOR_EACH_UNIT (unit, sim->world)
        if (hit_on_unit(sim, bullet, reach, unit).is_made)
            blow_strike_unit(sim, blow, unit, bullet->angle, bullet->owner);
    FOR_EACH_BODY (body, sim->world)
        if (body->is_live && hit_on_solid(bullet, reach, body).is_made)
            body_hurt(body, blow->damage, bullet->owner);
}

void bullet_fire(Sim *sim, const Bullet *bullet)
{
    /* Past the map's margin there is nothing to hit, and no coordinate to say it with. */
    int range = bullet->range;
    Rect known_world = {-SIDE_MARGIN, -SKY_HEIGHT, sim->map->terrain->width + 2 * SIDE_MARGIN,
                        sim->map->terrain->height + SKY_HEIGHT + SIDE_MARGIN};
    while (range > 0 && !rect_contains(known_world, point_along(bullet->from, bullet->angle, range)))
        range = range * 7 / 8;
    range = barrier_limit_range(sim->world, bullet->from, bullet->angle, range);
    if (bullet->bore)
        fire_through(sim, bullet, range);
    else
        fire_at_first_thing(sim, bullet, range);
}
