/* A short lesson on a practice range: each step says what to do, and waits until the player has done it. */
#pragma once

#include "app/app.h"
#include "ui/hud.h"

typedef struct Tutorial {
    int step;
    float progress;    /* of this step, from 0 to 1 */
    float praise_ends; /* seconds; the next step starts then */
    Spot last_place;
    Angle last_elevation;
    int last_fired; /* a weapon */
} Tutorial;

void tutorial_start(App *app);
bool tutorial_is_finished(const Tutorial *tutorial);

void tutorial_run(Tutorial *tutorial, App *app, Hud *hud, const Frame *frame, float floor);
