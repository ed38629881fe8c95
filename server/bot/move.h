/* The moves that a bot strings together to get somewhere. The same code presses the buttons in a survey and for real.
 */
#pragma once

#include "sim/motion.h"

typedef enum MoveKind {
    MOVE_STAY,
    MOVE_STROLL,
    MOVE_LEAP,
    MOVE_CLIMB, /* a high jump */
    MOVE_FLIGHT,
} MoveKind;

typedef struct Move {
    MoveKind kind;
    int direction;
    int weapon; /* of a flight: the gear */
    Point via;  /* of a flight: it rises to this height, crosses to here, and comes down */
} Move;

/* The buttons for a tick of the move, counted from 0. Returns false once the move is over and the unit is still. */
bool move_buttons(const Move *move, int tick, const Motion *motion, Buttons *buttons);

/* The buttons that bring a flyer's velocity toward the wished one. */
Buttons steer_toward(Vec velocity, Vec wished);
