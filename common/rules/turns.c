/* One team at a time: play, retreat, wait for the world to settle, and pass the turn. */
#include "rules/mode.h"

#include "sim/arm.h"
#include "sim/unit.h"

enum {
    QUIET_TICKS = 35, /* long enough to take in what happened */
    LONGEST_SETTLE_TICKS = 15 * TICKS_PER_SECOND,
};

/* The next living unit of the team after the one that it last used, or NONE. */
static int next_unit(const Match *match, int team)
{
    const World *world = &match->world;
    for (int step = 1; step <= world->unit_count; step++) {
        int index = (match->standings[team].unit + step) % world->unit_count;
        if (world->units[index].team == team && unit_is_alive(&world->units[index]))
            return index;
    }
    return NONE;
}

/* Returns whether at most one alliance is left, and which. A lone team plays on for as long as it lives. */
static bool is_decided(const World *world, int *survivor)
{
    *survivor = NONE;
    FOR_EACH_UNIT (unit, world) {
        int alliance = world->teams[unit->team].alliance;
        if (unit_is_alive(unit) && *survivor != NONE && *survivor != alliance)
            return false;
        if (unit_is_alive(unit))
            *survivor = alliance;
    }
    return *survivor == NONE || world->team_count > 1;
}

static void apply_sudden_death(Match *match)
{
    match->world.water_level = max_int(match->world.water_level - match->rules.water_rise, 0);
    FOR_EACH_UNIT (unit, &match->world) {
        unit->last_attacker = NONE;
        unit_hurt(unit, match->rules.health_drain, NONE);
    }
}

static void start_turn(Match *match, Sim *sim)
{
    int team = match->active_team;
    do {
        team = (team + 1) % match->world.team_count;
        match->round += team == 0;
    } while (next_unit(match, team) == NONE);

    FOR_EACH_UNIT (unit, &match->world)
        unit->last_attacker = NONE;
    match->active_team = team;
    match->turn++;
    match->standings[team].unit = next_unit(match, team);
    Unit *unit = match_unit_of(match, team);
    arm_stand_down(&unit->arm);
    unit->is_asleep = false;
    match_change_wind(match);
    match_enter_phase(match, PHASE_PLAY, match->rules.turn_ticks);
    sim_tell(sim, (Event){.kind = EVENT_TURN, .team = team});
}

static void end_turn(Match *match, Unit *unit)
{
    arm_stand_down(&unit->arm);
    if (unit->motion.mode != MOVE_WALK)
        motion_set_mode(&unit->motion, MOVE_WALK, 0);
    unit->is_asleep = false;
    match_enter_phase(match, PHASE_SETTLE, LONGEST_SETTLE_TICKS);
}

static bool was_hurt(const Match *match, const Events *events, int first_event)
{
    for (int i = first_event; i < events->count; i++)
        if (events->items[i].kind == EVENT_HURT && events->items[i].unit == match->standings[match->active_team].unit)
            return true;
    return false;
}

static void judge_settling(Match *match, Sim *sim)
{
    if (match->quiet_ticks < QUIET_TICKS && !match_phase_is_due(match))
        return;
    int survivor = NONE;
    if (is_decided(&match->world, &survivor)) {
        match_end(match, survivor);
    } else if (match->round > match->rules.sudden_death_round && match->drained_turn != match->turn) {
        /* Whatever this kills must be gone before the turn passes, so the settling goes on. */
        match->drained_turn = match->turn;
        match->quiet_ticks = 0;
        apply_sudden_death(match);
    } else {
        start_turn(match, sim);
    }
}

static void judge(Match *match, Sim *sim, int first_event)
{
    match->quiet_ticks = match->world.is_quiet ? match->quiet_ticks + 1 : 0;
    Unit *unit = match_unit_of(match, match->active_team);
    int survivor = NONE;
    bool has_news = sim->events->count > first_event;
    bool is_cut_short = has_news && (!unit_is_alive(unit) || was_hurt(match, sim->events, first_event) ||
                                     is_decided(&match->world, &survivor));

    if (match->phase == PHASE_SETTLE)
        judge_settling(match, sim);
    else if (match->phase == PHASE_PLAY && unit->arm.has_attacked && !is_cut_short)
        match_enter_phase(match, PHASE_RETREAT, match->rules.retreat_ticks);
    else if (is_cut_short || (match_phase_is_due(match) && !unit->arm.charge_ticks))
        end_turn(match, unit);
}

/* When time is up the fire button no longer counts, so a shot that is being charged leaves at the power reached. */
static Buttons allowed_buttons(const Match *match, int team)
{
    if (team != match->active_team || match->phase == PHASE_SETTLE)
        return 0;
    return match->phase == PHASE_PLAY && !match_phase_is_due(match) ? BUTTONS_ALL : BUTTONS_MOVE;
}

const Mode TURNS_MODE = {
    .name = "turns",
    .takes_turns = true,
    .begin = start_turn,
    .allowed_buttons = allowed_buttons,
    .judge = judge,
};
