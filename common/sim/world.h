/* All that moves. A World is a plain struct with no pointers, so a copy of it is a second world. */
#pragma once

#include "base/random.h"
#include "sim/events.h"
#include "sim/motion.h"
#include "sim/weapon.h"
#include "terrain/map.h"

enum {
    MAX_TEAMS = 16,
    MAX_TEAM_UNITS = 8,
    MAX_UNITS = MAX_TEAMS * MAX_TEAM_UNITS,
    MAX_BODIES = 512,
    MAX_HEALTH = 999,
    MAX_FLASHES = 16,
    GENERATIONS = 8,
};

/* A unit's weapon, and how far it is through using it. */
typedef struct Arm {
    int32_t weapon;
    int32_t charge_ticks; /* 0 unless charging */
    int32_t uses_left;    /* of a round that is already paid for */
    int32_t reload_ticks;
    int32_t burst_left;
    bool is_guiding; /* a shell of its weapon */
    bool is_cocked;  /* its shot waits until the world stops holding fire */
    Fixed cocked_power;
    bool is_trigger_held;
    bool wants_switch; /* for the rules to grant, and clear */
    bool has_attacked; /* since the rules last cleared this */
} Arm;

typedef struct Unit {
    int32_t team;
    int32_t rank;   /* among the units of its team, from 0 */
    int32_t health; /* at 0 it is dying, and is gone once it lands */
    bool is_gone;
    bool is_asleep;
    Input input;
    bool is_poisoned;
    Motion motion;
    Rope rope;
    Arm arm;
    Fixed spin_degrees;

    int32_t unreported_damage;
    bool was_struck;       /* this tick, even if it did no damage */
    int32_t last_attacker; /* a unit, or NONE */

    Point home; /* the corner at which it respawns */
    int32_t respawn_tick;
    int32_t deaths;
    int32_t arrivals;              /* each time that it has come somewhere without moving there */
    Point trail[MAX_REWIND_TICKS]; /* its corner on recent ticks, indexed by tick */
} Unit;

/* A round body: a shell, or anything else that rolls. */
typedef struct Body {
    bool is_live;
    bool is_asleep;
    int32_t generation; /* tells it from the last body in the same place of the pool */
    int32_t shell;
    int32_t owner; /* a unit, or NONE */
    bool has_left_owner;
    Vec position, velocity;
    int32_t radius;
    Fixed bounce;
    int32_t fuse_ticks; /* 0 unless it is lit */
    int32_t age_ticks;
    int32_t damage; /* that it has taken */
    int32_t pulses;
    bool is_busy; /* it has something to shoot at */
    Angle heading;
    Point target;
    int32_t carrier;    /* the unit that it is stuck to, or NONE */
    int32_t grip_ticks; /* a digger is held by the land for this much longer; a hopper counts its tries at a wall */

    int32_t bounces;
    Vec normal;   /* at its last contact */
    Point anchor; /* it has stayed close to this for `still_contacts`; a hopper, close to its x */
    int32_t still_contacts;
} Body;

typedef struct Team {
    int32_t alliance;
    int8_t ammo[MAX_WEAPONS];
} Team;

/* The light of an explosion. */
typedef struct Flash {
    Point at;
    int32_t radius;
    int32_t ends_tick;
} Flash;

typedef struct World {
    int32_t tick;
    Random random;
    Fixed gust; /* on top of the steady wind */
    int32_t water_level;
    int32_t low_gravity_ticks;
    bool holds_fire;                  /* attacks are cocked, to leave together when this is cleared */
    bool is_quiet;                    /* nothing that matters moved on the last tick */
    bool has_new_land;                /* which may have buried something */
    int32_t body_claims;              /* live bodies, and those that they will make */
    uint64_t solids[MAX_BODIES / 64]; /* a bit for each body that shots can meet */
    int32_t flash_count;
    Flash flashes[MAX_FLASHES];

    int32_t team_count, unit_count;
    int32_t body_count; /* no body from here on is live */
    Team teams[MAX_TEAMS];
    Unit units[MAX_UNITS];
    Body bodies[MAX_BODIES];
} World;

/* What every part of a step works on. */
typedef struct Sim {
    World *world;
    Map *map;
    const Physics *physics;
    Events *events;
} Sim;

/* Advances one tick. It reads no clock, allocates nothing, and tells of all that happened through the events. */
void world_step(Sim *sim);

/* Copies only the parts of the pools that are in use. */
void world_copy(World *copy, const World *world);

/* Does the shape come within `margin` pixels of any unit's box? */
bool world_has_unit_near(const World *world, const Shape *shape, int margin);

/* Changes the land, tells of it, and wakes what it may have disturbed. */
void sim_stamp(Sim *sim, Stamp stamp);

static inline void sim_tell(Sim *sim, Event event)
{
    events_add(sim->events, &event);
}

static inline Fixed world_gravity(const World *world, const Physics *physics)
{
    return world->low_gravity_ticks ? physics->gravity * 2 / 5 : physics->gravity;
}

static inline Surroundings world_surroundings(const World *world, const Terrain *terrain, const Physics *physics)
{
    return (Surroundings){terrain, physics, physics->wind + world->gust, world_gravity(world, physics)};
}

static inline Surroundings sim_surroundings(const Sim *sim)
{
    return world_surroundings(sim->world, sim->map->terrain, sim->physics);
}

/* The first solid body from this place in the pool on, or NULL. */
static inline const Body *world_next_solid(const World *world, int from)
{
    for (; from < world->body_count; from = (from | 63) + 1) {
        uint64_t rest = world->solids[from >> 6] >> (from & 63);
        if (rest)
            return &world->bodies[from + __builtin_ctzll(rest)];
    }
    return NULL;
}

static inline bool unit_is_alive(const Unit *unit)
{
    return unit->health > 0;
}

static inline bool world_are_allies(const World *world, int team, int other_team)
{
    return world->teams[team].alliance == world->teams[other_team].alliance;
}

static inline int world_unit_index(const World *world, const Unit *unit)
{
    return (int)(unit - world->units);
}

static inline Point body_centre(const Body *body)
{
    return vec_round(body->position);
}

static inline Rect body_box(const Body *body)
{
    return rect_around(body_centre(body), body->radius);
}

#define FOR_EACH_UNIT(unit, world)                                                                                     \
    for (__typeof__(&(world)->units[0]) unit = (world)->units; unit < (world)->units + (world)->unit_count; unit++)
#define FOR_EACH_BODY(body, world)                                                                                     \
    for (__typeof__(&(world)->bodies[0]) body = (world)->bodies; body < (world)->bodies + (world)->body_count; body++)
#define FOR_EACH_SOLID(body, world)                                                                                    \
    for (const Body *body = world_next_solid(world, 0); body;                                                          \
         body = world_next_solid(world, (int)(body - (world)->bodies) + 1))
