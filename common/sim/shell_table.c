/* All that flies, rolls or lies about. */
#include "sim/shell_ids.h"

#define FLAMES(number, pace) .spawn = {SHELL_FLAME, .count = (number), .spread_degrees = 130, .speed = FIXED(pace)}
#define BURN                                                                                                           \
    .pulse = {.gap_ticks = 14,                                                                                         \
              .effect = {.blast = {.damage = 2, .reach = 16, .impulse = FIXED(0.9), .is_silent = true}}}
#define MISSILE .light_radius = 50, .look = LOOK_POINTS_AHEAD, .leaves_smoke = true
#define CRATE                                                                                                          \
    .radius = 8, .bounce = FIXED(0.1), .skid = FIXED(0.6), .health = 20, .is_harmless = true, .look = LOOK_UPRIGHT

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
