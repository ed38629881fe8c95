#include "proto/view.h"

#define BUSY(bits) .is_busy = true, .change_bits = (bits)
#define TICK RANGE(0, INT32_MAX / 2), BUSY(8)
#define TALLY RANGE(0, INT32_MAX / 2), BUSY(0)
#define PLACE(steps)                                                                                                   \
    RANGE((int64_t)(steps) * (-SKY_HEIGHT - 64), (int64_t)(steps) * (MAX_TERRAIN_SIDE + SIDE_MARGIN + 64))
#define SPEED(steps) RANGE(-127 * (int64_t)(steps), 127 * (int64_t)(steps))

// clang-format off
#define MOVER_FIELDS(Type)                                              \
    {NAMED("x", Type, mover.x), PLACE(PLACE_STEPS), BUSY(1)},           \
    {NAMED("y", Type, mover.y), PLACE(PLACE_STEPS), BUSY(2)},           \
    {NAMED("vx", Type, mover.vx), SPEED(SPEED_STEPS), BUSY(1)},         \
    {NAMED("vy", Type, mover.vy), SPEED(SPEED_STEPS), BUSY(2)},         \
    {NAMED("generation", Type, mover.generation), RANGE(0, GENERATIONS - 1)}
// clang-format on

static const Field STATUS_FIELDS[] = {
    {AT(StatusView, phase), CHOICE(PHASE_COUNT, phase_name)},
    {AT(StatusView, phase_ends_tick), TICK},
    {AT(StatusView, start_tick), TICK},
    {AT(StatusView, active_team), RANGE(NONE, MAX_TEAMS - 1)},
    {AT(StatusView, round), TALLY},
    {AT(StatusView, wind), DECIMAL(-2, 2)},
    {AT(StatusView, water_level), RANGE(0, NO_WATER)},
    {AT(StatusView, winner), RANGE(NONE, MAX_TEAMS - 1)},
    {0},
};

static const Field PILOT_FIELDS[] = {
    {AT(PilotView, motion.position.x), PLACE(FIXED_ONE), BUSY(18)},
    {AT(PilotView, motion.position.y), PLACE(FIXED_ONE), BUSY(18)},
    {AT(PilotView, motion.velocity.x), RANGE(-MAX_SPEED, MAX_SPEED), BUSY(16)},
    {AT(PilotView, motion.velocity.y), RANGE(-MAX_SPEED, MAX_SPEED), BUSY(16)},
    {AT(PilotView, motion.stride), RANGE(-FIXED_HALF, FIXED_HALF), BUSY(15)},
    {AT(PilotView, motion.mode), CHOICE(MOVE_MODE_COUNT, move_mode_name)},
    {AT(PilotView, motion.footing), CHOICE(FOOTING_COUNT, footing_name)},
    {AT(PilotView, motion.is_tumbling), FLAG},
    {AT(PilotView, motion.facing), RANGE(-1, 1)},
    {AT(PilotView, motion.held), RANGE(0, BUTTONS_MOVE)},
    {AT(PilotView, motion.fuel_ticks), RANGE(ENDLESS_FUEL, MAX_FUEL_TICKS), BUSY(1)},
    {AT(PilotView, allowed_buttons), RANGE(0, BUTTONS_ALL)},
    {AT(PilotView, generation), RANGE(0, GENERATIONS - 1)},
    {AT(PilotView, uses_left), RANGE(0, 15)},
    {AT(PilotView, ready_tick), RANGE(0, INT32_MAX / 2)},
    {0},
};

static const Field TEAM_FIELDS[] = {
    {AT(TeamView, alliance), RANGE(0, MAX_TEAMS - 1)},
    {AT(TeamView, unit), RANGE(0, MAX_UNITS - 1)},
    {AT(TeamView, health), RANGE(0, (int64_t)MAX_TEAM_UNITS *MAX_HEALTH), BUSY(4)},
    {AT(TeamView, score), TALLY},
    {AT(TeamView, finish_tick), RANGE(0, INT32_MAX / 2)},
    {AT(TeamView, kills), TALLY},
    {AT(TeamView, deaths), TALLY},
    {AT(TeamView, damage_dealt), TALLY},
    {AT(TeamView, friendly_damage), TALLY},
    {AT(TeamView, hardest_hit), TALLY},
    {AT(TeamView, attacks), TALLY},
    {AT(TeamView, hits), TALLY},
    {0},
};

static const Field UNIT_FIELDS[] = {
    MOVER_FIELDS(UnitView),
    {AT(UnitView, team), RANGE(0, MAX_TEAMS - 1)},
    {AT(UnitView, rank), RANGE(0, MAX_TEAM_UNITS - 1)},
    {AT(UnitView, health), RANGE(0, MAX_HEALTH)},
    {AT(UnitView, mode), CHOICE(MOVE_MODE_COUNT, move_mode_name)},
    {AT(UnitView, footing), CHOICE(FOOTING_COUNT, footing_name), BUSY(0)},
    {AT(UnitView, is_tumbling), FLAG},
    {AT(UnitView, facing), RANGE(-1, 1), BUSY(1)},
    {AT(UnitView, elevation), RANGE(-ANGLE_QUARTER / ELEVATION_STEP, ANGLE_QUARTER / ELEVATION_STEP), BUSY(3)},
    {AT(UnitView, weapon), CHOICE(MAX_WEAPONS, weapon_key)},
    {AT(UnitView, charge_ticks), RANGE(0, 1023), BUSY(2)},
    {0},
};

static const Field BODY_FIELDS[] = {
    MOVER_FIELDS(BodyView),
    {AT(BodyView, shell), CHOICE(MAX_SHELLS, shell_key)},
    {AT(BodyView, fuse_seconds), RANGE(0, 7)},
    {AT(BodyView, bounces), RANGE(0, 3)},
    {0},
};

const Field *slot_fields(int slot)
{
    if (slot >= SLOT_UNITS)
        return slot >= SLOT_BODIES ? BODY_FIELDS : UNIT_FIELDS;
    if (slot >= SLOT_PILOTS)
        return slot >= SLOT_TEAMS ? TEAM_FIELDS : PILOT_FIELDS;
    return STATUS_FIELDS;
}
