/* What happened during a tick. Nothing else leaves the simulation. */
#pragma once

#include "terrain/stamp.h"

typedef enum EventKind {
    EVENT_STAMP,     /* stamp */
    EVENT_EXPLOSION, /* at; amount is its radius */
    EVENT_FIRED,     /* at, unit, weapon; amount is 1 if it begins an attack */
    EVENT_TRACER,    /* a bullet's path: at, to; amount is a Tracer */
    EVENT_HURT,      /* at, unit, amount; team is that of the attacker, or NONE */
    EVENT_DIED,      /* at, unit, cause; team as above */
    EVENT_SPLASH,    /* at */
    EVENT_FIZZLE,    /* at: a shell came to nothing */
    EVENT_REFUSED,   /* at, unit, refusal */
    EVENT_TURN,      /* team, or NONE for all; amount is 1 if it has only switched units */
    EVENT_PROGRESS,  /* at, unit: it reached a checkpoint, or the goal if amount is 1 */
    EVENT_GIFT,      /* at, unit, and either the amount of health or a weapon */
    EVENT_FLYOVER,   /* of a strike: at, and to where it is heading */
    EVENT_TELEPORT,  /* at: something has appeared or vanished there */
    EVENT_KIND_COUNT,
} EventKind;

typedef enum Tracer {
    TRACER_BULLET,
    TRACER_BEAM,
    TRACER_ROPE, /* that caught nothing */
    TRACER_COUNT,
} Tracer;

typedef enum Cause {
    CAUSE_WOUNDS,
    CAUSE_WATER,
    CAUSE_WALL, /* deadly land, or any land where walls kill */
    CAUSE_WRONG_WAY,
    CAUSE_TOO_SLOW,
    CAUSE_COUNT,
} Cause;

typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_NO_AMMO,
    REFUSAL_TOO_FAR,
    REFUSAL_BLOCKED,
    REFUSAL_CROWDED, /* the pool of bodies is full */
    REFUSAL_MISSED,  /* a rope found nothing to hold on to */
    REFUSAL_COUNT,
} Refusal;

typedef struct Event {
    EventKind kind;
    Point at, to;
    int32_t unit, team;
    int32_t weapon;
    int32_t amount;
    Cause cause;
    Refusal refusal;
    Stamp stamp;
} Event;

/* The pools bound what one tick can do: a body or a unit makes only a few events. */
enum {
    MAX_EVENTS = 4096
};

typedef struct Events {
    int32_t count;
    Event items[MAX_EVENTS];
} Events;

/* Returns false if there was no room. */
static inline bool events_add(Events *events, const Event *event)
{
    if (events->count == MAX_EVENTS)
        return false;
    events->items[events->count++] = *event;
    return true;
}
