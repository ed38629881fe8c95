#include "rules/match.h"

#include "base/field_bits.h"
#include "base/memory.h"
#include "rules/battlefield.h"
#include "rules/mode.h"
#include "rules/regrowth.h"
#include "rules/spawn.h"
#include "rules/tally.h"
#include "sim/unit.h"

#include <stdlib.h>
#include <string.h>

const char *phase_name(int phase)
{
    static const char *const names[PHASE_COUNT] = {"countdown", "play", "retreat", "settle", "over"};
    return names[phase];
}

Lineup lineup_of_rivals(int team_count)
{
    Lineup lineup = {.team_count = team_count};
    for (int team = 0; team < team_count; team++)
        lineup.alliances[team] = team;
    return lineup;
}

static Sim sim_of(Match *match, Map *map, Events *events)
{
    return (Sim){&match->world, map, &match->rules.physics, events};
}

static int units_in_team(const Match *match)
{
    return mode_get(match->rules.mode)->takes_turns ? match->rules.units : 1;
}

static int enrol_team(Match *match, int alliance)
{
    int team = match->world.team_count++;
    match->world.teams[team].alliance = alliance;
    memcpy(match->world.teams[team].ammo, match->rules.ammo, sizeof match->rules.ammo);
    match->standings[team] = (Standing){.chart = {.count = match->standings[0].chart.count}};
    return team;
}

static bool place_unit(Match *match, Sim *sim, int team)
{
    bool is_race = mode_get(match->rules.mode)->is_race;
    Point corner = unit_corner_for(sim->map->layout.spawns[0]);
    if (!is_race && !spawn_find(sim, &corner))
        return false;
    Unit *unit = unit_add(sim, team, corner);
    unit->motion.facing = corner.x < sim->map->terrain->width / 2 ? 1 : -1;
    if (is_race) {
        unit->motion.mode = MOVE_THRUST;
        unit->motion.fuel_ticks = ENDLESS_FUEL;
    }
    match->standings[team].unit = world_unit_index(sim->world, unit);
    return true;
}

static bool place_teams(Match *match, Sim *sim, Error *error)
{
    const Layout *layout = &sim->map->layout;
    if (mode_get(match->rules.mode)->is_race && (!layout->spawn_count || !layout_find_zone(layout, ZONE_GOAL)))
        return error_set(error, "a race needs a map with a start and a goal");

    /* One unit of each team at a time, so that no team gets all the best places. */
    int total = units_in_team(match) * match->world.team_count;
    for (int placed = 0; placed < total; placed++)
        if (!place_unit(match, sim, placed % match->world.team_count))
            return error_set(error, "the map has room for only %d of the %d units", placed, total);
    return true;
}

bool match_start(Match *match, Map *map, const Rules *rules, const Lineup *lineup, uint64_t seed, Error *error)
{
    const Mode *mode = mode_get(rules->mode);
    memset(match, 0, offsetof(Match, world) + offsetof(World, teams));
    match->rules = *rules;
    match->rules.physics.respawn = !mode->takes_turns;
    if (map->layout.darkness != DARKNESS_OFF)
        match->rules.physics.darkness = map->layout.darkness;
    match->active_team = NONE;
    match->winner = NONE;
    match->chart_ticks = TICKS_PER_SECOND;
    match->world.random = (Random){random_mix(seed)};
    match->world.water_level = map->layout.water_level;
    for (int team = 0; team < lineup->team_count; team++)
        enrol_team(match, lineup->alliances[team]);

    /* Nobody is watching yet: they get the land as it is afterwards. */
    Sim sim = sim_of(match, map, NEW(Events));
    bool is_playable = place_teams(match, &sim, error);
    if (is_playable && !mode->is_race)
        battlefield_furnish(match, &sim);
    if (is_playable)
        mode->begin(match, &sim);
    free(sim.events);
    return is_playable;
}

/* What a latecomer's units get, so that joining late is no advantage. */
static int fair_health(const Match *match)
{
    int total = 0;
    int teams = 0;
    for (int team = 0; team < match->world.team_count; team++) {
        total += match_team_health(match, team);
        teams += match_team_health(match, team) > 0;
    }
    return clamp_int(total / max_int(teams * units_in_team(match), 1), 1, match->rules.physics.health);
}

int match_add_team(Match *match, Map *map, int alliance, Events *events)
{
    World *world = &match->world;
    if (world->team_count == MAX_TEAMS || match->phase == PHASE_OVER)
        return NONE;
    Sim sim = sim_of(match, map, events);
    int health = mode_get(match->rules.mode)->takes_turns ? fair_health(match) : match->rules.physics.health;
    int first_unit = world->unit_count;
    int team = enrol_team(match, alliance);
    for (int i = 0; i < units_in_team(match) && place_unit(match, &sim, team); i++)
        world->units[world->unit_count - 1].health = health;
    if (world->unit_count > first_unit)
        return team;
    world->team_count--;
    return NONE;
}

void match_copy(Match *copy, const Match *match)
{
    memcpy(copy, match, offsetof(Match, world));
    world_copy(&copy->world, &match->world);
}

Buttons match_allowed_buttons(const Match *match, int team)
{
    return mode_get(match->rules.mode)->allowed_buttons(match, team);
}

static void pass_inputs(Match *match, const Inputs *inputs)
{
    for (int team = 0; team < match->world.team_count; team++) {
        Input input = inputs->teams[team];
        Buttons allowed = match_allowed_buttons(match, team);
        input.buttons &= allowed;
        if (allowed)
            unit_set_input(match_unit_of(match, team), &input);
        else
            unit_release_buttons(match_unit_of(match, team));
    }
}

void match_step(Match *match, Map *map, const Inputs *inputs, Events *events)
{
    Sim sim = sim_of(match, map, events);
    int first_event = events->count;
    pass_inputs(match, inputs);
    world_step(&sim);
    if (match->phase == PHASE_OVER)
        return;
    tally_events(match, events, first_event);
    regrowth_step(match, &sim, first_event);
    mode_get(match->rules.mode)->judge(match, &sim, first_event);
    tally_charts(match);
}

int match_team_health(const Match *match, int team)
{
    int health = 0;
    FOR_EACH_UNIT (unit, &match->world)
        health += unit->team == team ? unit->health : 0;
    return health;
}

int match_winning_team(const Match *match)
{
    for (int team = 0; team < match->world.team_count; team++)
        if (match->world.teams[team].alliance == match->winner)
            return team;
    return NONE;
}

uint64_t match_hash(const Match *match, Terrain *terrain)
{
    return fields_hash(MATCH_FIELDS, match, terrain_hash(terrain));
}
