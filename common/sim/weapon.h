/* Weapons and their shells are rows of data, composed from the behaviours named here. weapon_table.c holds the rows;
 * no other code knows one weapon from another. */
#pragma once

#include "sim/motion.h"
#include "terrain/terrain.h"

enum {
    MAX_WEAPONS = 96,
    MAX_SHELLS = 64,
    NO_SHELL = 0,
    ENDLESS_AMMO = -1,
    MAX_AMMO = 99,
};

/* Damage and impulse fall linearly from the centre to nothing at `reach`. */
typedef struct Blast {
    int32_t damage, reach;
    Fixed impulse;
    int32_t crater_radius;
} Blast;

/* New land: a capsule that lies along the aim. */
typedef struct Build {
    int32_t length, radius;
    Material material;
} Build;

/* More shells, fanned out away from the land. */
typedef struct Spawn {
    int32_t shell, count, spread_degrees;
    Fixed speed;
} Spawn;

typedef struct Gear {
    MoveMode mode;
    int32_t fuel_ticks;
} Gear;

/* What happens where a weapon takes effect. Parts left zero do nothing. */
typedef struct Effect {
    Blast blast;
    Build build;
    Spawn spawn;
    Gear gear; /* for the user */
} Effect;

typedef enum Trigger {
    TRIGGER_IMPACT = 1 << 0, /* on land or a unit */
    TRIGGER_FUSE = 1 << 1,
} Trigger;

typedef struct Shell {
    const char *key; /* names its art */
    int32_t radius;
    Fixed bounce; /* the share of its speed into the land that it keeps */
    Fixed skid;   /* the share of its speed along the land that a bounce takes */
    Fixed wind;   /* how much of the wind it feels */
    int32_t triggers;
    int32_t fuse_ticks; /* 0 lets the player set it */
    Effect effect;
    int32_t light_radius;
    bool is_harmless; /* a turn does not wait for it */
    bool points_ahead, leaves_smoke;
} Shell;

typedef enum Launch {
    LAUNCH_THROW,   /* a shell, as hard as the shot was charged */
    LAUNCH_HITSCAN, /* the effect, at the first thing along the aim */
    LAUNCH_PLACE,   /* the effect, at the target */
    LAUNCH_SELF,    /* the effect, on the user */
    LAUNCH_COUNT,
} Launch;

/* The rows of the weapon menu. */
typedef enum Family {
    FAMILY_LAUNCHED,
    FAMILY_THROWN,
    FAMILY_GUNS,
    FAMILY_CLOSE,
    FAMILY_PLACED,
    FAMILY_STEERED,
    FAMILY_SKY,
    FAMILY_TERRAIN,
    FAMILY_MOVEMENT,
    FAMILY_TURN,
    FAMILY_COUNT,
} Family;

typedef struct Weapon {
    const char *key; /* names it in files and names its art */
    const char *name, *about;
    Family family;
    Launch launch;
    int32_t shell;
    Effect effect;
    int32_t range;
    int32_t extra_uses; /* shots after the first that one round gives */
    int32_t reload_ticks;
    int32_t ammo; /* at the start, unless the rules say otherwise */
    bool keeps_turn;
} Weapon;

extern const Weapon WEAPONS[];
extern const int WEAPON_COUNT;
extern const Shell SHELLS[];
extern const int SHELL_COUNT;

/* Numbers from outside may lie past the end of a table. They read as its first row, and have an empty key. */
static inline const Weapon *weapon_get(int weapon)
{
    return &WEAPONS[weapon < WEAPON_COUNT ? weapon : 0];
}

static inline const Shell *shell_get(int shell)
{
    return &SHELLS[shell < SHELL_COUNT ? shell : NO_SHELL];
}

const char *family_name(int family);
const char *weapon_key(int weapon);
const char *shell_key(int shell);

/* NONE, with an error that suggests the nearest name, if there is no such weapon. */
int weapon_find(const char *key, Error *error);

bool weapon_is_charged(const Weapon *weapon);
bool weapon_has_fuse(const Weapon *weapon);
bool weapon_needs_target(const Weapon *weapon);
bool weapon_is_aimed(const Weapon *weapon);

/* How many bodies the effect can come to make, counting those that they make in turn. */
int effect_body_count(const Effect *effect);
