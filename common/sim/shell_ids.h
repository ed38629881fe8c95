/* What the two tables of the arsenal share. Nothing else may include this. */
#pragma once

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
