#include "rules/match.h"

#include "sim/world_fields.h"

#define TALLY RANGE(0, INT32_MAX / 2)

const Field CHART_FIELDS[] = {
    {LIST_AT(Chart, values, count), RANGE(0, INT16_MAX)},
    {0},
};

static const Field STANDING_FIELDS[] = {
    {AT(Standing, unit), RANGE(0, MAX_UNITS - 1)},
    {AT(Standing, has_switched), FLAG},
    {AT(Standing, switch_weapon), CHOICE(MAX_WEAPONS, weapon_key)},
    {AT(Standing, score), RANGE(INT16_MIN, INT16_MAX)},
    {AT(Standing, finish_tick), TALLY},
    {AT(Standing, kills), TALLY},
    {AT(Standing, deaths), TALLY},
    {AT(Standing, damage_dealt), TALLY},
    {AT(Standing, friendly_damage), TALLY},
    {AT(Standing, hardest_hit), TALLY},
    {AT(Standing, attack_damage), TALLY},
    {AT(Standing, chart), GROUP(CHART_FIELDS)},
    {AT(Standing, attacks), TALLY},
    {AT(Standing, hits), TALLY},
    {AT(Standing, has_hit), FLAG},
    {ARRAY_AT(Standing, touched_zones), RANGE(0, UINT8_MAX)},
    {0},
};

static const Field CRATER_FIELDS[] = {
    {AT(Crater, shape.kind), RANGE(0, SHAPE_KIND_COUNT - 1)},
    {AT(Crater, shape.from), GROUP(POINT_FIELDS)},
    {AT(Crater, shape.to), GROUP(POINT_FIELDS)},
    {AT(Crater, shape.radius), RANGE(0, MAX_SHAPE_RADIUS)},
    {AT(Crater, regrow_tick), TALLY},
    {0},
};

const Field MATCH_FIELDS[] = {
    {AT(Match, rules), GROUP(RULES_FIELDS)},
    {AT(Match, phase), CHOICE(PHASE_COUNT, phase_name)},
    {AT(Match, phase_began_tick), TALLY},
    {AT(Match, phase_ends_tick), TALLY},
    {AT(Match, start_tick), TALLY},
    {AT(Match, active_team), RANGE(NONE, MAX_TEAMS - 1)},
    {AT(Match, turn), TALLY},
    {AT(Match, round), TALLY},
    {AT(Match, tolled_turn), TALLY},
    {AT(Match, quiet_ticks), TALLY},
    {AT(Match, chart_ticks), RANGE(1, INT32_MAX / 2)},
    {AT(Match, winner), RANGE(NONE, MAX_TEAMS - 1)},
    {ARRAY_AT(Match, standings), GROUP(STANDING_FIELDS)},
    {LIST_AT(Match, craters, crater_count), GROUP(CRATER_FIELDS)},
    {AT(Match, world), GROUP(WORLD_FIELDS)},
    {0},
};
