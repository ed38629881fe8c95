/* What clients may know of a match: rounded, with no random state, and marked with who may see each part. */
#pragma once

#include "proto/slots.h"
#include "rules/match.h"
#include "sim/light.h"

enum {
    PLACE_STEPS = 2, /* to a pixel */
    SPEED_STEPS = 4, /* to a pixel a tick */
    HEADING_STEP = 512,
    ELEVATION_STEP = 128, /* in Angle units */
};

typedef struct StatusView {
    Phase phase;
    int32_t phase_ends_tick, start_tick;
    int32_t active_team, round;
    Fixed wind, gravity;
    int32_t water_level;
    int32_t winner;
} StatusView;

/* The unit that a team controls, exactly, for that team alone. */
typedef struct PilotView {
    Motion motion;
    Buttons allowed_buttons;
    int32_t generation;
    int32_t is_engaged; /* part of the way through an attack, with the weapon that its unit holds */
    int32_t ready_tick; /* when it will have reloaded */
} PilotView;

typedef struct TeamView {
    int32_t alliance;
    int32_t unit;
    int32_t health;
    int32_t is_cocked;
    int32_t score, finish_tick;
    int32_t kills, deaths, damage_dealt, friendly_damage, hardest_hit, attacks, hits;
} TeamView;

/* What units and bodies share. */
typedef struct Mover {
    int32_t x, y; /* of its centre, in PLACE_STEPS */
    int32_t vx, vy;
    int32_t generation; /* when this changes it has not moved, but been replaced */
} Mover;

typedef struct UnitView {
    Mover mover;
    int32_t team, rank, health;
    MoveMode mode;
    Footing footing;
    int32_t is_tumbling, is_poisoned, facing;
    int32_t elevation; /* in ELEVATION_STEPs */
    int32_t weapon, charge_ticks;
} UnitView;

typedef struct BodyView {
    Mover mover;
    int32_t shell;
    int32_t fuse_seconds; /* 0 if it has none to show */
    int32_t heading;      /* in HEADING_STEPs, if its art needs one */
    int32_t team;         /* of its owner, if that matters to the players; else NONE */
    int32_t bounces;      /* only the lowest bits */
} BodyView;

typedef union Record {
    StatusView status;
    PilotView pilot;
    Rope rope;
    TeamView team;
    Mover mover;
    UnitView unit;
    BodyView body;
} Record;

typedef struct View {
    int32_t tick;
    SlotSet present;
    Record records[SLOT_COUNT];
} View;

/* Someone who is sent a view. */
typedef struct Audience {
    TeamSet teams; /* none for a spectator, who sees what every team sees */
} Audience;

/* The whole view, before it is cut down for an audience. */
typedef struct FullView {
    View view;
    SlotSet changed; /* by the last capture */
    TeamSet all_teams;
    TeamSet seen_by[SLOT_COUNT];
} FullView;

/* Brings the view up to date with the match. */
void view_capture(FullView *full, const Match *match);

/* Who may know of an event of the tick that has just been stepped. */
TeamSet event_seen_by(const Match *match, const Event *event);

const Field *slot_fields(int slot);

static inline bool audience_sees(Audience audience, TeamSet seen_by, TeamSet all_teams)
{
    return audience.teams ? (seen_by & audience.teams) != 0 : (seen_by & all_teams) == all_teams;
}

static inline bool slot_moves(int slot)
{
    return slot >= SLOT_UNITS;
}

static inline const StatusView *view_status(const View *view)
{
    return &view->records[SLOT_STATUS].status;
}

/* These are NULL for what is not in the view. */
static inline const PilotView *view_pilot(const View *view, int team)
{
    return team != NONE && slots_have(&view->present, SLOT_PILOTS + team) ? &view->records[SLOT_PILOTS + team].pilot
                                                                          : NULL;
}

static inline const Rope *view_rope(const View *view, int team)
{
    return team != NONE && slots_have(&view->present, SLOT_ROPES + team) ? &view->records[SLOT_ROPES + team].rope
                                                                         : NULL;
}

static inline const TeamView *view_team(const View *view, int team)
{
    return team != NONE && slots_have(&view->present, SLOT_TEAMS + team) ? &view->records[SLOT_TEAMS + team].team
                                                                         : NULL;
}

static inline const UnitView *view_unit(const View *view, int unit)
{
    return unit != NONE && slots_have(&view->present, SLOT_UNITS + unit) ? &view->records[SLOT_UNITS + unit].unit
                                                                         : NULL;
}

static inline Point mover_centre(const Mover *mover)
{
    return (Point){mover->x / PLACE_STEPS, mover->y / PLACE_STEPS};
}
