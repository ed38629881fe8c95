/* Weapons and their shells are rows of data, composed from the behaviours named here. weapon_table.c holds the
 * rows; no other code knows one weapon from another. */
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
    bool is_silent; /* a burn rather than an explosion */
} Blast;

/* Strikes all but the user within `reach`, in full, and throws them along the aim. */
typedef struct Blow {
    int32_t damage, reach;
    Fixed impulse;
} Blow;

/* New land: a capsule that lies along the aim. */
typedef struct Build {
    int32_t length, radius;
    Material material;
} Build;

/* A tunnel from the user along the aim, whose floor is at the user's feet. */
typedef struct Cut {
    int32_t length, radius;
} Cut;

typedef enum SpawnAim {
    SPAWN_UP,
    SPAWN_AHEAD,
    SPAWN_BACK,
} SpawnAim;

/* More shells, in a fan. */
typedef struct Spawn {
    int32_t shell, count, spread_degrees;
    Fixed speed;
    SpawnAim aim;
} Spawn;

typedef struct Gear {
    MoveMode mode;
    int32_t fuel_ticks;
} Gear;

/* What happens where a weapon takes effect. Parts left zero do nothing. */
typedef struct Effect {
    Blast blast;
    Blow blow;
    Build build;
    Cut cut;
    Spawn spawn;
    int32_t poison_radius;
    int32_t low_gravity_ticks;

    /* For the user. */
    Gear gear;
    Fixed leap; /* along the aim */
    bool teleports, switches_unit;
} Effect;

/* What moves a shell, besides gravity and wind. These can be combined. */
typedef enum Drive {
    DRIVE_HOME = 1 << 0,  /* toward its target, after a moment */
    DRIVE_STEER = 1 << 1, /* by its owner's left and right */
    DRIVE_DIG = 1 << 2,
    DRIVE_HOP = 1 << 3,   /* along the ground */
    DRIVE_STICK = 1 << 4, /* to the first land or unit that it touches */
    DRIVE_FLOAT = 1 << 5, /* it stays where it is put */
} Drive;

typedef enum Trigger {
    TRIGGER_IMPACT = 1 << 0, /* on land, a unit or a solid body */
    TRIGGER_FUSE = 1 << 1,
    TRIGGER_REST = 1 << 2,
    TRIGGER_PROXIMITY = 1 << 3,
    TRIGGER_REMOTE = 1 << 4, /* its team fires the same weapon again */
} Trigger;

typedef enum Gift {
    GIFT_NONE,
    GIFT_WEAPON,
    GIFT_TOOL,
    GIFT_HEALTH,
} Gift;

/* An effect that repeats for as long as the shell lasts. */
typedef struct Pulse {
    int32_t gap_ticks;
    Effect effect;
    int32_t range; /* if set, it is a bullet at the nearest enemy in sight within this, and waits for one */
    int32_t count; /* if set, the shell goes off after this many */
} Pulse;

typedef enum ShellLook {
    LOOK_ROLLS,
    LOOK_POINTS_AHEAD,
    LOOK_UPRIGHT,
    LOOK_FLAME,
    LOOK_CLOUD,
} ShellLook;

typedef struct Shell {
    const char *key;
    const char *art; /* if it is not named by the key */
    int32_t radius;
    Fixed bounce; /* the share of its speed into the land that it keeps */
    Fixed skid;   /* the share of its speed along the land that a bounce takes */
    Fixed wind;   /* how much of the wind it feels */
    int32_t drives;
    Fixed speed;   /* of its drive */
    int32_t skips; /* off land or water, before an impact counts */

    int32_t triggers;
    int32_t fuse_ticks; /* 0 lets the player set it */
    int32_t health;     /* if set, it is solid, and goes off once it has taken this much damage */
    Effect effect;
    Pulse pulse;
    Gift gift;            /* for the first unit to touch it */
    int32_t barrier_half; /* if set, a wall this far to each side, which shots can pass only along its heading */

    int32_t light_radius;
    bool is_harmless; /* a turn does not wait for it */
    ShellLook look;
    bool leaves_smoke;
} Shell;

typedef enum Launch {
    LAUNCH_THROW,   /* a shell along the aim, as hard as the shot was charged unless it has a speed of its own */
    LAUNCH_DROP,    /* a shell, at the user's feet */
    LAUNCH_HITSCAN, /* the effect, at the first thing along the aim */
    LAUNCH_MELEE,   /* the effect, `range` along the aim */
    LAUNCH_STRIKE,  /* the effect's shells, from the sky over the target */
    LAUNCH_PLACE,   /* the effect, at the target */
    LAUNCH_SELF,    /* the effect, on the user */
    LAUNCH_COUNT,
} Launch;

/* More shots after the first, by themselves. The aim can move meanwhile. */
typedef struct Burst {
    int32_t count, gap_ticks, spread_degrees;
    bool walks_ahead;
} Burst;

/* Limits the aim to between two elevations. Both zero leaves it free. */
typedef struct Arc {
    Angle lowest, highest;
} Arc;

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
    Fixed speed;
    int32_t range;
    int32_t far_damage; /* added by a bullet that has gone 1,000 pixels, or in proportion */
    int32_t bore;       /* if set, a bullet goes through land and units, and leaves a hole of this radius */
    Arc arc;
    Burst burst;
    int32_t extra_uses; /* shots after the first that one round gives */
    int32_t reload_ticks;
    int32_t ammo;         /* at the start, unless the rules say otherwise */
    int32_t crate_weight; /* how often it is found; 0 for never */
    bool keeps_turn;
} Weapon;

extern const Weapon WEAPONS[];
extern const int WEAPON_COUNT;
extern const Shell SHELLS[];
extern const int SHELL_COUNT;

/* What lies about on a battlefield. */
extern const int MINE_SHELL, BARREL_SHELL;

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
bool weapon_does_harm(const Weapon *weapon);

/* Whether its attack goes on until the user sets its shell off. */
bool weapon_is_guided(const Weapon *weapon);

/* The elevation, kept within the weapon's arc. */
Angle weapon_elevation(const Weapon *weapon, Angle elevation);

/* The first shell with the gift; with GIFT_NONE, NO_SHELL. */
int shell_with_gift(Gift gift);

/* How many bodies the effect can come to make, counting those that they make in turn. */
int effect_body_count(const Effect *effect);
