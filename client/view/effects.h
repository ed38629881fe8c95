/* What the eye makes of events and of things on the move. None of it touches the game. */
#pragma once

#include "view/particles.h"

enum {
    MAX_GRAVES = 32,
    MAX_TRACE_DOTS = 160,
    MAX_GLARES = 32,
};

typedef struct Grave {
    Spot at;
    float fall_speed;
    float made_at; /* seconds */
    int32_t team;
} Grave;

/* The light of an explosion in the dark. */
typedef struct Glare {
    Spot at;
    float radius;
    float made_at;
} Glare;

/* What the last frame knew of something that moves. */
typedef struct Wake {
    bool was_present;
    Spot last_puff;
    Footing footing;
    int32_t generation;
    float turned; /* radians that it has rolled or spun */
    Spot was_at;
} Wake;

/* What the events have told of a unit, which may since have gone. */
typedef struct Memory {
    int32_t team, rank;
    float hurt_at;
    float shown_health;
    const char *remark; /* the last thing that it said, or NULL */
    float remarked_at;
} Memory;

typedef struct Effects {
    Particles particles;
    Wake wakes[SLOT_COUNT];
    Memory units[MAX_UNITS];
    int32_t graves_made, glares_made;
    Grave graves[MAX_GRAVES];
    Glare glares[MAX_GLARES];
    float shake;
    float turn_began_at, next_remark_at;

    /* The path of the viewer's last shot. */
    int32_t traced_slot;
    bool awaits_shell;
    Spot trace_start;
    int32_t trace_count;
    Spot trace[MAX_TRACE_DOTS];
} Effects;

void effects_reset(Effects *effects);
void effects_update(Effects *effects, const Frame *frame);

/* Graves and the trace: under the units. */
void effects_draw_marks(const Effects *effects, const Frame *frame);
