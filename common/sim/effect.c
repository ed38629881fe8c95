#include "sim/effect.h"

#include "sim/body.h"
#include "sim/light.h"
#include "sim/unit.h"

enum {
    LIFTING_IMPULSE = FIXED(0.4), /* a weaker one does not throw a unit off its feet */
    SPAWN_SPEED_SPREAD = 25,      /* percent */
};

/* How much of a blast reaches something whose nearest point is that far from its centre. */
static Fixed share_at(const Blast *blast, int64_t distance_squared, int less_radius)
{
    int64_t distance = square_root((uint64_t)distance_squared << FIXED_BITS) << (FIXED_BITS / 2);
    distance = max_int64(distance - fixed_from_int(less_radius), 0);
    return (Fixed)max_int64(FIXED_ONE - distance / blast->reach, 0);
}

static Vec impulse_toward(Point centre, Point at, Fixed size)
{
    if (point_equals(centre, at))
        return (Vec){0, -size};
    return vec_with_length((Vec){(centre.x - at.x) * 4096, (centre.y - at.y) * 4096}, size);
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
        if (!body->is_live || !rect_overlaps(area, body_box(body)) || shell_get(body->shell)->triggers & TRIGGER_IMPACT)
            continue;
        Fixed share = share_at(blast, point_distance_squared(body_centre(body), at), body->radius);
        body->velocity =
            speed_limited(vec_add(body->velocity, impulse_toward(body_centre(body), at, fixed_mul(impulse, share))));
        body_wake(body);
    }
}

static void explode(Sim *sim, const Blast *blast, const Site *site)
{
    int radius = fixed_mul(blast->crater_radius, sim->physics->crater_size);
    if (radius > 0)
        sim_stamp(sim, stamp_erase(shape_circle(site->at, radius)));
    sim_tell(sim, (Event){.kind = EVENT_EXPLOSION, .at = site->at, .amount = blast->crater_radius});
    light_flash(sim, site->at, blast->reach);
    blast_strike(sim, blast, site->at, site->owner);
}

Shape build_shape(const Build *build, Point centre, Angle tilt)
{
    return shape_capsule(point_along(centre, tilt, -build->length / 2), point_along(centre, tilt, build->length / 2),
                         build->radius);
}

static void spawn_shells(Sim *sim, const Spawn *spawn, const Site *site)
{
    Angle spread = DEGREES(spawn->spread_degrees);
    for (int i = 0; i < spawn->count; i++) {
        Angle angle = -ANGLE_QUARTER - spread / 2 + spread * (2 * i + 1) / (2 * spawn->count);
        int percent = 100 + random_between(&sim->world->random, -SPAWN_SPEED_SPREAD, SPAWN_SPEED_SPREAD);
        Body *body = body_add(sim, spawn->shell, site->owner, vec_from_point(site->at),
                              vec_from_angle(angle, scale_int(spawn->speed, percent, 100)));
        if (body)
            body->has_left_owner = true;
    }
}

void effect_apply(Sim *sim, const Effect *effect, const Site *site)
{
    if (effect->blast.reach)
        explode(sim, &effect->blast, site);
    if (effect->build.radius)
        sim_stamp(sim, stamp_fill(build_shape(&effect->build, site->at, site->heading), effect->build.material));
    if (effect->spawn.count)
        spawn_shells(sim, &effect->spawn, site);
    if (effect->gear.fuel_ticks)
        motion_set_mode(&sim->world->units[site->owner].motion, effect->gear.mode, effect->gear.fuel_ticks);
}
