/* The arsenal. */
#include "sim/weapon.h"

enum {
    SHELL_ROCKET = NO_SHELL + 1,
    SHELL_GRENADE,
    SHELL_CLUSTER_BOMB,
    SHELL_FRAGMENT,
    SHELL_FLARE,
};

#define BLAST(full, crater)                                                                                            \
    .blast = {.damage = (full), .reach = 2 * (crater), .impulse = FIXED(0.14 * (full)), .crater_radius = (crater)}
#define AFTER(seconds) ((int)((seconds)*TICKS_PER_SECOND))

const Shell SHELLS[] = {
    [NO_SHELL] = {.key = "ball"},
    [SHELL_ROCKET] =
        {
            .key = "rocket",
            .radius = 2,
            .wind = FIXED(1),
            .triggers = TRIGGER_IMPACT,
            .effect = {BLAST(50, 50)},
            .light_radius = 50,
            .points_ahead = true,
            .leaves_smoke = true,
        },
    [SHELL_GRENADE] =
        {
            .key = "grenade",
            .radius = 4,
            .bounce = FIXED(0.45),
            .skid = FIXED(0.25),
            .triggers = TRIGGER_FUSE,
            .effect = {BLAST(50, 50)},
            .light_radius = 30,
        },
    [SHELL_CLUSTER_BOMB] =
        {
            .key = "cluster_bomb",
            .radius = 4,
            .bounce = FIXED(0.35),
            .skid = FIXED(0.3),
            .triggers = TRIGGER_FUSE,
            .effect = {BLAST(20, 20), .spawn = {SHELL_FRAGMENT, .count = 5, .spread_degrees = 60, .speed = FIXED(5)}},
            .light_radius = 30,
        },
    [SHELL_FRAGMENT] =
        {
            .key = "fragment",
            .radius = 2,
            .triggers = TRIGGER_IMPACT,
            .effect = {BLAST(20, 20)},
            .points_ahead = true,
        },
    [SHELL_FLARE] =
        {
            .key = "flare",
            .radius = 3,
            .bounce = FIXED(0.2),
            .skid = FIXED(0.5),
            .triggers = TRIGGER_FUSE,
            .fuse_ticks = AFTER(60),
            .light_radius = 280,
            .is_harmless = true,
            .leaves_smoke = true,
        },
};

const Weapon WEAPONS[] = {
    {
        .key = "rocket",
        .name = "Rocket",
        .about = "Explodes on impact. Mind the wind.",
        .family = FAMILY_LAUNCHED,
        .launch = LAUNCH_THROW,
        .shell = SHELL_ROCKET,
        .reload_ticks = AFTER(0.9),
        .ammo = ENDLESS_AMMO,
    },
    {
        .key = "grenade",
        .name = "Grenade",
        .about = "Bounces until its fuse runs out. Ignores the wind.",
        .family = FAMILY_THROWN,
        .launch = LAUNCH_THROW,
        .shell = SHELL_GRENADE,
        .reload_ticks = AFTER(0.9),
        .ammo = ENDLESS_AMMO,
    },
    {
        .key = "cluster_bomb",
        .name = "Cluster bomb",
        .about = "Bursts into five bomblets.",
        .family = FAMILY_THROWN,
        .launch = LAUNCH_THROW,
        .shell = SHELL_CLUSTER_BOMB,
        .reload_ticks = AFTER(2),
        .ammo = 4,
    },
    {
        .key = "shotgun",
        .name = "Shotgun",
        .about = "Two straight shots, and you can move between them.",
        .family = FAMILY_GUNS,
        .launch = LAUNCH_HITSCAN,
        .effect = {.blast = {.damage = 25, .reach = 24, .impulse = FIXED(3), .crater_radius = 12}},
        .range = 700,
        .extra_uses = 1,
        .reload_ticks = AFTER(1.6),
        .ammo = ENDLESS_AMMO,
    },
    {
        .key = "girder",
        .name = "Girder",
        .about = "Builds a bridge, a ramp or a shield nearby.",
        .family = FAMILY_TERRAIN,
        .launch = LAUNCH_PLACE,
        .effect = {.build = {.length = 84, .radius = 4, .material = MATERIAL_GIRDER}},
        .range = 200,
        .reload_ticks = AFTER(0.5),
        .ammo = 3,
        .keeps_turn = true,
    },
    {
        .key = "jetpack",
        .name = "Jetpack",
        .about = "Steer to fly while the fuel lasts. Jump to take it off.",
        .family = FAMILY_MOVEMENT,
        .launch = LAUNCH_SELF,
        .effect = {.gear = {MOVE_THRUST, AFTER(5)}},
        .reload_ticks = AFTER(0.3),
        .ammo = 2,
        .keeps_turn = true,
    },
    {
        .key = "hover_pack",
        .name = "Hover pack",
        .about = "Slow and steady flight: a firing platform in the sky.",
        .family = FAMILY_MOVEMENT,
        .launch = LAUNCH_SELF,
        .effect = {.gear = {MOVE_HOVER, AFTER(8)}},
        .reload_ticks = AFTER(0.3),
        .ammo = 1,
        .keeps_turn = true,
    },
    {
        .key = "flare",
        .name = "Flare",
        .about = "Lights the dark for everyone, for a minute.",
        .family = FAMILY_TURN,
        .launch = LAUNCH_THROW,
        .shell = SHELL_FLARE,
        .reload_ticks = AFTER(0.5),
        .keeps_turn = true,
    },
};

const int SHELL_COUNT = COUNT_OF(SHELLS);
const int WEAPON_COUNT = COUNT_OF(WEAPONS);

_Static_assert(COUNT_OF(SHELLS) <= MAX_SHELLS && COUNT_OF(WEAPONS) <= MAX_WEAPONS, "raise the limits in weapon.h");
