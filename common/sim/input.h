/* All that a player, human or bot, can say in one tick. It states how things stand rather than what changed, so a lost
 * or repeated input does no harm. */
#pragma once

#include "base/field.h"
#include "base/geometry.h"

typedef enum Button {
    BUTTON_LEFT = 1 << 0,
    BUTTON_RIGHT = 1 << 1,
    BUTTON_UP = 1 << 2,
    BUTTON_DOWN = 1 << 3,
    BUTTON_JUMP = 1 << 4,
    BUTTON_HIGH_JUMP = 1 << 5,
    BUTTON_FIRE = 1 << 6,
    BUTTON_CANCEL = 1 << 7, /* drops a charge without firing */

    BUTTONS_STEER = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP | BUTTON_DOWN,
    BUTTONS_MOVE = BUTTONS_STEER | BUTTON_JUMP | BUTTON_HIGH_JUMP,
    BUTTONS_ALL = (BUTTON_CANCEL << 1) - 1,
} Button;

typedef int32_t Buttons;

enum {
    MAX_FUSE_SECONDS = 5,
    DEFAULT_FUSE_SECONDS = 3,
};

typedef struct Input {
    Buttons buttons;
    int32_t face;    /* -1 or 1 turns the unit that way; with 0 it faces where it last moved */
    Angle elevation; /* above the level, on the side that it faces */
    int32_t weapon;
    int32_t fuse_seconds; /* 0 for the default */
    Point target;
    int32_t view_lag_ticks; /* how old the world on the player's screen is */
} Input;

extern const Field INPUT_FIELDS[];

/* -1, 0 or 1. */
static inline int buttons_across(Buttons buttons)
{
    return !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
}

static inline int buttons_down(Buttons buttons)
{
    return !!(buttons & BUTTON_DOWN) - !!(buttons & BUTTON_UP);
}

static inline Angle aim_angle(int facing, Angle elevation)
{
    return angle_wrap(facing < 0 ? ANGLE_HALF + elevation : -elevation);
}

/* Sets `face` and `elevation` to aim along the angle. */
static inline void input_aim(Input *input, Angle angle)
{
    Angle from_right = angle_between(angle, 0);
    input->face = from_right >= -ANGLE_QUARTER && from_right <= ANGLE_QUARTER ? 1 : -1;
    input->elevation = input->face > 0 ? from_right : angle_between(ANGLE_HALF, angle);
}
