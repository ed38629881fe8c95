#include "sim/effect.h"

#include "sim/body.h"
#include "sim/light.h"
#include "sim/unit.h"
#include "terrain/probe.h"

enum {
    LIFTING_IMPULSE = FIXED(0.4), /* a weaker one does not throw a unit off its feet */
    SPAWN_SPEED_SPREAD = 25,      /* percent */
};

/* How much of a blast reaches something whose nearest point is that far from its centre. */
static Fixed share_at(const Blast *blast, int64_t distance_squared, int less_radius)
{
    int64_t distance = (int64_t)square_root((uint64_t)distance_squared << FIXED_BITS) << (FIXED_BITS / 2);
    distance = max_int64(distance - fixed_from_int(less_radius), 0);
    return (Fixed)max_int64(FIXED_ONE - distance / blast->reach, 0);
}

static Vec impulse_toward(Point centre, Point at, Fixed size)
{
    if (point_equals(centre, at))
        return (Vec){0, -size};
    return vec_with_length((Vec){(centre.x - at.x) * 4096, (centre.y - at.y) * 4096}, size);
}

/* Shells in flight keep their course, or one bomb of a strike would scatter the rest. */
static void knock_body(Body *body, Vec impulse, int attacker)
{
    const Shell *shell = shell_get(body->shell);
    if (shell->triggers & TRIGGER_IMPACT || shell->look == LOOK_FLAME || vec_is_zero(impulse))
        return;
    body->velocity = speed_limited(vec_add(body->velocity, impulse));
    body_wake(body);
    /* A mine that is knocked onto someone is to the credit of whoever knocked it. */
    if (shell->triggers & TRIGGER_PROXIMITY)
        body->owner = attacker;
}

void blast_strike(Sim *sim, const Blast *blast, Point at, int attacker)
{
    Rect area = rect_around(at, blast->reach + 1);
    Fixed damage = fixed_mul(fixed_from_int(blast->damage), sim->physics->damage);
    Fixed impulse = fixed_mul(blast->impulse, sim->physics->knock_back);

    FOR_EACH_UNIT (unit, sim->world) {
        Rect box = motion_box(&unit->motion);
        if (unit->is_gone || !rect_overlaps(area, box))
            continue;
        /* The box's far edges lie one past its last pixels. */
        Point nearest = rect_nearest((Rect){box.x, box.y, box.width + 1, box.height + 1}, at);
        Fixed share = share_at(blast, point_distance_squared(nearest, at), 0);
        if (share == 0)
            continue;
        unit_hurt(unit, fixed_round(fixed_mul(damage, share)), attacker);
        if (fixed_mul(impulse, share) >= LIFTING_IMPULSE)
            unit_throw(unit, impulse_toward(rect_centre(box), at, fixed_mul(impulse, share)));
    }
    FOR_EACH_BODY (body, sim->world) {
        if (!body->is_live || !rect_overlaps(area, body_box(body)))
            continue;
        Fixed share = share_at(blast, point_distance_squared(body_centre(body), at), body->radius);
        body_hurt(body, fixed_round(fixed_mul(damage, share)), attacker);
        if (!blast->is_silent)
            knock_body(body, impulse_toward(body_centre(body), at, fixed_mul(impulse, share)), attacker);
    }
}

static void explode(Sim *sim, const Blast *blast, const Site *site)
{
    int radius = fixed_mul(blast->crater_radius, sim->physics->crater_size);
    if (radius > 0 && probe_rect(sim->map->terrain, rect_around(site->at, radius)))
        sim_stamp(sim, stamp_erase(shape_circle(site->at, radius)));
    if (!blast->is_silent) {
        sim_tell(sim, (Event){.kind = EVENT_EXPLOSION, .at = site->at, .amount = blast->crater_radius});
        light_flash(sim, site->at, 2 * blast->crater_radius);
    }
    blast_strike(sim, blast, site->at, site->owner);
}

static Vec blow_impulse(const Sim *sim, const Blow *blow, Angle angle)
{
    return vec_from_angle(angle, fixed_mul(blow->impulse, sim->physics->knock_back));
}

void blow_strike_unit(Sim *sim, const Blow *blow, Unit *unit, Angle angle, int attacker)
{
    unit->was_struck = unit_is_alive(unit);
    unit_hurt(unit, fixed_round(fixed_mul(fixed_from_int(blow->damage), sim->physics->damage)), attacker);
    unit_throw(unit, blow_impulse(sim, blow, angle));
}

static void deal_blow(Sim *sim, const Blow *blow, const Site *site)
{
    FOR_EACH_UNIT (unit, sim->world)
        if (!unit->is_gone && world_unit_index(sim->world, unit) != site->owner &&
            point_is_within(rect_nearest(motion_box(&unit->motion), site->at), site->at, blow->reach))
            blow_strike_unit(sim, blow, unit, site->heading, site->owner);
    FOR_EACH_BODY (body, sim->world)
        if (body->is_live && point_is_within(body_centre(body), site->at, blow->reach + body->radius))
            knock_body(body, blow_impulse(sim, blow, site->heading), site->owner);
}

Shape build_shape(const Build *build, Point centre, Angle tilt)
{
    return shape_capsule(point_along(centre, tilt, -build->length / 2), point_along(centre, tilt, build->length / 2),
                         build->radius);
}

static void cut_tunnel(Sim *sim, const Cut *cut, const Unit *user, Angle angle)
{
    Point centre = motion_centre(&user->motion);
    Point start = {centre.x, centre.y + UNIT_HEIGHT / 2 - 1 - cut->radius};
    sim_stamp(sim, stamp_erase(shape_capsule(start, point_along(start, angle, cut->length), cut->radius)));
}

static void spawn_shells(Sim *sim, const Spawn *spawn, const Site *site)
{
    Angle spread = DEGREES(spawn->spread_degrees);
    Angle middle =
        spawn->aim == SPAWN_UP ? -ANGLE_QUARTER : site->heading + (spawn->aim == SPAWN_BACK ? ANGLE_HALF : 0);
    for (int i = 0; i < spawn->count; i++) {
        Angle angle = middle - spread / 2 + spread * (2 * i + 1) / (2 * spawn->count);
        int percent = 100 + random_between(&sim->world->random, -SPAWN_SPEED_SPREAD, SPAWN_SPEED_SPREAD);
        Body *body = body_add(sim, spawn->shell, site->owner, vec_from_point(site->at),
                              vec_from_angle(angle, scale_int(spawn->speed, percent, 100)));
        if (body) {
            body->has_left_owner = true;
            body->heading = angle_wrap(angle);
        }
    }
}

static void spread_poison(Sim *sim, int radius, const Site *site)
{
    FOR_EACH_UNIT (unit, sim->world) {
        if (unit_is_alive(unit) && !unit->is_poisoned &&
            point_is_within(motion_centre(&unit->motion), site->at, radius)) {
            unit->is_poisoned = unit->was_struck = true;
            unit_hurt(unit, 0, site->owner);
        }
    }
}

static void teleport(Sim *sim, Unit *user, Point to)
{
    sim_tell(sim, (Event){.kind = EVENT_TELEPORT, .at = motion_centre(&user->motion)});
    sim_tell(sim, (Event){.kind = EVENT_TELEPORT, .at = to});
    motion_set_mode(&user->motion, MOVE_WALK, 0);
    user->motion.position = vec_from_point(unit_corner_for(to));
    user->motion.velocity = (Vec){0};
    user->arrivals++;
}

static void affect_user(Sim *sim, const Effect *effect, Unit *user, const Site *site)
{
    if (effect->cut.radius)
        cut_tunnel(sim, &effect->cut, user, site->heading);
    if (effect->gear.mode != MOVE_WALK)
        motion_set_mode(&user->motion, effect->gear.mode, effect->gear.fuel_ticks);
    if (effect->leap) {
        user->motion.velocity = vec_from_angle(site->heading, effect->leap);
        user->motion.footing = FOOTING_AIR;
    }
    if (effect->teleports)
        teleport(sim, user, site->at);
    user->arm.wants_switch |= effect->switches_unit;
}

void effect_apply(Sim *sim, const Effect *effect, const Site *site)
{
    if (effect->blast.reach)
        explode(sim, &effect->blast, site);
    if (effect->blow.reach)
        deal_blow(sim, &effect->blow, site);
    if (effect->build.radius)
        sim_stamp(sim, stamp_fill(build_shape(&effect->build, site->at, site->heading), effect->build.material));
    if (effect->spawn.count)
        spawn_shells(sim, &effect->spawn, site);
    if (effect->poison_radius)
        spread_poison(sim, effect->poison_radius, site);
    sim->world->low_gravity_ticks = max_int(sim->world->low_gravity_ticks, effect->low_gravity_ticks);
    if (site->owner != NONE)
        affect_user(sim, effect, &sim->world->units[site->owner], site);
}
