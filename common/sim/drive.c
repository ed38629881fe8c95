#include "sim/drive.h"

#include "sim/barrier.h"
#include "sim/hopper.h"
#include "sim/unit.h"
#include "terrain/probe.h"

#include <stdlib.h>

enum {
    HOMING_AFTER_TICKS = 22,
    HOMING_TICKS = 200,
    HOMING_TURN = DEGREES(9),
    STEERING_TURN = DEGREES(4),
    DIG_RADIUS = 10,
    DIG_GRIP_TICKS = 8,
    SKIP_SPEED = FIXED(2.5), /* sideways; anything slower sinks */
    GIFT_FALL_SPEED = FIXED(2),
};

static void fly_at(Body *body, Angle heading, Fixed speed)
{
    body->heading = angle_wrap(heading);
    body->velocity = vec_from_angle(heading, speed);
}

static bool home(Body *body, const Shell *shell)
{
    if (body->age_ticks < HOMING_AFTER_TICKS || body->age_ticks > HOMING_TICKS)
        return false;
    Angle heading = vec_angle(body->velocity);
    Angle turn =
        clamp_int(angle_between(heading, point_bearing(body_centre(body), body->target)), -HOMING_TURN, HOMING_TURN);
    fly_at(body, heading + turn, (vec_length(body->velocity) * 7 + shell->speed) / 8);
    return true;
}

static bool dig(Sim *sim, Body *body)
{
    Point ahead = point_along(body_centre(body), vec_angle(body->velocity), body->radius + 2);
    body->grip_ticks -= body->grip_ticks > 0;
    if (probe_circle(sim->map->terrain, ahead, body->radius + 1)) {
        sim_stamp(sim, stamp_erase(shape_circle(ahead, DIG_RADIUS)));
        body->grip_ticks = DIG_GRIP_TICKS;
    }
    return body->grip_ticks > 0;
}

/* Returns whether its own power is carrying it, so that it does not fall. */
static bool apply_power(Sim *sim, Body *body, const Shell *shell)
{
    if (shell->drives & DRIVE_HOME)
        return home(body, shell);
    bool has_grip = shell->drives & DRIVE_DIG ? dig(sim, body) : shell->drives & DRIVE_STEER;
    if (!has_grip)
        return false;
    const Unit *owner = body->owner == NONE ? NULL : &sim->world->units[body->owner];
    int turn = shell->drives & DRIVE_STEER && owner && owner->arm.is_guiding ? buttons_across(owner->input.buttons) : 0;
    fly_at(body, vec_angle(body->velocity) + turn * STEERING_TURN, shell->speed);
    return true;
}

static void skip_off_water(Sim *sim, Body *body)
{
    Point centre = body_centre(body);
    if (centre.y < sim->world->water_level || body->velocity.y <= 0 ||
        abs(body->velocity.x) < max_int(SKIP_SPEED, body->velocity.y / 2))
        return;
    sim_tell(sim, (Event){.kind = EVENT_SPLASH, .at = {centre.x, sim->world->water_level}});
    Point surface = {centre.x, sim->world->water_level};
    if (probe_circle(sim->map->terrain, surface, body->radius))
        return;
    body->position.y = fixed_from_int(surface.y);
    body->velocity = (Vec){body->velocity.x * 9 / 10, -body->velocity.y * 4 / 5};
}

static int stops_of(const Body *body, const Shell *shell)
{
    if (shell->drives & DRIVE_HOP)
        return STOPS_AT_LAND;
    if (shell->drives & DRIVE_STICK)
        return STOPS_AT_LAND | STOPS_AT_UNITS;
    if (!(shell->triggers & TRIGGER_IMPACT))
        return 0;
    return body->bounces < shell->skips ? STOPS_AT_UNITS : STOPS_AT_LAND | STOPS_AT_UNITS;
}

/* At the unit's centre, where it can never be inside the land. */
static Contact ride(const Sim *sim, Body *body)
{
    const Unit *carrier = &sim->world->units[body->carrier];
    body->position = vec_from_point(motion_centre(&carrier->motion));
    body->velocity = carrier->motion.velocity;
    return (Contact){.unit = NONE, .velocity = body->velocity};
}

Contact drive_step(Sim *sim, Body *body)
{
    const Shell *shell = shell_get(body->shell);
    if (body->carrier != NONE && sim->world->units[body->carrier].is_gone)
        body->carrier = NONE;
    if (body->carrier != NONE)
        return ride(sim, body);
    if (shell->drives & DRIVE_FLOAT) {
        body->velocity = (Vec){0};
        body->is_asleep = true;
        return (Contact){.unit = NONE};
    }

    Vec start = body->position;
    Surroundings around = sim_surroundings(sim);
    Vec pull = {fixed_mul(around.wind, shell->wind), around.gravity};
    if (shell->gift)
        body->velocity.y = min_int(body->velocity.y, GIFT_FALL_SPEED);
    if (shell->drives & DRIVE_HOP)
        hopper_press_on(sim, body, shell->speed);
    int stops = stops_of(body, shell);
    Contact contact = rolling_step(sim, body, apply_power(sim, body, shell) ? (Vec){0} : pull, stops);
    if (barrier_turn_back(sim, body, start))
        return (Contact){.unit = NONE, .velocity = contact.velocity};
    if (shell->skips)
        skip_off_water(sim, body);

    if (shell->drives & DRIVE_HOP && contact.hit_land)
        hopper_hop(sim, body);
    if (shell->drives & DRIVE_STICK && (contact.hit_land || contact.hit_thing)) {
        body->velocity = (Vec){0};
        body->carrier = contact.unit;
        body->is_asleep = contact.hit_land;
    }
    /* A skip is not an impact, unless it has come to rest. */
    contact.hit_land &= stops & STOPS_AT_LAND || body->is_asleep;
    return contact;
}
