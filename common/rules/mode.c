#include "rules/mode.h"

enum {
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND
};

/* Each has a file of its own. */
extern const Mode TURNS_MODE, SIMULTANEOUS_MODE, REALTIME_MODE, RACE_MODE;

const Mode *mode_get(ModeKind kind)
{
    static const Mode *const modes[MODE_COUNT] = {
        [MODE_TURNS] = &TURNS_MODE,
        [MODE_SIMULTANEOUS] = &SIMULTANEOUS_MODE,
        [MODE_REALTIME] = &REALTIME_MODE,
        [MODE_RACE] = &RACE_MODE,
    };
    return modes[kind];
}

const char *mode_name(int kind)
{
    return mode_get((ModeKind)kind)->name;
}

void match_enter_phase(Match *match, Phase phase, int ticks)
{
    match->phase = phase;
    match->phase_began_tick = match->world.tick;
    match->phase_ends_tick = match->world.tick + ticks;
}

void match_end(Match *match, int winning_alliance)
{
    match->winner = winning_alliance;
    match->active_team = NONE;
    match_enter_phase(match, PHASE_OVER, 0);
}

/* The mean of two draws, so that a gale is rare. */
void match_change_wind(Match *match)
{
    Fixed first = random_between(&match->world.random, -match->rules.gust, match->rules.gust);
    match->world.gust = (first + random_between(&match->world.random, -match->rules.gust, match->rules.gust)) / 2;
}

void match_begin_countdown(Match *match, Sim *sim)
{
    (void)sim;
    match_enter_phase(match, PHASE_COUNTDOWN, COUNTDOWN_TICKS);
    match->start_tick = match->phase_ends_tick;
}

bool match_run_countdown(Match *match)
{
    if (match->phase == PHASE_COUNTDOWN && match_phase_is_due(match))
        match_enter_phase(match, PHASE_PLAY, match->rules.time_limit_ticks);
    return match->phase == PHASE_PLAY;
}
