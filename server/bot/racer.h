/* A bot in a race: it follows the course, and flies each stretch in its head first. */
#pragma once

#include "bot/course.h"
#include "bot/mind.h"

typedef struct FlightPlan {
    Fixed speed;
    Buttons nudge; /* held first, for `nudge_ticks` */
    int nudge_ticks;
} FlightPlan;

typedef struct Racer {
    FlightPlan plan;
    int pace_percent;
    int next_plan_tick;
    int best_to_go, best_tick; /* to notice that it is stuck */
    int deaths;
} Racer;

/* Never does more work than the workbench grants. */
Input racer_play(Racer *racer, Mind *mind, const Course *course);
