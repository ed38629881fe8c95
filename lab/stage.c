#include "lab/stage.h"

#include "base/text.h"
#include "sim/light.h"
#include "sim/rope.h"
#include "terrain/probe.h"

#include <math.h>
#include <string.h>

void stage_reset(Stage *stage, int width, int height)
{
    map_destroy(&stage->map);
    stage->map.terrain = terrain_create(width, height);
    stage->map.terrain->is_walled = true;
    stage->rules = rules_default();
    stage->actor_count = 0;
    memset(stage->event_counts, 0, sizeof stage->event_counts);

    World *world = &stage->world;
    memset(world, 0, sizeof *world);
    world->water_level = NO_WATER;
    world->team_count = MAX_TEAMS;
    for (int team = 0; team < MAX_TEAMS; team++) {
        world->teams[team].alliance = team;
        memset(world->teams[team].ammo, ENDLESS_AMMO, MAX_WEAPONS);
    }
    stage->sim = (Sim){world, &stage->map, &stage->rules.physics, &stage->events};
}

void stage_take_stock(Stage *stage)
{
    for (int i = 0; i < stage->events.count; i++)
        stage->event_counts[stage->events.items[i].kind]++;
    stage->events.count = 0;
    for (Actor *actor = stage->actors; actor < stage->actors + stage->actor_count; actor++) {
        if (!actor->body)
            continue;
        if (actor->body->generation == actor->last.generation)
            actor->last = *actor->body;
        else
            actor->last.is_live = false;
        if (!actor->last.is_live)
            actor->body = NULL;
    }
}

Actor *stage_find(Stage *stage, const char *name, Error *error)
{
    for (Actor *actor = stage->actors; actor < stage->actors + stage->actor_count; actor++)
        if (text_same_name(actor->name, name))
            return actor;
    error_set(error, "there is no unit or ball called '%.40s'", name);
    return NULL;
}

static json_t *json_fixed(Fixed value)
{
    return value % FIXED_ONE ? json_real(round(fixed_to_double(value) * 1e5) / 1e5) : json_integer(value / FIXED_ONE);
}

static json_t *json_heading(Vec direction)
{
    return json_real(round(vec_angle(direction) * 36000.0 / ANGLE_TURN) / 100);
}

static json_t *describe_body(const Stage *stage, const Actor *actor, Vec position, Vec velocity, Shape shape,
                             bool is_alive)
{
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:i}", "name", actor->name, "x", json_fixed(position.x),
                     "y", json_fixed(position.y), "vx", json_fixed(velocity.x), "vy", json_fixed(velocity.y), "speed",
                     json_fixed(vec_length(velocity)), "heading", json_heading(velocity), "overlap",
                     (json_int_t)probe_count(stage->map.terrain, &shape), "alive", is_alive);
}

static int count_seen(const Stage *stage, const Unit *unit)
{
    int count = 0;
    FOR_EACH_UNIT (other, &stage->world) {
        Point at = motion_centre(&other->motion);
        count += other != unit && !other->is_gone &&
                 (light_is_public(&stage->world, &stage->rules.physics, at) ||
                  light_of_unit_reaches(&stage->rules.physics, unit, at));
    }
    return count;
}

static json_t *describe_unit(const Stage *stage, const Actor *actor)
{
    const Unit *unit = actor->unit;
    const Motion *motion = &unit->motion;
    json_t *fields = describe_body(stage, actor, motion->position, motion->velocity, shape_rect(motion_box(motion)),
                                   unit_is_alive(unit));
    json_object_update_new(fields,
                           json_pack("{s:i, s:s, s:s, s:s, s:o, s:i, s:i}", "health", unit->health, "state",
                                     unit->is_gone ? "dead" : footing_name((int)motion->footing), "mode",
                                     move_mode_name((int)motion->mode), "facing", motion->facing < 0 ? "left" : "right",
                                     "rotation", json_fixed(unit->spin_degrees), "deaths", unit->deaths, "sees",
                                     count_seen(stage, unit)));
    json_object_update_new(fields,
                           json_pack("{s:i, s:i, s:i, s:i, s:i}", "switching", unit->arm.wants_switch, "poisoned",
                                     unit->is_poisoned, "rope", unit->rope.count ? rope_length(&unit->rope, motion) : 0,
                                     "bends", max_int(unit->rope.count - 1, 0), "attacked", unit->arm.has_attacked));
    return fields;
}

static json_t *describe_ball(const Stage *stage, const Actor *actor)
{
    const Body *ball = &actor->last;
    json_t *fields = describe_body(stage, actor, ball->position, ball->velocity,
                                   shape_circle(body_centre(ball), ball->radius), ball->is_live);
    json_object_update_new(fields,
                           json_pack("{s:i, s:o}", "bounces", ball->bounces, "normal", json_heading(ball->normal)));
    return fields;
}

static json_t *describe_world(const Stage *stage)
{
    int bodies = 0;
    FOR_EACH_BODY (body, &stage->world)
        bodies += body->is_live;
    Shape all = shape_rect(terrain_bounds(stage->map.terrain));
    return json_pack("{s:s, s:i, s:I, s:i, s:I, s:I}", "name", "world", "tick", stage->world.tick, "land",
                     (json_int_t)probe_count(stage->map.terrain, &all), "bodies", bodies, "explosions",
                     (json_int_t)stage->event_counts[EVENT_EXPLOSION], "refusals",
                     (json_int_t)stage->event_counts[EVENT_REFUSED]);
}

json_t *stage_describe(Stage *stage, const char *name, Error *error)
{
    if (text_same_name(name, "world"))
        return describe_world(stage);
    const Actor *actor = stage_find(stage, name, error);
    if (!actor)
        return NULL;
    return actor->unit ? describe_unit(stage, actor) : describe_ball(stage, actor);
}
