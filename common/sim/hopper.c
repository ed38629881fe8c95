#include "sim/hopper.h"

#include "terrain/probe.h"

#include <stdlib.h>

enum {
    HOP_SPEED = FIXED(2),
    WALL_HOP_SPEED = FIXED(4.6),
    WALL_DISTANCE = 8,
    WALL_TRIES = 2,
    STUCK_CONTACTS = 16,
    FOOTING_DEPTH = 2,
    ELBOW_ROOM = 3,
};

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
void hopper_press_on(const Sim *sim, Body *body, Fixed speed)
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
void hopper_hop(const Sim *sim, Body *body)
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
