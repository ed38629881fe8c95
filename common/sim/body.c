#include "sim/body.h"

#include "sim/bullet.h"
#include "sim/crate.h"
#include "sim/drive.h"
#include "sim/effect.h"
#include "sim/hazard.h"
#include "terrain/probe.h"

enum {
    CHAIN_TICKS = 7, /* from fatal damage to going off, so that a chain can be followed by eye */
    REST_FUSE_TICKS = 40,
    MINE_FUSE_TICKS = 45,
};

void body_wake(Body *body)
{
    body->is_asleep = false;
    body->still_contacts = 0;
}

static void light_fuse(Body *body, int ticks)
{
    body->fuse_ticks = body->fuse_ticks ? min_int(body->fuse_ticks, ticks) : ticks;
}

void body_hurt(Body *body, int damage, int attacker)
{
    int health = shell_get(body->shell)->health;
    if (!health || damage <= 0)
        return;
    body->damage = min_int(body->damage + damage, health);
    if (body->damage == health) {
        light_fuse(body, CHAIN_TICKS);
        body->owner = attacker;
    }
}

void body_set_off(Sim *sim, Body *body)
{
    /* Removed first, which hands its claim on to what it spawns. */
    Site site = {.at = body_centre(body), .heading = vec_angle(body->velocity), .owner = body->owner};
    const Shell *shell = shell_get(body->shell);
    body_remove(sim->world, body);
    effect_apply(sim, &shell->effect, &site);
}

/* Returns whether the body is still in the world. */
static bool meet_hazards(Sim *sim, Body *body, Rect before, Vec velocity)
{
    Point centre = body_centre(body);
    const Terrain *terrain = sim->map->terrain;
    Cause cause = CAUSE_WOUNDS;
    if (!body->is_asleep && gates_bar(&sim->map->layout, before, body_box(body), velocity, &cause)) {
        body_fizzle(sim, body);
    } else if (centre.y > sim->world->water_level) {
        sim_tell(sim, (Event){.kind = EVENT_SPLASH, .at = {centre.x, sim->world->water_level}});
        body_remove(sim->world, body);
    } else if (centre.x < -SIDE_MARGIN || centre.x > terrain->width + SIDE_MARGIN || centre.y < -SKY_HEIGHT ||
               centre.y > terrain->height + SIDE_MARGIN) {
        body_remove(sim->world, body);
    }
    return body->is_live;
}

static Unit *unit_within(World *world, Point at, int distance)
{
    FOR_EACH_UNIT (unit, world)
        if (unit_is_alive(unit) && point_is_within(rect_nearest(motion_box(&unit->motion), at), at, distance))
            return unit;
    return NULL;
}

/* Returns whether it has one, and the way to it. */
static bool find_prey(const Sim *sim, const Body *body, int range, Angle *angle)
{
    const World *world = sim->world;
    Point from = body_centre(body);
    bool is_found = false;
    FOR_EACH_UNIT (unit, world) {
        Point at = motion_centre(&unit->motion);
        bool is_friend = body->owner != NONE && world_are_allies(world, unit->team, world->units[body->owner].team);
        if (is_friend || !unit_is_alive(unit) || !point_is_within(from, at, range) ||
            probe_line(sim->map->terrain, from, at, &(Point){0}))
            continue;
        range = point_distance(from, at);
        *angle = point_bearing(from, at);
        is_found = true;
    }
    return is_found;
}

static void pulse(Sim *sim, Body *body, const Pulse *pulse)
{
    if (!pulse->range) {
        effect_apply(sim, &pulse->effect, &(Site){body_centre(body), body->heading, body->owner});
        return;
    }
    body->is_busy = find_prey(sim, body, pulse->range, &body->heading);
    if (body->is_busy)
        bullet_fire(sim, &(Bullet){body_centre(body), body->heading, pulse->range, &pulse->effect, body->owner});
    if (body->is_busy && ++body->pulses == pulse->count)
        light_fuse(body, pulse->gap_ticks / 2);
}

static void sense(Sim *sim, Body *body, const Shell *shell)
{
    if (shell->pulse.gap_ticks && body->age_ticks % shell->pulse.gap_ticks == 0)
        pulse(sim, body, &shell->pulse);
    if (shell->triggers & TRIGGER_REST && body->is_asleep)
        light_fuse(body, REST_FUSE_TICKS);
    if (shell->triggers & TRIGGER_PROXIMITY && body->age_ticks >= MINE_ARMING_TICKS &&
        unit_within(sim->world, body_centre(body), MINE_SENSE))
        light_fuse(body, MINE_FUSE_TICKS);
    Unit *finder = shell->gift ? unit_within(sim->world, body_centre(body), body->radius + 2) : NULL;
    if (finder) {
        body_remove(sim->world, body);
        crate_open(sim, shell->gift, finder);
    }
}

void body_step(Sim *sim, Body *body)
{
    const Shell *shell = shell_get(body->shell);
    bool is_triggered = body->fuse_ticks && --body->fuse_ticks == 0;
    Rect before = body_box(body);
    Contact contact = body->is_asleep ? (Contact){0} : drive_step(sim, body);
    body->age_ticks = (body->age_ticks + 1) % MAX_TICK;
    if (!meet_hazards(sim, body, before, contact.velocity))
        return;
    if (is_triggered || (shell->triggers & TRIGGER_IMPACT && (contact.hit_land || contact.hit_thing)))
        body_set_off(sim, body);
    else
        sense(sim, body, shell);
}

bool body_is_quiet(const Body *body)
{
    const Shell *shell = shell_get(body->shell);
    bool is_arming = (shell->triggers & TRIGGER_PROXIMITY && body->age_ticks <= MINE_ARMING_TICKS) ||
                     (shell->pulse.range && body->age_ticks <= shell->pulse.gap_ticks);
    bool is_about_to_go = body->fuse_ticks && (!shell->is_harmless || body->damage);
    return !body->is_live || (!is_about_to_go && !is_arming && !body->is_busy &&
                              (body->is_asleep || body->carrier != NONE || shell->is_harmless));
}
