/* The arsenal: every shell, and then every weapon. No other code knows one from another. */
#include "sim/weapon.h"

enum {
    SHELL_ROCKET = NO_SHELL + 1,
    SHELL_HOMING_MISSILE,
    SHELL_MORTAR,
    SHELL_DRILL_ROCKET,
    SHELL_DRILL_BIT,
    SHELL_NAPALM,
    SHELL_SKIPPER,
    SHELL_GRENADE,
    SHELL_CLUSTER_BOMB,
    SHELL_FRAGMENT,
    SHELL_STICKY_BOMB,
    SHELL_GAS_BOMB,
    SHELL_GAS,
    SHELL_FIREBOMB,
    SHELL_FLAME,
    SHELL_EMBER,
    SHELL_FLAME_JET,
    SHELL_HUGE_BOMB,
    SHELL_DYNAMITE,
    SHELL_MINE,
    SHELL_REMOTE_CHARGE,
    SHELL_SENTRY_TURRET,
    SHELL_WALKING_BOMB,
    SHELL_STEERED_MISSILE,
    SHELL_BURROWER,
    SHELL_STRIKE_BOMB,
    SHELL_NAPALM_BOMB,
    SHELL_DIRT_BALL,
    SHELL_SHIELD,
    SHELL_FLARE,
    SHELL_BARREL,
    SHELL_WEAPON_CRATE,
    SHELL_TOOL_CRATE,
    SHELL_HEALTH_CRATE,
};

#define BLAST(full, crater)                                                                                            \
    .blast = {.damage = (full), .reach = 2 * (crater), .impulse = FIXED(0.14 * (full)), .crater_radius = (crater)}
#define AFTER(seconds) ((int)((seconds)*TICKS_PER_SECOND))
#define FLAMES(number, pace) .spawn = {SHELL_FLAME, .count = (number), .spread_degrees = 130, .speed = FIXED(pace)}
#define BURN                                                                                                           \
    .pulse = {.gap_ticks = 14,                                                                                         \
              .effect = {.blast = {.damage = 2, .reach = 16, .impulse = FIXED(0.9), .is_silent = true}}}
#define MISSILE .light_radius = 50, .look = LOOK_POINTS_AHEAD, .leaves_smoke = true
#define CRATE                                                                                                          \
    .radius = 8, .bounce = FIXED(0.1), .skid = FIXED(0.6), .health = 20, .is_harmless = true, .look = LOOK_UPRIGHT

/* All that flies, rolls or lies about. */
// clang-format off
const Shell SHELLS[] = {
    [NO_SHELL] = {.key = "ball"},
    [SHELL_ROCKET] = {
        .key = "rocket", .radius = 2, .wind = FIXED(1), MISSILE,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(50, 50)},
    },
    [SHELL_HOMING_MISSILE] = {
        .key = "homing_missile", .radius = 2, .drives = DRIVE_HOME, .speed = FIXED(9), MISSILE,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(45, 42)},
    },
    [SHELL_MORTAR] = {
        .key = "mortar", .radius = 2, MISSILE,
        .triggers = TRIGGER_IMPACT,
        .effect = {BLAST(20, 22), .spawn = {SHELL_FRAGMENT, .count = 5, .spread_degrees = 50, .speed = FIXED(3.5), .aim = SPAWN_BACK}},
    },
    [SHELL_DRILL_ROCKET] = {
        .key = "drill_rocket", .radius = 2, .wind = FIXED(1), MISSILE,
        .triggers = TRIGGER_IMPACT, .effect = {.spawn = {SHELL_DRILL_BIT, .count = 1, .speed = FIXED(2), .aim = SPAWN_AHEAD}},
    },
    [SHELL_DRILL_BIT] = {
        .key = "drill_bit", .art = "drill_rocket", .radius = 3, .drives = DRIVE_DIG, .speed = FIXED(2), MISSILE,
        .triggers = TRIGGER_IMPACT | TRIGGER_FUSE, .fuse_ticks = AFTER(1.2), .effect = {BLAST(45, 45)},
    },
    [SHELL_NAPALM] = {
        .key = "napalm_shell", .radius = 2, .wind = FIXED(1), MISSILE,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(20, 24), FLAMES(8, 4.4)},
    },
    [SHELL_SKIPPER] = {
        .key = "skipping_shell", .radius = 3, .bounce = FIXED(0.75), .skid = FIXED(0.05), .skips = 3,
        .light_radius = 30, .look = LOOK_POINTS_AHEAD,
        .triggers = TRIGGER_IMPACT | TRIGGER_FUSE, .fuse_ticks = AFTER(9), .effect = {BLAST(45, 40)},
    },
    [SHELL_GRENADE] = {
        .key = "grenade", .radius = 4, .bounce = FIXED(0.45), .skid = FIXED(0.25), .light_radius = 30,
        .triggers = TRIGGER_FUSE, .effect = {BLAST(50, 50)},
    },
    [SHELL_CLUSTER_BOMB] = {
        .key = "cluster_bomb", .radius = 4, .bounce = FIXED(0.35), .skid = FIXED(0.3), .light_radius = 30,
        .triggers = TRIGGER_FUSE,
        .effect = {BLAST(20, 20), .spawn = {SHELL_FRAGMENT, .count = 5, .spread_degrees = 60, .speed = FIXED(5)}},
    },
    [SHELL_FRAGMENT] = {
        .key = "fragment", .radius = 2, .look = LOOK_POINTS_AHEAD,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(12, 18)},
    },
    [SHELL_STICKY_BOMB] = {
        .key = "sticky_bomb", .radius = 4, .drives = DRIVE_STICK, .light_radius = 30,
        .triggers = TRIGGER_FUSE, .effect = {BLAST(45, 40)},
    },
    [SHELL_GAS_BOMB] = {
        .key = "gas_bomb", .radius = 4, .bounce = FIXED(0.3), .skid = FIXED(0.35), .light_radius = 30,
        .triggers = TRIGGER_FUSE, .effect = {BLAST(15, 14), .spawn = {SHELL_GAS, .count = 1}},
    },
    [SHELL_GAS] = {
        .key = "gas", .radius = 1, .drives = DRIVE_FLOAT, .look = LOOK_CLOUD,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(2.5), .pulse = {.gap_ticks = 10, .effect = {.poison_radius = 75}},
    },
    [SHELL_FIREBOMB] = {
        .key = "firebomb", .radius = 3, .light_radius = 60, .leaves_smoke = true,
        .triggers = TRIGGER_IMPACT, .effect = {.spawn = {SHELL_FLAME, .count = 10, .spread_degrees = 110, .speed = FIXED(1.8)}},
    },
    [SHELL_FLAME] = {
        .key = "flame", .radius = 2, .skid = FIXED(0.5), .wind = FIXED(0.4), .light_radius = 70, .look = LOOK_FLAME, BURN,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(2.2),
        .effect = {.blast = {.reach = 1, .crater_radius = 6, .is_silent = true},
                   .spawn = {SHELL_EMBER, .count = 2, .spread_degrees = 110, .speed = FIXED(2.4)}},
    },
    [SHELL_EMBER] = {
        .key = "ember", .art = "flame", .radius = 2, .skid = FIXED(0.5), .wind = FIXED(0.4), .light_radius = 50,
        .look = LOOK_FLAME, BURN,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(1.2),
    },
    [SHELL_FLAME_JET] = {
        .key = "flame_jet", .art = "flame", .radius = 2, .wind = FIXED(0.4), .light_radius = 50, .look = LOOK_FLAME,
        .triggers = TRIGGER_IMPACT | TRIGGER_FUSE, .fuse_ticks = AFTER(0.7),
        .effect = {.blast = {.damage = 2, .reach = 14, .is_silent = true}, .spawn = {SHELL_EMBER, .count = 1, .speed = FIXED(1)}},
    },
    [SHELL_HUGE_BOMB] = {
        .key = "huge_bomb", .radius = 4, .bounce = FIXED(0.25), .skid = FIXED(0.3), .light_radius = 60,
        .triggers = TRIGGER_REST | TRIGGER_FUSE, .fuse_ticks = AFTER(12), .effect = {BLAST(100, 85)},
    },
    [SHELL_DYNAMITE] = {
        .key = "dynamite", .radius = 4, .bounce = FIXED(0.1), .skid = FIXED(0.8), .light_radius = 40, .look = LOOK_UPRIGHT,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(4), .effect = {BLAST(75, 65)},
    },
    [SHELL_MINE] = {
        .key = "mine", .radius = 4, .bounce = FIXED(0.3), .skid = FIXED(0.4), .look = LOOK_UPRIGHT,
        .triggers = TRIGGER_PROXIMITY, .effect = {BLAST(50, 42)},
    },
    [SHELL_REMOTE_CHARGE] = {
        .key = "remote_charge", .radius = 4, .bounce = FIXED(0.1), .skid = FIXED(0.8), .look = LOOK_UPRIGHT,
        .triggers = TRIGGER_REMOTE, .effect = {BLAST(60, 52)},
    },
    [SHELL_SENTRY_TURRET] = {
        .key = "sentry_turret", .radius = 4, .bounce = FIXED(0.1), .skid = FIXED(0.8), .health = 30, .look = LOOK_UPRIGHT,
        .pulse = {.gap_ticks = AFTER(0.7), .range = 260, .count = 5,
                  .effect = {.blast = {.damage = 9, .reach = 10, .impulse = FIXED(1), .crater_radius = 5}}},
        .effect = {BLAST(10, 14)},
    },
    [SHELL_WALKING_BOMB] = {
        .key = "walking_bomb", .radius = 4, .drives = DRIVE_HOP, .speed = FIXED(1.7), .light_radius = 40, .look = LOOK_UPRIGHT,
        .triggers = TRIGGER_REMOTE | TRIGGER_FUSE, .fuse_ticks = AFTER(8), .effect = {BLAST(70, 60)},
    },
    [SHELL_STEERED_MISSILE] = {
        .key = "steered_missile", .radius = 3, .drives = DRIVE_STEER, .speed = FIXED(4.5), MISSILE,
        .triggers = TRIGGER_IMPACT | TRIGGER_REMOTE | TRIGGER_FUSE, .fuse_ticks = AFTER(7), .effect = {BLAST(55, 48)},
    },
    [SHELL_BURROWER] = {
        .key = "burrower", .radius = 3, .drives = DRIVE_STEER | DRIVE_DIG, .speed = FIXED(1.6), .light_radius = 40,
        .look = LOOK_POINTS_AHEAD,
        .triggers = TRIGGER_IMPACT | TRIGGER_REMOTE | TRIGGER_FUSE, .fuse_ticks = AFTER(7), .effect = {BLAST(55, 48)},
    },
    [SHELL_STRIKE_BOMB] = {
        .key = "strike_bomb", .radius = 2, .light_radius = 30, .look = LOOK_POINTS_AHEAD,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(25, 28)},
    },
    [SHELL_NAPALM_BOMB] = {
        .key = "napalm_bomb", .radius = 2, .wind = FIXED(0.3), .light_radius = 40, .look = LOOK_POINTS_AHEAD,
        .triggers = TRIGGER_IMPACT, .effect = {BLAST(8, 12), FLAMES(4, 2.2)},
    },
    [SHELL_DIRT_BALL] = {
        .key = "dirt_ball", .radius = 4,
        .triggers = TRIGGER_IMPACT, .effect = {.build = {.radius = 48}},
    },
    [SHELL_SHIELD] = {
        .key = "shield", .radius = 1, .drives = DRIVE_FLOAT, .barrier_half = 42, .is_harmless = true,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(90),
    },
    [SHELL_FLARE] = {
        .key = "flare", .radius = 3, .bounce = FIXED(0.2), .skid = FIXED(0.5), .light_radius = 280, .is_harmless = true,
        .leaves_smoke = true,
        .triggers = TRIGGER_FUSE, .fuse_ticks = AFTER(60),
    },
    [SHELL_BARREL] = {
        .key = "barrel", .radius = 8, .bounce = FIXED(0.1), .skid = FIXED(0.5), .health = 20, .look = LOOK_UPRIGHT,
        .effect = {BLAST(75, 55), FLAMES(4, 4)},
    },
    [SHELL_WEAPON_CRATE] = {.key = "weapon_crate", CRATE, .gift = GIFT_WEAPON, .effect = {BLAST(25, 26)}},
    [SHELL_TOOL_CRATE] = {.key = "utility_crate", CRATE, .gift = GIFT_TOOL, .effect = {BLAST(10, 14)}},
    [SHELL_HEALTH_CRATE] = {.key = "health_crate", CRATE, .gift = GIFT_HEALTH, .effect = {BLAST(0, 10)}},
};
// clang-format on

const int SHELL_COUNT = COUNT_OF(SHELLS);
const int MINE_SHELL = SHELL_MINE;
const int BARREL_SHELL = SHELL_BARREL;

_Static_assert(COUNT_OF(SHELLS) <= MAX_SHELLS, "raise the limit in weapon.h");

/* In the order of the weapon menu. */
// clang-format off
const Weapon WEAPONS[] = {
    {
        .key = "rocket", .name = "Rocket", .family = FAMILY_LAUNCHED,
        .about = "Explodes on impact. Mind the wind.",
        .launch = LAUNCH_THROW, .shell = SHELL_ROCKET,
        .reload_ticks = AFTER(0.9), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "homing_missile", .name = "Homing missile", .family = FAMILY_LAUNCHED,
        .about = "Mark a spot, then fire it clear of the land. It finds its own way.",
        .launch = LAUNCH_THROW, .shell = SHELL_HOMING_MISSILE,
        .reload_ticks = AFTER(2.5), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "mortar", .name = "Mortar", .family = FAMILY_LAUNCHED,
        .about = "Needs no charging. Its bomblets spray back the way that it came.",
        .launch = LAUNCH_THROW, .shell = SHELL_MORTAR, .speed = FIXED(12),
        .reload_ticks = AFTER(1.8), .ammo = 3, .crate_weight = 3,
    },
    {
        .key = "drill_rocket", .name = "Drill rocket", .family = FAMILY_LAUNCHED,
        .about = "Bores into the land before it explodes.",
        .launch = LAUNCH_THROW, .shell = SHELL_DRILL_ROCKET,
        .reload_ticks = AFTER(1.5), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "napalm_shell", .name = "Napalm shell", .family = FAMILY_LAUNCHED,
        .about = "A small blast that flings fire far and wide.",
        .launch = LAUNCH_THROW, .shell = SHELL_NAPALM,
        .reload_ticks = AFTER(2.5), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "skipping_shell", .name = "Skipping shell", .family = FAMILY_LAUNCHED,
        .about = "Skips three times off land, and skims over water.",
        .launch = LAUNCH_THROW, .shell = SHELL_SKIPPER,
        .reload_ticks = AFTER(1.2), .ammo = 2, .crate_weight = 2,
    },
    {
        .key = "grenade", .name = "Grenade", .family = FAMILY_THROWN,
        .about = "Bounces until its fuse runs out. Ignores the wind.",
        .launch = LAUNCH_THROW, .shell = SHELL_GRENADE,
        .reload_ticks = AFTER(0.9), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "cluster_bomb", .name = "Cluster bomb", .family = FAMILY_THROWN,
        .about = "Bursts into five bomblets.",
        .launch = LAUNCH_THROW, .shell = SHELL_CLUSTER_BOMB,
        .reload_ticks = AFTER(2), .ammo = 3, .crate_weight = 3,
    },
    {
        .key = "sticky_bomb", .name = "Sticky bomb", .family = FAMILY_THROWN,
        .about = "Clings to the first wall, roof or unit that it touches.",
        .launch = LAUNCH_THROW, .shell = SHELL_STICKY_BOMB,
        .reload_ticks = AFTER(1.3), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "gas_bomb", .name = "Gas bomb", .family = FAMILY_THROWN,
        .about = "Poisons all near it, even through land, until they find a health crate.",
        .launch = LAUNCH_THROW, .shell = SHELL_GAS_BOMB,
        .reload_ticks = AFTER(2), .ammo = 1, .crate_weight = 2,
    },
    {
        .key = "firebomb", .name = "Firebomb", .family = FAMILY_THROWN,
        .about = "Breaks into a pool of fire that runs downhill.",
        .launch = LAUNCH_THROW, .shell = SHELL_FIREBOMB,
        .reload_ticks = AFTER(2.5), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "huge_bomb", .name = "Thunder egg", .family = FAMILY_THROWN,
        .about = "Waits until it lies still, and then takes half a hill with it.",
        .launch = LAUNCH_THROW, .shell = SHELL_HUGE_BOMB,
        .reload_ticks = AFTER(4), .ammo = 0, .crate_weight = 2,
    },
    {
        .key = "shotgun", .name = "Shotgun", .family = FAMILY_GUNS,
        .about = "Two straight shots, and you can move between them.",
        .launch = LAUNCH_HITSCAN, .range = 700, .extra_uses = 1,
        .effect = {.blast = {.damage = 25, .reach = 24, .impulse = FIXED(3), .crater_radius = 12}},
        .reload_ticks = AFTER(1.6), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "machine_gun", .name = "Machine gun", .family = FAMILY_GUNS,
        .about = "Twelve bullets that push. Sweep the aim while it fires.",
        .launch = LAUNCH_HITSCAN, .range = 600, .burst = {.count = 11, .gap_ticks = 5, .spread_degrees = 4},
        .effect = {.blast = {.damage = 4, .reach = 12, .impulse = FIXED(0.8), .crater_radius = 6}},
        .reload_ticks = AFTER(1.5), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "sniper_rifle", .name = "Sniper rifle", .family = FAMILY_GUNS,
        .about = "One bullet. The farther it flies, the harder it hits.",
        .launch = LAUNCH_HITSCAN, .range = 3000, .far_damage = 50,
        .effect = {.blast = {.damage = 25, .reach = 10, .impulse = FIXED(4), .crater_radius = 6}},
        .reload_ticks = AFTER(2), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "flamethrower", .name = "Flamethrower", .family = FAMILY_GUNS,
        .about = "A short stream of fire that the wind can turn.",
        .launch = LAUNCH_THROW, .shell = SHELL_FLAME_JET, .speed = FIXED(5.5),
        .burst = {.count = 15, .gap_ticks = 4, .spread_degrees = 8},
        .reload_ticks = AFTER(1.5), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "rail_gun", .name = "Rail gun", .family = FAMILY_GUNS,
        .about = "Goes through land and everyone in line. Only rock stops it.",
        .launch = LAUNCH_HITSCAN, .range = 900, .bore = 3,
        .effect = {.blow = {.damage = 35, .reach = 1, .impulse = FIXED(3)}},
        .reload_ticks = AFTER(3), .ammo = 1, .crate_weight = 2,
    },
    {
        .key = "bat", .name = "Bat", .family = FAMILY_CLOSE,
        .about = "Sends whoever is next to you flying along your aim.",
        .launch = LAUNCH_MELEE, .range = 12, .arc = {DEGREES(5), DEGREES(80)},
        .effect = {.blow = {.damage = 30, .reach = 14, .impulse = FIXED(10.5)}},
        .reload_ticks = AFTER(1), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "uppercut", .name = "Uppercut", .family = FAMILY_CLOSE,
        .about = "A leaping punch that goes through the roof too.",
        .launch = LAUNCH_MELEE, .range = 8, .arc = {DEGREES(72), DEGREES(72)},
        .effect = {.blow = {.damage = 30, .reach = 20, .impulse = FIXED(6.5)}, .cut = {52, 12}, .leap = FIXED(4.6)},
        .reload_ticks = AFTER(1), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "shove", .name = "Shove", .family = FAMILY_CLOSE,
        .about = "Does no harm. The drop might.",
        .launch = LAUNCH_MELEE, .range = 10, .arc = {DEGREES(25), DEGREES(25)},
        .effect = {.blow = {.reach = 12, .impulse = FIXED(3.6)}},
        .reload_ticks = AFTER(0.6), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "dynamite", .name = "Dynamite", .family = FAMILY_PLACED,
        .about = "Put it down and run: you have four seconds.",
        .launch = LAUNCH_DROP, .shell = SHELL_DYNAMITE,
        .reload_ticks = AFTER(2.5), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "mine", .name = "Mine", .family = FAMILY_PLACED,
        .about = "Arms itself, then waits for anyone to come close.",
        .launch = LAUNCH_DROP, .shell = SHELL_MINE,
        .reload_ticks = AFTER(1.5), .ammo = 2, .crate_weight = 2,
    },
    {
        .key = "remote_charge", .name = "Remote charge", .family = FAMILY_PLACED,
        .about = "Fire to plant it. Fire again, in this turn or any other, to set it off.",
        .launch = LAUNCH_DROP, .shell = SHELL_REMOTE_CHARGE,
        .reload_ticks = AFTER(0.6), .ammo = 1, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "sentry_turret", .name = "Sentry turret", .family = FAMILY_PLACED,
        .about = "Stands guard, with five bullets for any enemy that it sees.",
        .launch = LAUNCH_DROP, .shell = SHELL_SENTRY_TURRET,
        .reload_ticks = AFTER(2), .ammo = 1, .crate_weight = 2,
    },
    {
        .key = "walking_bomb", .name = "Wind-up beetle", .family = FAMILY_STEERED,
        .about = "Hops off over the land. Fire again to set it off.",
        .launch = LAUNCH_DROP, .shell = SHELL_WALKING_BOMB,
        .reload_ticks = AFTER(2), .ammo = 1, .crate_weight = 3,
    },
    {
        .key = "steered_missile", .name = "Steered missile", .family = FAMILY_STEERED,
        .about = "Left and right turn it. Fire again to set it off.",
        .launch = LAUNCH_THROW, .shell = SHELL_STEERED_MISSILE, .speed = FIXED(4.5),
        .reload_ticks = AFTER(2), .ammo = 0, .crate_weight = 3,
    },
    {
        .key = "burrower", .name = "Burrower", .family = FAMILY_STEERED,
        .about = "Aim it into the ground and steer it under them. Fire again to set it off.",
        .launch = LAUNCH_THROW, .shell = SHELL_BURROWER, .speed = FIXED(3),
        .reload_ticks = AFTER(2), .ammo = 1, .crate_weight = 2,
    },
    {
        .key = "air_strike", .name = "Air strike", .family = FAMILY_SKY,
        .about = "Five bombs on the spot that you pick. No use under a roof.",
        .launch = LAUNCH_STRIKE, .effect = {.spawn = {SHELL_STRIKE_BOMB, .count = 5}},
        .reload_ticks = AFTER(4), .ammo = 1, .crate_weight = 2,
    },
    {
        .key = "napalm_strike", .name = "Napalm strike", .family = FAMILY_SKY,
        .about = "Lays a carpet of fire, which drifts with the wind.",
        .launch = LAUNCH_STRIKE, .effect = {.spawn = {SHELL_NAPALM_BOMB, .count = 4}},
        .reload_ticks = AFTER(4), .ammo = 0, .crate_weight = 2,
    },
    {
        .key = "mine_drop", .name = "Mine drop", .family = FAMILY_SKY,
        .about = "Scatters four live mines from the sky.",
        .launch = LAUNCH_STRIKE, .effect = {.spawn = {SHELL_MINE, .count = 4}},
        .reload_ticks = AFTER(4), .ammo = 0, .crate_weight = 2,
    },
    {
        .key = "girder", .name = "Girder", .family = FAMILY_TERRAIN,
        .about = "Builds a bridge, a ramp or a roof nearby.",
        .launch = LAUNCH_PLACE, .range = 200,
        .effect = {.build = {.length = 84, .radius = 4, .material = MATERIAL_GIRDER}},
        .reload_ticks = AFTER(0.5), .ammo = 3, .crate_weight = 3, .keeps_turn = true,
    },
    {
        .key = "dirt_ball", .name = "Dirt ball", .family = FAMILY_TERRAIN,
        .about = "Makes a hill where it lands, and buries whoever is there.",
        .launch = LAUNCH_THROW, .shell = SHELL_DIRT_BALL,
        .reload_ticks = AFTER(1), .ammo = 2, .crate_weight = 2,
    },
    {
        .key = "blowtorch", .name = "Blowtorch", .family = FAMILY_TERRAIN,
        .about = "Tunnels ahead while you aim up or down. Fire again to stop.",
        .launch = LAUNCH_MELEE, .range = 12, .arc = {DEGREES(-30), DEGREES(30)},
        .burst = {.count = 30, .gap_ticks = 6, .walks_ahead = true},
        .effect = {.blow = {.damage = 1, .reach = 8, .impulse = FIXED(1.6)}, .cut = {16, 12}},
        .reload_ticks = AFTER(1), .ammo = 3, .crate_weight = 2,
    },
    {
        .key = "drill", .name = "Drill", .family = FAMILY_TERRAIN,
        .about = "Digs straight down. Fire again to stop.",
        .launch = LAUNCH_MELEE, .range = 14, .arc = {DEGREES(-90), DEGREES(-90)},
        .burst = {.count = 20, .gap_ticks = 8},
        .effect = {.blow = {.damage = 2, .reach = 8, .impulse = FIXED(1)}, .cut = {9, 11}},
        .reload_ticks = AFTER(1), .ammo = 3, .crate_weight = 2,
    },
    {
        .key = "shield", .name = "One-way shield", .family = FAMILY_TERRAIN,
        .about = "Your shots pass out through it. Theirs bounce off.",
        .launch = LAUNCH_MELEE, .range = 34,
        .effect = {.spawn = {SHELL_SHIELD, .count = 1, .aim = SPAWN_AHEAD}},
        .reload_ticks = AFTER(0.5), .ammo = 1, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "rope", .name = "Rope", .family = FAMILY_MOVEMENT,
        .about = "Swing and climb. Jump lets go, and shoots it again in mid-air.",
        .launch = LAUNCH_SELF, .effect = {.gear = {MOVE_ROPE}},
        .reload_ticks = AFTER(0.1), .ammo = 5, .crate_weight = 4, .keeps_turn = true,
    },
    {
        .key = "jetpack", .name = "Jetpack", .family = FAMILY_MOVEMENT,
        .about = "Steer to fly while the fuel lasts. Jump to take it off.",
        .launch = LAUNCH_SELF, .effect = {.gear = {MOVE_THRUST, AFTER(5)}},
        .reload_ticks = AFTER(0.3), .ammo = 2, .crate_weight = 3, .keeps_turn = true,
    },
    {
        .key = "hover_pack", .name = "Hover pack", .family = FAMILY_MOVEMENT,
        .about = "Slow and steady flight: a firing platform in the sky.",
        .launch = LAUNCH_SELF, .effect = {.gear = {MOVE_HOVER, AFTER(8)}},
        .reload_ticks = AFTER(0.3), .ammo = 1, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "parachute", .name = "Parachute", .family = FAMILY_MOVEMENT,
        .about = "Opens by itself in a long fall, and rides the wind.",
        .launch = LAUNCH_SELF, .effect = {.gear = {MOVE_PARACHUTE, .fuel_ticks = 1}},
        .reload_ticks = AFTER(0.3), .ammo = 2, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "teleport", .name = "Teleport", .family = FAMILY_MOVEMENT,
        .about = "Takes you to any free spot on the map.",
        .launch = LAUNCH_PLACE, .effect = {.teleports = true},
        .reload_ticks = AFTER(3), .ammo = 2, .crate_weight = 3,
    },
    {
        .key = "skip", .name = "Skip", .family = FAMILY_TURN,
        .about = "Ends your turn.",
        .launch = LAUNCH_SELF,
        .reload_ticks = AFTER(0.1), .ammo = ENDLESS_AMMO,
    },
    {
        .key = "switch_unit", .name = "Switch unit", .family = FAMILY_TURN,
        .about = "Takes your next unit instead. Any number of switches in a turn cost one.",
        .launch = LAUNCH_SELF, .effect = {.switches_unit = true},
        .reload_ticks = AFTER(0.1), .ammo = 3, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "low_gravity", .name = "Low gravity", .family = FAMILY_TURN,
        .about = "Until the turn is over, everything jumps and flies much farther.",
        .launch = LAUNCH_SELF, .effect = {.low_gravity_ticks = AFTER(30)},
        .reload_ticks = AFTER(0.3), .ammo = 1, .crate_weight = 2, .keeps_turn = true,
    },
    {
        .key = "flare", .name = "Flare", .family = FAMILY_TURN,
        .about = "Lights the dark for everyone, for a minute.",
        .launch = LAUNCH_THROW, .shell = SHELL_FLARE,
        .reload_ticks = AFTER(0.5), .ammo = 0, .keeps_turn = true,
    },
};
// clang-format on

const int WEAPON_COUNT = COUNT_OF(WEAPONS);

_Static_assert(COUNT_OF(WEAPONS) <= MAX_WEAPONS, "raise the limit in weapon.h");
