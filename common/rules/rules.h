/* The values that make one match differ from another. RULE_FIELDS declares each once, for files, the lobby, the
 * protocol and the manual. */
#pragma once

#include "base/field.h"
#include "sim/physics.h"
#include "sim/weapon.h"

typedef enum ModeKind {
    MODE_TURNS,
    MODE_SIMULTANEOUS,
    MODE_REALTIME,
    MODE_RACE,
    MODE_COUNT,
} ModeKind;

enum {
    MAX_MAP_NAME = 48
};

typedef struct Rules {
    char name[32];
    char about[96];
    char map[MAX_MAP_NAME];
    ModeKind mode;
    int32_t quick_teams;

    int32_t units;
    int32_t turn_ticks, retreat_ticks;
    Fixed gust;
    int32_t sudden_death_round, water_rise, health_drain;

    int32_t mines, barrels, crate_percent;
    int32_t poison_damage;

    int32_t time_limit_ticks;
    int32_t score_limit;
    int32_t regrow_ticks;
    int32_t finish_ticks;
    bool practice;

    Physics physics;
    int8_t ammo[MAX_WEAPONS];
} Rules;

/* All but the ammunition. */
extern const Field RULE_FIELDS[];

/* The whole struct. */
extern const Field RULES_FIELDS[];

Rules rules_default(void);
