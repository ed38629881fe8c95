/* A bot in battle: look round, think, go there, aim, fire, get away. Real time is the same round, made quickly. */
#pragma once

#include "bot/search.h"

typedef enum Stage {
    STAGE_WAITING,
    STAGE_SURVEYING,
    STAGE_SEARCHING,
    STAGE_TRAVELLING,
    STAGE_WATCHING,
    STAGE_CHECKING,
    STAGE_AIMING,
    STAGE_FIRING,
    STAGE_FOLLOWING_UP,
    STAGE_COUNT,
} Stage;

typedef struct Fighter {
    Stage stage;
    int stage_ticks;
    int turn, deaths; /* of the match and the unit, when the round began */
    bool has_scouted;
    Input input;
    Survey survey;
    Search search;
    Route route;
    int route_step, move_ticks;
    Attack attack;
} Fighter;

Input fighter_play(Fighter *fighter, Mind *mind);

/* Drops whatever it was doing. */
void fighter_interrupt(Fighter *fighter);
