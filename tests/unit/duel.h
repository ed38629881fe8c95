/* The mind of a bot that plays team 0 against team 1, on flat land with one unit a side and no weapons as yet. */
#pragma once

#include "base/memory.h"
#include "bot/fighter.h"
#include "sim/body.h"
#include "sim/unit.h"
#include "support/arena.h"

enum {
    SECOND = TICKS_PER_SECOND,
    STANDING = ARENA_FLOOR - UNIT_HEIGHT, /* the y of a unit's corner */
    CHEST = ARENA_FLOOR - UNIT_HEIGHT / 2,
    OWN_X = 300,
};

typedef struct Duel {
    Arena *arena;
    Match *match;
    Sim sim;
    Unit *own, *enemy;
    Mind mind;
    Fighter fighter;
} Duel;

static inline Duel *duel_create(const char *preset_name, BotLevel level, int enemy_x)
{
    Rules rules = preset(preset_name);
    rules.units = 1;
    memset(rules.ammo, 0, sizeof rules.ammo);
    Arena *arena = arena_create(rules, 2);
    Duel *duel = NEW(Duel);
    duel->arena = arena;
    duel->match = &arena->match;
    duel->sim = arena_sim(arena);
    duel->own = arena_unit(arena, 0);
    duel->enemy = arena_unit(arena, 1);
    duel->mind = (Mind){&arena->match, &arena->map, 0, skill_of(level), .workbench = workbench_create()};
    arena_place(duel->own, OWN_X, STANDING);
    arena_place(duel->enemy, enemy_x, STANDING);
    do
        arena_run(arena, 1);
    while (arena->match.phase != PHASE_PLAY);
    mind_look(&duel->mind);
    return duel;
}

static inline void duel_destroy(Duel *duel)
{
    workbench_destroy(duel->mind.workbench);
    arena_destroy(duel->arena);
    free(duel);
}

static inline void duel_give(Duel *duel, const char *weapon, int ammo)
{
    duel->match->world.teams[0].ammo[weapon_named(weapon)] = (int8_t)ammo;
}

/* Lays the weapon's shell on the floor, as nobody's. */
static inline Body *duel_lay(Duel *duel, const char *weapon, int x)
{
    Vec position = vec_from_point((Point){x, ARENA_FLOOR - 5});
    return body_add(&duel->sim, WEAPONS[weapon_named(weapon)].shell, NONE, position, (Vec){0});
}

static inline void duel_stamp(Duel *duel, Stamp stamp)
{
    stamp_apply(duel->arena->map.terrain, &stamp);
}

/* Lets the bot play one tick, and returns what it pressed. */
static inline Input duel_step(Duel *duel)
{
    workbench_begin_ticks(duel->mind.workbench, 1);
    bool may_play = match_allowed_buttons(duel->match, 0);
    duel->arena->inputs.teams[0] = may_play ? fighter_play(&duel->fighter, &duel->mind) : (Input){0};
    arena_run(duel->arena, 1);
    return duel->arena->inputs.teams[0];
}

/* Plays until a shot leaves, which must be within so many ticks. Returns its weapon's key. */
static inline const char *duel_next_shot(Duel *duel, int most_ticks)
{
    for (int before = duel->arena->counts[EVENT_FIRED]; duel->arena->counts[EVENT_FIRED] == before; most_ticks--) {
        assert_true(most_ticks > 0);
        duel_step(duel);
    }
    return weapon_key(duel->own->arm.weapon);
}
