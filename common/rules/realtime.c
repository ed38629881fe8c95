/* Everyone at once, for kills. */
#include "rules/mode.h"

#include "rules/battlefield.h"
#include "rules/spawn.h"
#include "rules/tally.h"
#include "sim/unit.h"

#include <string.h>

enum {
    WIND_TICKS = 20 * TICKS_PER_SECOND,
    CRATE_TICKS = 5 * TICKS_PER_SECOND,
    POISON_TICKS = 4 * TICKS_PER_SECOND,
};

static void score_death(Match *match, const Event *event)
{
    int killer = tally_credited_team(&match->world, event);
    Standing *standing = &match->standings[killer == NONE ? match->world.units[event->unit].team : killer];
    standing->score = clamp_int(standing->score + (killer == NONE ? -1 : 1), 0, INT16_MAX);
}

/* Chosen at the last moment, since the land keeps changing. */
static void prepare_respawn(Match *match, Sim *sim, Unit *unit)
{
    Point corner;
    if (spawn_find(sim, &corner))
        unit->home = corner;
    memcpy(match->world.teams[unit->team].ammo, match->rules.ammo, sizeof match->rules.ammo);
}

/* Once a unit stands still, what befalls it next is no longer its attacker's doing. */
static void forget_old_attackers(World *world)
{
    FOR_EACH_UNIT (unit, world)
        if (unit->is_asleep)
            unit->last_attacker = NONE;
}

/* The alliance with the most kills, or NONE if that is shared. */
static int leader(const Match *match, int *best)
{
    int scores[MAX_TEAMS] = {0};
    for (int team = 0; team < match->world.team_count; team++)
        scores[match->world.teams[team].alliance] += match->standings[team].score;
    int leading = NONE;
    *best = 0;
    for (int alliance = 0; alliance < MAX_TEAMS; alliance++) {
        if (scores[alliance] >= *best)
            leading = scores[alliance] > *best ? alliance : NONE;
        *best = max_int(*best, scores[alliance]);
    }
    return leading;
}

static void judge(Match *match, Sim *sim, int first_event)
{
    if (!match_run_countdown(match))
        return;
    for (int i = first_event; i < sim->events->count; i++)
        if (sim->events->items[i].kind == EVENT_DIED)
            score_death(match, &sim->events->items[i]);
    forget_old_attackers(&match->world);
    FOR_EACH_UNIT (unit, &match->world)
        if (unit->is_gone && unit->respawn_tick <= match->world.tick + 1)
            prepare_respawn(match, sim, unit);
    if ((match->world.tick - match->start_tick) % WIND_TICKS == 1)
        match_change_wind(match);
    if (match->world.tick % CRATE_TICKS == 0)
        battlefield_maybe_drop_crate(match, sim);
    if (match->world.tick % POISON_TICKS == 0)
        FOR_EACH_UNIT (unit, &match->world)
            unit_suffer_poison(unit, match->rules.poison_damage);

    int best;
    int leading = leader(match, &best);
    if (match_phase_is_due(match) || (match->rules.score_limit && best >= match->rules.score_limit))
        match_end(match, leading);
}

static Buttons allowed_buttons(const Match *match, int team)
{
    if (match->rules.practice && team > 0)
        return 0;
    return match->phase == PHASE_PLAY ? BUTTONS_ALL : match->phase == PHASE_COUNTDOWN ? BUTTONS_MOVE : 0;
}

const Mode REALTIME_MODE = {
    .name = "realtime",
    .begin = match_begin_countdown,
    .allowed_buttons = allowed_buttons,
    .judge = judge,
};
