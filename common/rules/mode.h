/* A mode is a small module over the one simulation. */
#pragma once

#include "rules/match.h"

typedef struct Mode {
    const char *name;
    bool takes_turns; /* otherwise each team has one unit, which respawns */
    bool is_race;

    void (*begin)(Match *match, Sim *sim);
    Buttons (*allowed_buttons)(const Match *match, int team);

    /* After each tick, with that tick's events from `first_event` on. */
    void (*judge)(Match *match, Sim *sim, int first_event);
} Mode;

const Mode *mode_get(ModeKind kind);
const char *mode_name(int kind);

/* For modes. */
void match_enter_phase(Match *match, Phase phase, int ticks);
void match_end(Match *match, int winning_alliance);
void match_change_wind(Match *match);
void match_begin_countdown(Match *match, Sim *sim);

/* Starts play when the countdown is over. Returns whether play is on. */
bool match_run_countdown(Match *match);

static inline bool match_phase_is_due(const Match *match)
{
    return match->world.tick >= match->phase_ends_tick;
}

static inline int match_phase_age(const Match *match)
{
    return match->world.tick - match->phase_began_tick;
}

static inline Unit *match_unit_of(Match *match, int team)
{
    return &match->world.units[match->standings[team].unit];
}
