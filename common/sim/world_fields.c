#include "sim/world_fields.h"

#define TICK RANGE(0, INT32_MAX / 2)
#define UNIT_OR_NONE RANGE(NONE, MAX_UNITS - 1)
#define PLACE RANGE(FIXED(-SKY_HEIGHT - 64), FIXED(MAX_TERRAIN_SIDE + SIDE_MARGIN + 64))
#define SPEED RANGE(-MAX_SPEED, MAX_SPEED)

static const Field MOTION_FIELDS[] = {
    {AT(Motion, position.x), PLACE},
    {AT(Motion, position.y), PLACE},
    {AT(Motion, velocity.x), SPEED},
    {AT(Motion, velocity.y), SPEED},
    {AT(Motion, stride), RANGE(-FIXED_HALF, FIXED_HALF)},
    {AT(Motion, mode), CHOICE(MOVE_MODE_COUNT, move_mode_name)},
    {AT(Motion, footing), CHOICE(FOOTING_COUNT, footing_name)},
    {AT(Motion, is_tumbling), FLAG},
    {AT(Motion, facing), RANGE(-1, 1)},
    {AT(Motion, held), RANGE(0, BUTTONS_ALL)},
    {AT(Motion, fuel_ticks), RANGE(ENDLESS_FUEL, MAX_FUEL_TICKS)},
    {0},
};

static const Field ROPE_POINT_FIELDS[] = {
    {AT(RopePoint, x), RANGE(INT16_MIN, INT16_MAX)},
    {AT(RopePoint, y), RANGE(INT16_MIN, INT16_MAX)},
    {0},
};

static const Field ARM_FIELDS[] = {
    {AT(Arm, weapon), CHOICE(MAX_WEAPONS, weapon_key)},
    {AT(Arm, charge_ticks), RANGE(0, 1023)},
    {AT(Arm, uses_left), RANGE(0, 15)},
    {AT(Arm, reload_ticks), RANGE(0, 1023)},
    {AT(Arm, burst_left), RANGE(0, 255)},
    {AT(Arm, is_guiding), FLAG},
    {AT(Arm, is_cocked), FLAG},
    {AT(Arm, cocked_power), DECIMAL(0, 1)},
    {AT(Arm, wants_switch), FLAG},
    {AT(Arm, is_trigger_held), FLAG},
    {AT(Arm, has_attacked), FLAG},
    {0},
};

static const Field UNIT_FIELDS[] = {
    {AT(Unit, team), RANGE(0, MAX_TEAMS - 1)},
    {AT(Unit, rank), RANGE(0, MAX_TEAM_UNITS - 1)},
    {AT(Unit, health), RANGE(0, MAX_HEALTH)},
    {AT(Unit, is_gone), FLAG},
    {AT(Unit, is_asleep), FLAG},
    {AT(Unit, input), GROUP(INPUT_FIELDS)},
    {AT(Unit, motion), GROUP(MOTION_FIELDS)},
    {AT(Unit, is_poisoned), FLAG},
    {AT(Unit, rope.clockwise), RANGE(0, (1 << MAX_ROPE_POINTS) - 1)},
    {LIST_AT(Unit, rope.points, rope.count), GROUP(ROPE_POINT_FIELDS)},
    {AT(Unit, arm), GROUP(ARM_FIELDS)},
    {AT(Unit, spin_degrees), DECIMAL(-24000, 24000)},
    {AT(Unit, unreported_damage), RANGE(0, MAX_HEALTH)},
    {AT(Unit, was_struck), FLAG},
    {AT(Unit, last_attacker), UNIT_OR_NONE},
    {AT(Unit, home), GROUP(POINT_FIELDS)},
    {AT(Unit, respawn_tick), TICK},
    {AT(Unit, deaths), TICK},
    {AT(Unit, arrivals), TICK},
    {ARRAY_AT(Unit, trail), GROUP(POINT_FIELDS)},
    {0},
};

static const Field BODY_FIELDS[] = {
    {AT(Body, is_live), FLAG},
    {AT(Body, is_asleep), FLAG},
    {AT(Body, generation), RANGE(0, GENERATIONS - 1)},
    {AT(Body, shell), CHOICE(MAX_SHELLS, shell_key)},
    {AT(Body, owner), UNIT_OR_NONE},
    {AT(Body, has_left_owner), FLAG},
    {AT(Body, position.x), PLACE},
    {AT(Body, position.y), PLACE},
    {AT(Body, velocity.x), DECIMAL(-128, 128)},
    {AT(Body, velocity.y), DECIMAL(-128, 128)},
    {AT(Body, radius), RANGE(1, 63)},
    {AT(Body, bounce), DECIMAL(0, 1)},
    {AT(Body, fuse_ticks), RANGE(0, UINT16_MAX)},
    {AT(Body, age_ticks), TICK},
    {AT(Body, damage), RANGE(0, UINT16_MAX)},
    {AT(Body, pulses), TICK},
    {AT(Body, is_busy), FLAG},
    {AT(Body, heading), RANGE(0, ANGLE_TURN - 1)},
    {AT(Body, target), GROUP(POINT_FIELDS)},
    {AT(Body, carrier), UNIT_OR_NONE},
    {AT(Body, grip_ticks), RANGE(0, 255)},
    {AT(Body, bounces), TICK},
    {AT(Body, normal.x), DECIMAL(-2, 2)},
    {AT(Body, normal.y), DECIMAL(-2, 2)},
    {AT(Body, anchor), GROUP(POINT_FIELDS)},
    {AT(Body, still_contacts), RANGE(0, 255)},
    {0},
};

static const Field TEAM_FIELDS[] = {
    {AT(Team, alliance), RANGE(0, MAX_TEAMS - 1)},
    {ARRAY_AT(Team, ammo), RANGE(ENDLESS_AMMO, MAX_AMMO), .index_name = weapon_key},
    {0},
};

static const Field FLASH_FIELDS[] = {
    {AT(Flash, at), GROUP(POINT_FIELDS)},
    {AT(Flash, radius), RANGE(0, 4095)},
    {AT(Flash, ends_tick), TICK},
    {0},
};

const Field WORLD_FIELDS[] = {
    {AT(World, tick), TICK},
    {AT(World, random.state), WIDE},
    {AT(World, gust), DECIMAL(-2, 2)},
    {AT(World, water_level), RANGE(-SKY_HEIGHT, NO_WATER)},
    {AT(World, low_gravity_ticks), TICK},
    {AT(World, holds_fire), FLAG},
    {ARRAY_AT(World, solids), WIDE},
    {AT(World, is_quiet), FLAG},
    {AT(World, has_new_land), FLAG},
    {AT(World, body_claims), RANGE(0, MAX_BODIES)},
    {LIST_AT(World, flashes, flash_count), GROUP(FLASH_FIELDS)},
    {LIST_AT(World, teams, team_count), GROUP(TEAM_FIELDS)},
    {LIST_AT(World, units, unit_count), GROUP(UNIT_FIELDS)},
    {LIST_AT(World, bodies, body_count), GROUP(BODY_FIELDS)},
    {0},
};
