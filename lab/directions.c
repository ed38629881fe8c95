#include "lab/directions.h"

#include "base/field_text.h"
#include "base/text.h"
#include "sim/arm.h"
#include "sim/body.h"
#include "sim/effect.h"
#include "sim/launch.h"
#include "sim/unit.h"

#include <string.h>

enum {
    FARTHEST = MAX_TERRAIN_SIDE,
    LARGEST_BALL = 200,
    LONGEST_RUN_TICKS = 1000000,
};

bool direct_world(Stage *stage, Statement *statement)
{
    int width = statement_int(statement, "the width", 1, INT32_MAX);
    int height = statement_int(statement, "the height", 1, INT32_MAX);
    if (!statement_end(statement) || !terrain_check_size(width, height, statement->error))
        return false;
    stage_reset(stage, width, height);
    return true;
}

static void wake_units(Stage *stage)
{
    FOR_EACH_UNIT (unit, &stage->world)
        unit->is_asleep = false;
}

bool direct_set(Stage *stage, Statement *statement)
{
    const char *key = statement_word(statement, "the rule's name");
    const char *value = statement_word(statement, "the value");
    wake_units(stage);
    FOR_EACH_BODY (body, &stage->world)
        body_wake(body);
    return statement_end(statement) && fields_assign(RULE_FIELDS, &stage->rules, key, value, statement->error);
}

static const char *shape_name(int kind)
{
    static const char *const names[SHAPE_KIND_COUNT] = {"circle", "rect", "line"};
    return names[kind];
}

static Rect read_rect(Statement *statement)
{
    Point corner = statement_point(statement, FARTHEST);
    int width = statement_int(statement, "the width", 1, FARTHEST);
    return (Rect){corner.x, corner.y, width, statement_int(statement, "the height", 1, FARTHEST)};
}

static Shape read_shape(Statement *statement)
{
    Shape shape = {.kind = (ShapeKind)statement_choice(statement, "a shape", shape_name, SHAPE_KIND_COUNT)};
    if (shape.kind == SHAPE_RECT)
        return shape_rect(read_rect(statement));
    shape.from = statement_point(statement, MAX_SHAPE_COORDINATE);
    if (shape.kind == SHAPE_CAPSULE)
        shape.to = statement_point(statement, MAX_SHAPE_COORDINATE);
    shape.radius = statement_int(statement, "the radius", 0, MAX_SHAPE_RADIUS);
    return shape;
}

static bool apply_stamp(Stage *stage, Statement *statement, Stamp stamp)
{
    if (!statement_end(statement))
        return false;
    sim_stamp(&stage->sim, stamp);
    return true;
}

bool direct_fill(Stage *stage, Statement *statement)
{
    Shape shape = read_shape(statement);
    int material = statement_has_more(statement)
                       ? statement_choice(statement, "a material", material_name, MATERIAL_COUNT)
                       : MATERIAL_LAND;
    return apply_stamp(stage, statement, stamp_fill(shape, (Material)material));
}

bool direct_erase(Stage *stage, Statement *statement)
{
    return apply_stamp(stage, statement, stamp_erase(read_shape(statement)));
}

bool direct_gate(Stage *stage, Statement *statement)
{
    Zone zone = {.kind = (ZoneKind)statement_choice(statement, "a kind of gate", zone_kind_name, ZONE_SPEED + 1)};
    zone.area = read_rect(statement);
    if (zone.kind == ZONE_SPEED) {
        zone.min_speed =
            statement_has_more(statement) ? statement_fixed(statement, "the least speed", 0, 100) : DEFAULT_GATE_SPEED;
    } else {
        Angle from = statement_angle(statement, "the first heading");
        zone = zone_one_way(zone.area, from, statement_angle(statement, "the last heading"));
    }
    wake_units(stage);
    return statement_end(statement) && layout_add_zone(&stage->map.layout, zone, statement->error);
}

/* Checks the name and the place of a new actor. */
static bool can_enter(Stage *stage, Statement *statement, const char *name, Point at)
{
    if (!statement_end(statement))
        return false;
    if (stage_find(stage, name, statement->error) || text_same_name(name, "world"))
        return error_set(statement->error, "the name '%.40s' is taken", name);
    if (strlen(name) >= MAX_ACTOR_NAME || strchr(name, '.') || !text_is_utf8(name))
        return error_set(statement->error, "a name is UTF-8, at most %d bytes long, and has no dot",
                         MAX_ACTOR_NAME - 1);
    if (stage->actor_count == COUNT_OF(stage->actors))
        return error_set(statement->error, "a world holds at most %d names", COUNT_OF(stage->actors));
    return rect_contains(terrain_bounds(stage->map.terrain), at) ||
           error_set(statement->error, "%d %d is outside the world", at.x, at.y);
}

static void add_actor(Stage *stage, const char *name, Actor actor)
{
    TEXT_COPY(actor.name, name);
    stage->actors[stage->actor_count++] = actor;
}

/* NULL, with an error, if it cannot enter. */
static Body *add_body(Stage *stage, Statement *statement, const char *name, int shell, Point centre)
{
    if (!can_enter(stage, statement, name, centre))
        return NULL;
    Body *body = body_add(&stage->sim, shell, NONE, vec_from_point(centre), (Vec){0});
    if (body)
        add_actor(stage, name, (Actor){.body = body, .last = *body});
    else
        error_set(statement->error, "a world holds at most %d bodies", MAX_BODIES);
    return body;
}

bool direct_unit(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    Point corner = statement_point(statement, FARTHEST);
    if (!can_enter(stage, statement, name, corner))
        return false;
    Unit *unit = unit_add(&stage->sim, stage->world.unit_count % MAX_TEAMS, corner);
    if (!unit)
        return error_set(statement->error, "a world holds at most %d units", MAX_UNITS);
    add_actor(stage, name, (Actor){.unit = unit});
    return true;
}

bool direct_ball(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    Point centre = statement_point(statement, FARTHEST);
    int radius = statement_int(statement, "the radius", 1, LARGEST_BALL);
    Fixed bounce = statement_fixed(statement, "the bounce", 0, 1);
    Body *body = add_body(stage, statement, name, NO_SHELL, centre);
    if (!body)
        return false;
    body->radius = radius;
    body->bounce = bounce;
    stage->world.has_new_land = true;
    return true;
}

bool direct_place(Stage *stage, Statement *statement)
{
    int shell = statement_choice(statement, "a shell", shell_key, SHELL_COUNT);
    const char *name = statement_word(statement, "the name");
    Point centre = statement_point(statement, FARTHEST);
    return add_body(stage, statement, name, shell, centre);
}

bool direct_track(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    if (!can_enter(stage, statement, name, (Point){0}))
        return false;
    Body *newest = NULL;
    FOR_EACH_BODY (body, &stage->world)
        newest = body->is_live && (!newest || body->age_ticks <= newest->age_ticks) ? body : newest;
    if (!newest)
        return error_set(statement->error, "there is no shell to track");
    add_actor(stage, name, (Actor){.body = newest, .last = *newest});
    return true;
}

bool direct_water(Stage *stage, Statement *statement)
{
    int level = statement_int(statement, "the level", 0, FARTHEST);
    if (!statement_end(statement))
        return false;
    stage->world.water_level = level;
    wake_units(stage);
    return true;
}

/* The statement must have been read to its end. */
static Unit *find_unit(Stage *stage, Statement *statement, const char *name)
{
    Actor *actor = statement_end(statement) ? stage_find(stage, name, statement->error) : NULL;
    if (actor && !actor->unit)
        error_set(statement->error, "'%s' is a ball, and only a unit can do that", name);
    return actor ? actor->unit : NULL;
}

bool direct_mode(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    MoveMode mode = (MoveMode)statement_choice(statement, "a movement mode", move_mode_name, MOVE_HOVER + 1);
    Unit *unit = find_unit(stage, statement, name);
    if (!unit)
        return false;
    motion_set_mode(&unit->motion, mode, mode == MOVE_WALK ? 0 : ENDLESS_FUEL);
    unit->is_asleep = false;
    return true;
}

bool direct_push(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    Vec velocity = {statement_fixed(statement, "VX", -FARTHEST, FARTHEST), 0};
    velocity.y = statement_fixed(statement, "VY", -FARTHEST, FARTHEST);
    Actor *actor = statement_end(statement) ? stage_find(stage, name, statement->error) : NULL;
    if (actor && actor->unit && !actor->unit->is_gone) {
        actor->unit->motion.velocity = (Vec){0};
        unit_throw(actor->unit, velocity);
    } else if (actor && actor->body) {
        actor->body->velocity = speed_limited(velocity);
        body_wake(actor->body);
    }
    return actor;
}

static const char *button_name(int bit)
{
    static const char *const names[] = {"left", "right", "up", "down", "jump", "high_jump", "fire"};
    return names[bit];
}

bool direct_hold(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    Buttons buttons = 0;
    while (statement_has_more(statement))
        buttons |= 1 << statement_choice(statement, "a button", button_name, __builtin_ctz(BUTTON_FIRE) + 1);
    Unit *unit = find_unit(stage, statement, name);
    if (!unit)
        return false;
    Input input = unit->input;
    input.buttons = buttons;
    unit_set_input(unit, &input);
    return true;
}

bool direct_blast(Stage *stage, Statement *statement)
{
    Point at = statement_point(statement, FARTHEST);
    Blast blast = {.reach = statement_int(statement, "the reach", 1, FARTHEST)};
    blast.damage = statement_int(statement, "the damage", 0, 3000);
    blast.impulse = statement_fixed(statement, "the impulse", 0, 5000);
    if (!statement_end(statement))
        return false;
    blast_strike(&stage->sim, &blast, at, NONE);
    return true;
}

bool direct_fire(Stage *stage, Statement *statement)
{
    const char *name = statement_word(statement, "the name");
    Shot shot = {.weapon = statement_choice(statement, "a weapon", weapon_key, WEAPON_COUNT)};
    shot.angle = angle_wrap(statement_angle(statement, "the angle"));
    shot.power = statement_fixed(statement, "the power", 0, 100) / 100;
    bool has_target = statement_has_more(statement);
    if (has_target)
        shot.target = statement_point(statement, FARTHEST);
    Unit *unit = find_unit(stage, statement, name);
    if (!unit)
        return false;
    if (!has_target && weapon_needs_target(weapon_get(shot.weapon)))
        return error_set(statement->error, "%s needs a target: add X Y", weapon_key(shot.weapon));

    input_aim(&unit->input, shot.angle);
    unit->motion.facing = unit->input.face;
    unit->input.face = 0;
    if (unit->arm.weapon != shot.weapon)
        arm_stand_down(&unit->arm);
    unit->input.weapon = unit->arm.weapon = shot.weapon;
    unit->input.target = shot.target;
    if (unit_is_alive(unit))
        arm_use(&stage->sim, unit, shot.power);
    return true;
}

bool direct_run(Stage *stage, Statement *statement)
{
    int ticks = statement_int(statement, "the number of ticks", 0, LONGEST_RUN_TICKS);
    if (!statement_end(statement))
        return false;
    for (; ticks > 0; ticks--) {
        world_step(&stage->sim);
        stage_take_stock(stage);
    }
    return true;
}
