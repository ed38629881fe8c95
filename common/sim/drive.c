#include "sim/drive.h"

#include "sim/barrier.h"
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
    HOP_SPEED = FIXED(2),
    WALL_HOP_SPEED = FIXED(4.6),
    WALL_DISTANCE = 8,
    WALL_TRIES = 2,
    STUCK_CONTACTS = 16,
    FOOTING_DEPTH = 2,
    ELBOW_ROOM = 3,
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

static int direction_of(const Body *hopper)
{
    return hopper->heading == ANGLE_HALF ? -1 : 1;
}

static bool has_land_ahead(const Sim *sim, const Body *hopper, int ahead, int above)
{
    return probe_circle(sim->map->terrain,
                        point_add(body_centre(hopper), (Point){direction_of(hopper) * ahead, -above}), hopper->radius);
}

/* The least change of height at which it fits that far ahead. Returns false if there is none. */
static bool find_gap(const Sim *sim, const Body *hopper, int ahead, int *above)
{
    static const int rises[] = {0, 1, -1, 2, -2};
    for (int i = 0; i < COUNT_OF(rises); i++) {
        if (!has_land_ahead(sim, hopper, ahead, *above + rises[i])) {
            *above += rises[i];
            return true;
        }
    }
    return false;
}

/* Whether it fits all the way to where it looks for a wall. If so, the land that it sees there is only a roof. */
static bool has_passage_ahead(const Sim *sim, const Body *hopper)
{
    for (int ahead = 1, above = 0; ahead <= WALL_DISTANCE; ahead++)
        if (!find_gap(sim, hopper, ahead, &above) || above > WALL_DISTANCE)
            return false;
    return true;
}

/* It waits for a hop to lift it clear of what is ahead. Where a roof leaves no room for that, it creeps. */
static void press_on(const Sim *sim, Body *body, Fixed speed)
{
    bool is_held_up = has_land_ahead(sim, body, ELBOW_ROOM, 0);
    body->velocity.x = is_held_up ? 0 : direction_of(body) * speed;
    int above = 0;
    if (is_held_up && has_land_ahead(sim, body, 0, ELBOW_ROOM) && has_passage_ahead(sim, body) &&
        find_gap(sim, body, 1, &above))
        body->position = vec_add(body->position, vec_from_point((Point){direction_of(body), -above}));
}

/* Counts this contact. Hopping on the spot is no headway. */
static bool is_stuck(Body *hopper)
{
    if (abs(body_centre(hopper).x - hopper->anchor.x) > hopper->radius) {
        hopper->anchor = body_centre(hopper);
        hopper->still_contacts = 0;
    }
    return ++hopper->still_contacts > STUCK_CONTACTS;
}

static void turn_round(Body *hopper)
{
    hopper->heading = angle_wrap(hopper->heading + ANGLE_HALF);
    hopper->grip_ticks = hopper->still_contacts = 0;
}

/* Small hops on the flat, a large one at a wall, and about turn if that is not enough or if it gets nowhere. */
static void hop(const Sim *sim, Body *body)
{
    if (is_stuck(body))
        turn_round(body);
    /* Off a roof, or the side of anything, it just drops. */
    if (body->velocity.y < 0 || !has_land_ahead(sim, body, 0, -FOOTING_DEPTH)) {
        body->velocity.y = max_int(body->velocity.y, 0);
        return;
    }
    bool is_at_wall = has_land_ahead(sim, body, WALL_DISTANCE, WALL_DISTANCE) && !has_passage_ahead(sim, body);
    body->grip_ticks = is_at_wall ? body->grip_ticks + 1 : 0;
    if (body->grip_ticks > WALL_TRIES)
        turn_round(body);
    body->velocity.y = body->grip_ticks ? -WALL_HOP_SPEED : -HOP_SPEED;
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
        press_on(sim, body, shell->speed);
    int stops = stops_of(body, shell);
    Contact contact = rolling_step(sim, body, apply_power(sim, body, shell) ? (Vec){0} : pull, stops);
    if (barrier_turn_back(sim, body, start))
        return (Contact){.unit = NONE, .velocity = contact.velocity};
    if (shell->skips)
        skip_off_water(sim, body);

    if (shell->drives & DRIVE_HOP && contact.hit_land)
        hop(sim, body);
    if (shell->drives & DRIVE_STICK && (contact.hit_land || contact.hit_thing)) {
        body->velocity = (Vec){0};
        body->carrier = contact.unit;
        body->is_asleep = contact.hit_land;
    }
    /* A skip is not an impact, unless it has come to rest. */
    contact.hit_land &= stops & STOPS_AT_LAND || body->is_asleep;
    return contact;
}
