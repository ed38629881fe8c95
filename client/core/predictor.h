/* Shows the player's own unit where it will be once the server has the inputs made so far. It runs only the shared
 * movement code and never stamps. When the server disagrees, the difference is eased out. */
#pragma once

#include "core/input_sender.h"
#include "core/scene.h"

typedef struct PredictionCounts {
    int64_t ticks;       /* predicted */
    int64_t corrections; /* of more than 2 pixels */
} PredictionCounts;

typedef struct Predictor {
    int32_t unit;    /* NONE while nothing is predicted */
    PilotView pilot; /* its motion is as of `tick` */
    Rope rope;
    int32_t tick;
    int32_t corrected_tick; /* of the snapshot that it started from */
    bool has_crashed;       /* it stays put until the server says what became of it */

    int32_t shown_unit; /* the one that `error` belongs to, which outlasts its prediction */
    int32_t shown_generation;
    bool was_predicted;
    Spot shown, error;
    PredictionCounts counts;
} Predictor;

/* What prediction reads. */
typedef struct Forecast {
    const View *view; /* the newest */
    const Map *map;   /* with every stamp that has arrived */
    const Physics *physics;
    const InputSender *inputs;
    int team;
} Forecast;

void predictor_reset(Predictor *predictor);

/* After a snapshot: starts again from the server's word, and replays the inputs made since. */
void predictor_correct(Predictor *predictor, const Forecast *forecast);

/* Each frame: catches up with the inputs, and puts the unit into the scene. */
void predictor_show(Predictor *predictor, const Forecast *forecast, Scene *scene, Millis elapsed);
