/* Hints that name the player's own keys or buttons. Each goes for good once it has been acted on. */
#pragma once

#include "input/controls.h"
#include "ui/hud.h"

typedef enum Lesson {
    LESSON_WALK,
    LESSON_AIM,
    LESSON_FIRE,
    LESSON_JUMP,
    LESSON_WEAPONS,
    LESSON_FLY,
    LESSON_FUSE,
    LESSON_TARGET,
    LESSON_ZOOM,
    LESSON_SWING,
    LESSON_LET_GO,
    LESSON_STEER,
    LESSON_USE,
    LESSON_COUNT,
} Lesson;

/* A bit for each Lesson. */
typedef int32_t Lessons;

/* Which lessons the player is acting on this frame. */
Lessons hints_notice(const Frame *frame, const Bindings *bindings, const Devices *devices);

/* Which apply to the player's unit as it is now. */
Lessons hints_that_apply(const Frame *frame);

/* At the foot of the screen if there is room between the panels, or else in one row above `floor`. Returns the place.
 */
Box hints_draw(Ui *ui, const Bindings *bindings, Lessons lessons, float floor);
