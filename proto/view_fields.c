#include "proto/view.h"

#define BUSY(bits) .is_busy = true, .change_bits = (bits)
#define TICK RANGE(0, INT32_MAX / 2), BUSY(8)
#define TALLY RANGE(0, INT32_MAX / 2), BUSY(0)
#define PLACE(steps)                                                                                                   \
    RANGE((int64_t)(steps) * (-SKY_HEIGHT - 64), (int64_t)(steps) * (MAX_TERRAIN_SIDE + SIDE_MARGIN + 64)),            \
        .scale = (steps)
#define SPEED(steps) RANGE(-127 * (int64_t)(steps), 127 * (int64_t)(steps)), .scale = (steps)

// clang-format off
#define MOVER_FIELDS(Type)                                              \
    {NAMED("x", Type, mover.x), PLACE(PLACE_STEPS), BUSY(1)},           \
    {NAMED("y", Type, mover.y), PLACE(PLACE_STEPS), BUSY(2)},           \
    {NAMED("vx", Type, mover.vx), SPEED(SPEED_STEPS), BUSY(1)},         \
    {NAMED("vy", Type, mover.vy), SPEED(SPEED_STEPS), BUSY(2)},         \
    {NAMED("generation", Type, mover.generation), RANGE(0, GENERATIONS - 1)}
#define ROPE_POINT(index)                                       \
    {AT(Rope, points[index].x), RANGE(INT16_MIN, INT16_MAX)},   \
    {AT(Rope, points[index].y), RANGE(INT16_MIN, INT16_MAX)}
// clang-format on

static const Field STATUS_FIELDS[] = {
    {AT(StatusView, phase), CHOICE(PHASE_COUNT, phase_name)},
    {AT(StatusView, phase_ends_tick), TICK},
    {AT(StatusView, start_tick), TICK},
    {AT(StatusView, active_team), RANGE(NONE, MAX_TEAMS - 1)},
    {AT(StatusView, round), TALLY},
    {AT(StatusView, wind), DECIMAL(-2, 2)},
    {AT(StatusView, gravity), DECIMAL(0, 4)},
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
    {AT(PilotView, is_engaged), FLAG},
    {AT(PilotView, ready_tick), RANGE(0, INT32_MAX / 2)},
    {0},
};

static const Field ROPE_FIELDS[] = {
    {AT(Rope, count), RANGE(0, MAX_ROPE_POINTS)},
    {AT(Rope, clockwise), RANGE(0, (1 << MAX_ROPE_POINTS) - 1)},
    ROPE_POINT(0),
    ROPE_POINT(1),
    ROPE_POINT(2),
    ROPE_POINT(3),
    ROPE_POINT(4),
    ROPE_POINT(5),
    ROPE_POINT(6),
    ROPE_POINT(7),
    ROPE_POINT(8),
    ROPE_POINT(9),
    ROPE_POINT(10),
    ROPE_POINT(11),
    ROPE_POINT(12),
    ROPE_POINT(13),
    {0},
};

_Static_assert(MAX_ROPE_POINTS == 14, "ROPE_FIELDS lists each point");

static const Field TEAM_FIELDS[] = {
    {AT(TeamView, alliance), RANGE(0, MAX_TEAMS - 1)},
    {AT(TeamView, unit), RANGE(0, MAX_UNITS - 1)},
    {AT(TeamView, health), RANGE(0, (int64_t)MAX_TEAM_UNITS *MAX_HEALTH), BUSY(4)},
    {AT(TeamView, is_cocked), FLAG},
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
    {AT(UnitView, is_poisoned), FLAG},
    {AT(UnitView, facing), RANGE(-1, 1), BUSY(1)},
    {AT(UnitView, elevation), RANGE(-ANGLE_QUARTER / ELEVATION_STEP, ANGLE_QUARTER / ELEVATION_STEP),
     .scale = ANGLE_TURN / ELEVATION_STEP, BUSY(3)},
    {AT(UnitView, weapon), CHOICE(MAX_WEAPONS, weapon_key)},
    {AT(UnitView, charge_ticks), RANGE(0, 1023), BUSY(2)},
    {0},
};

static const Field BODY_FIELDS[] = {
    MOVER_FIELDS(BodyView),
    {AT(BodyView, shell), CHOICE(MAX_SHELLS, shell_key)},
    {AT(BodyView, fuse_seconds), RANGE(0, 7)},
    {AT(BodyView, heading), RANGE(0, ANGLE_TURN / HEADING_STEP - 1), .scale = ANGLE_TURN / HEADING_STEP},
    {AT(BodyView, team), RANGE(NONE, MAX_TEAMS - 1)},
    {AT(BodyView, bounces), RANGE(0, 3)},
    {0},
};

const Field *slot_fields(int slot)
{
    if (slot >= SLOT_UNITS)
        return slot >= SLOT_BODIES ? BODY_FIELDS : UNIT_FIELDS;
    if (slot >= SLOT_ROPES)
        return slot >= SLOT_TEAMS ? TEAM_FIELDS : ROPE_FIELDS;
    return slot >= SLOT_PILOTS ? PILOT_FIELDS : STATUS_FIELDS;
}
