/* One team at a time: play, retreat, wait for the world to settle, and pass the turn. */
#include "rules/rounds.h"

#include "sim/arm.h"

static void start_turn(Match *match, Sim *sim)
{
    do {
        match->active_team = (match->active_team + 1) % match->world.team_count;
        match->round += match->active_team == 0;
    } while (!rounds_take_next_unit(match, match->active_team));
    rounds_begin_turn(match, sim);
}

/* The poison of the turn before is reported on this one's first tick, and does not count. */
static bool is_cut_short(const Match *match, const Events *events, int first_event)
{
    int unit = match->standings[match->active_team].unit;
    bool has_news = false;
    for (const Event *event = events->items + first_event; event < events->items + events->count; event++) {
        has_news |= event->kind == EVENT_HURT || event->kind == EVENT_DIED;
        if (event->kind == EVENT_HURT && event->unit == unit && (event->team != NONE || match_phase_age(match) > 1))
            return true;
    }
    return has_news && (!unit_is_alive(&match->world.units[unit]) || rounds_is_decided(&match->world, &(int){0}));
}

static void judge(Match *match, Sim *sim, int first_event)
{
    bool was_settling = match->phase == PHASE_SETTLE;
    if (rounds_step(match))
        start_turn(match, sim);
    if (was_settling)
        return;

    rounds_grant_switch(match, sim, match->active_team);
    const Arm *arm = &match_unit_of(match, match->active_team)->arm;
    bool is_over = is_cut_short(match, sim->events, first_event);
    if (match->phase == PHASE_PLAY && arm->has_attacked && !is_over)
        match_enter_phase(match, PHASE_RETREAT,
                          weapon_get(arm->weapon)->launch == LAUNCH_SELF ? 0 : match->rules.retreat_ticks);
    else if (is_over || (match_phase_is_due(match) && !arm->charge_ticks && !arm->burst_left && !arm->is_guiding))
        rounds_end_turn(match);
}

/* When time is up the fire button no longer counts, so a shot that is being charged leaves at the power reached. */
static Buttons allowed_buttons(const Match *match, int team)
{
    if (team != match->active_team || match->phase > PHASE_RETREAT)
        return 0;
    bool may_fire = !match_phase_is_due(match) || match->world.units[match->standings[team].unit].arm.is_guiding;
    return match->phase == PHASE_PLAY && may_fire ? BUTTONS_ALL : BUTTONS_MOVE;
}

const Mode TURNS_MODE = {
    .name = "turns",
    .takes_turns = true,
    .begin = start_turn,
    .allowed_buttons = allowed_buttons,
    .judge = judge,
};
