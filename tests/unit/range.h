/* A firing range: an arena where all act at once, under the default physics, and the dead stay away for a minute. Units
 * stand at x = 200, 300 and so on, and face right. */
#pragma once

#include "rules/mode.h"
#include "sim/body.h"
#include "sim/unit.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND,
    STANDING = ARENA_FLOOR - UNIT_HEIGHT, /* the y of a unit's corner */
    CHEST = ARENA_FLOOR - UNIT_HEIGHT / 2,
    RANGE_ROUNDS = 5,
};

static inline Rules range_rules(void)
{
    Rules rules = rules_default();
    rules.mode = MODE_REALTIME;
    rules.physics.respawn_ticks = 60 * SECOND;
    memset(rules.ammo, RANGE_ROUNDS, (size_t)WEAPON_COUNT);
    return rules;
}

static inline Arena *range_with(Rules rules, int teams)
{
    Arena *arena = arena_create(rules, teams);
    FOR_EACH_UNIT (unit, &arena->match.world)
        unit->motion.facing = 1;
    while (arena->match.phase == PHASE_COUNTDOWN)
        arena_run(arena, 1);
    return arena;
}

static inline Arena *range_create(int teams)
{
    return range_with(range_rules(), teams);
}

/* Taps the fire button, which takes two ticks. As in a scenario, 0 degrees is right and 90 is down. */
static inline void shoot(Arena *arena, int team, const char *weapon, int degrees)
{
    arena->inputs.teams[team].weapon = weapon_named(weapon);
    input_aim(&arena->inputs.teams[team], DEGREES(degrees));
    arena_press(arena, team, BUTTON_FIRE, 1);
}

static inline int rounds_left(const Arena *arena, int team, const char *weapon)
{
    return arena->match.world.teams[team].ammo[weapon_named(weapon)];
}

static inline int shell_named(const char *key)
{
    int shell = 0;
    while (strcmp(shell_key(shell), key) != 0)
        assert_true(++shell < SHELL_COUNT);
    return shell;
}

/* It belongs to nobody. */
static inline Body *put_shell(Arena *arena, const char *key, int x, int y)
{
    Sim sim = arena_sim(arena);
    return body_add(&sim, shell_named(key), NONE, vec_from_point((Point){x, y}), (Vec){0});
}

static inline Body *throw_shell(Arena *arena, const char *key, Point from, Vec velocity)
{
    Body *body = put_shell(arena, key, from.x, from.y);
    body->velocity = velocity;
    return body;
}

static inline int count_shells(const Arena *arena, const char *key)
{
    int count = 0;
    FOR_EACH_BODY (body, &arena->match.world)
        count += body->is_live && body->shell == shell_named(key);
    return count;
}

static inline void fill_rect(Arena *arena, Rect rect, Material material)
{
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp_fill(shape_rect(rect), material));
}

static inline void erase_rect(Arena *arena, Rect rect)
{
    Sim sim = arena_sim(arena);
    sim_stamp(&sim, stamp_erase(shape_rect(rect)));
}

/* The first of its kind from here on. Fails if that takes more than `most` ticks. */
static inline Event await_event(Arena *arena, EventKind kind, int most)
{
    arena_run_to_event(arena, kind, most);
    const Event *event = arena->events.items;
    while (event->kind != kind)
        event++;
    return *event;
}
