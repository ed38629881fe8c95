/* All teams move and aim together. Each attack is held back until all are ready or time is up, and then they leave at
 * once. */
#include "rules/rounds.h"

#include "sim/arm.h"

static void start_turn(Match *match, Sim *sim)
{
    for (int team = 0; team < match->world.team_count; team++)
        rounds_take_next_unit(match, team);
    match->round++;
    match->world.holds_fire = true;
    rounds_begin_turn(match, sim);
}

static bool is_anyone_waited_for(Match *match)
{
    for (int team = 0; team < match->world.team_count; team++) {
        const Unit *unit = match_unit_of(match, team);
        if (unit_is_alive(unit) && !unit->arm.is_cocked && (!match_phase_is_due(match) || unit->arm.charge_ticks))
            return true;
    }
    return false;
}

static bool is_anyone_attacking(Match *match)
{
    for (int team = 0; team < match->world.team_count; team++) {
        const Arm *arm = &match_unit_of(match, team)->arm;
        if (arm->burst_left || arm->is_guiding)
            return true;
    }
    return false;
}

static void judge(Match *match, Sim *sim, int first_event)
{
    (void)first_event;
    if (rounds_step(match))
        start_turn(match, sim);
    for (int team = 0; team < match->world.team_count; team++)
        rounds_grant_switch(match, sim, team);

    if (match->phase == PHASE_PLAY && !is_anyone_waited_for(match)) {
        match->world.holds_fire = false;
        match_enter_phase(match, PHASE_RETREAT, match->rules.retreat_ticks);
    } else if (match->phase == PHASE_RETREAT && match_phase_is_due(match) && !is_anyone_attacking(match)) {
        rounds_end_turn(match);
    }
}

/* In the retreat, an attack that has begun can be finished: a second barrel, or a steered shell. */
static Buttons allowed_buttons(const Match *match, int team)
{
    const Arm *arm = &match->world.units[match->standings[team].unit].arm;
    if (match->phase > PHASE_RETREAT || arm->is_cocked)
        return 0;
    return (match->phase == PHASE_PLAY ? !match_phase_is_due(match) : arm_is_engaged(arm)) ? BUTTONS_ALL : BUTTONS_MOVE;
}

const Mode SIMULTANEOUS_MODE = {
    .name = "simultaneous",
    .takes_turns = true,
    .begin = start_turn,
    .allowed_buttons = allowed_buttons,
    .judge = judge,
};
