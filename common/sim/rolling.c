#include "sim/rolling.h"

#include "terrain/probe.h"

#include <stdlib.h>

enum {
    BOUNCE_SPEED = FIXED(0.9),     /* into the land; anything slower rolls */
    ROLLING_FRICTION = FIXED(0.5), /* as a share of the force that presses it on the land */
    ROLLING_DRAG = FIXED(0.97),
    RUBBER_BOUNCE = FIXED(0.9),
    REST_SPEED = FIXED(0.05),
    STILL_DISTANCE = 2,
    STILL_CONTACTS = 20, /* in a notch a body may never slow down, yet get nowhere */
    MAX_OBSTACLES = 32,  /* near one move; it stops at the first anyway */
};

typedef struct Path {
    const Sim *sim;
    Body *body;
    bool meets_units;
    Vec blocked_step; /* the step that the land stopped; zero if none did */
    Fixed share_left; /* of the move, at that step */
    bool hit_thing;
    int hit_unit;
} Path;

/* Something that a move may run into. */
typedef struct Obstacle {
    Rect box;
    int unit;
} Obstacle;

static bool touches(const Body *body, Rect box)
{
    Point centre = body_centre(body);
    return point_is_within(rect_nearest(box, centre), centre, body->radius);
}

static int gather_obstacles(const Path *path, Rect area, Obstacle *near)
{
    const World *world = path->sim->world;
    const Body *body = path->body;
    int count = 0;
    if (!path->meets_units)
        return 0;
    FOR_EACH_UNIT (unit, world) {
        Obstacle obstacle = {motion_box(&unit->motion), world_unit_index(world, unit)};
        if (rect_overlaps(area, obstacle.box) && !unit->is_gone &&
            (body->has_left_owner || obstacle.unit != body->owner) && count < MAX_OBSTACLES)
            near[count++] = obstacle;
    }
    FOR_EACH_SOLID (solid, world)
        if (rect_overlaps(area, body_box(solid)) && solid != body && shell_get(solid->shell)->health &&
            body->has_left_owner && count < MAX_OBSTACLES)
            near[count++] = (Obstacle){body_box(solid), NONE};
    return count;
}

/* Moves at most a pixel at a time on each axis. With a `lift`, it rides over single pixels that stand in its way. */
static void follow(Path *path, Vec offset, Vec lift)
{
    Body *body = path->body;
    const Terrain *terrain = path->sim->map->terrain;
    Vec start = body->position;
    Rect area = rect_grow(rect_spanning(vec_round(start), vec_round(vec_add(start, offset))), body->radius);
    Obstacle near[MAX_OBSTACLES];
    int near_count = gather_obstacles(path, area, near);
    bool near_land = probe_rect(terrain, area);
    int steps = near_land || near_count ? max_int(abs(offset.x), abs(offset.y)) / FIXED_ONE + 1 : 1;

    for (int step = 1; step <= steps && !path->hit_thing; step++) {
        Vec next = vec_add(start, (Vec){offset.x * step / steps, offset.y * step / steps});
        if (near_land && probe_circle(terrain, vec_round(next), body->radius)) {
            if (vec_is_zero(lift) || probe_circle(terrain, vec_round(vec_add(next, lift)), body->radius)) {
                path->blocked_step = vec_sub(next, body->position);
                path->share_left = FIXED_ONE * (steps - step + 1) / steps;
                return;
            }
            start = vec_add(start, lift);
            next = vec_add(next, lift);
            lift = (Vec){0};
        }
        body->position = next;
        for (int i = 0; i < near_count && !path->hit_thing; i++) {
            path->hit_thing = touches(body, near[i].box);
            path->hit_unit = path->hit_thing ? near[i].unit : NONE;
        }
    }
}

/* The sampled normal, unless that would not turn the body back, as at the tip of a spike. */
static Vec contact_normal(const Path *path)
{
    const Body *body = path->body;
    Point blocked_at = vec_round(vec_add(body->position, path->blocked_step));
    Vec normal = probe_normal(path->sim->map->terrain, blocked_at, body->radius + 2);
    Vec backward = vec_with_length(body->velocity, -FIXED_ONE);
    return vec_dot(normal, backward) > 0 ? normal : backward;
}

/* The rest of the tick's move is given up, and with it the speed that falling that far would have added. Either would
 * let a body gain energy from bounce to bounce. */
static void bounce(Body *body, Vec unearned, Material material)
{
    body->velocity = vec_sub(body->velocity, unearned);
    Fixed speed_in = max_int(-vec_dot(body->velocity, body->normal), 0);
    Fixed kept_across = material == MATERIAL_LAND ? FIXED_ONE - shell_get(body->shell)->skid : FIXED_ONE;
    Fixed kept_out = material == MATERIAL_BOUNCY ? max_int(body->bounce, RUBBER_BOUNCE) : body->bounce;
    Vec across = vec_add(body->velocity, vec_scale(body->normal, speed_in));
    body->velocity = vec_add(vec_scale(across, kept_across), vec_scale(body->normal, fixed_mul(speed_in, kept_out)));
    body->bounces++;
}

static void roll(Path *path, Fixed speed_in, Material material)
{
    Body *body = path->body;
    Vec across = vec_add(body->velocity, vec_scale(body->normal, speed_in));
    if (material != MATERIAL_ICE) {
        Fixed speed = fixed_mul(vec_length(across), ROLLING_DRAG) - fixed_mul(speed_in, ROLLING_FRICTION);
        across = vec_with_length(across, max_int(speed, 0));
    }
    body->velocity = across;
    follow(path, vec_scale(across, path->share_left), body->normal);
}

static void settle(Body *body)
{
    if (point_is_within(body->anchor, body_centre(body), STILL_DISTANCE)) {
        body->still_contacts = min_int(body->still_contacts + 1, STILL_CONTACTS);
    } else {
        body->anchor = body_centre(body);
        body->still_contacts = 0;
    }
    bool has_stopped = body->normal.y < 0 && vec_length(body->velocity) < REST_SPEED;
    if (has_stopped || body->still_contacts == STILL_CONTACTS) {
        body->velocity = (Vec){0};
        body->is_asleep = true;
    }
}

Contact rolling_step(const Sim *sim, Body *body, Vec acceleration, int stops)
{
    if (!body->has_left_owner)
        body->has_left_owner =
            body->owner == NONE || !touches(body, motion_box(&sim->world->units[body->owner].motion));
    body->velocity = speed_limited(vec_add(body->velocity, acceleration));

    Path path = {.sim = sim, .body = body, .meets_units = stops & STOPS_AT_UNITS, .hit_unit = NONE};
    follow(&path, body->velocity, (Vec){0});
    Contact contact = {.hit_land = !vec_is_zero(path.blocked_step),
                       .hit_thing = path.hit_thing,
                       .unit = path.hit_unit,
                       .velocity = body->velocity};
    if (!contact.hit_land)
        return contact;

    body->normal = contact_normal(&path);
    Fixed speed_in = -vec_dot(body->velocity, body->normal);
    Material material = probe_material(sim->map->terrain, rect_grow(body_box(body), 1));
    if (material == MATERIAL_BOUNCY && speed_in > BOUNCE_SPEED)
        contact.hit_land = false;
    else if (stops & STOPS_AT_LAND)
        return contact;

    if (speed_in > BOUNCE_SPEED)
        bounce(body, vec_scale(acceleration, path.share_left), material);
    else
        roll(&path, speed_in, material);
    settle(body);
    return contact;
}
