#include "bot/move.h"

#include <stdlib.h>

enum {
    STROLL_TICKS = 24,
    LONGEST_MOVE_TICKS = 450,
    STEERING_SLACK = FIXED(0.15),
    CRUISE_SPEED = FIXED(5),
    LANDING_SPEED = FIXED(4),
    ARRIVAL_DISTANCE = 8,
};

Buttons steer_toward(Vec velocity, Vec wished)
{
    Vec change = vec_sub(wished, velocity);
    Buttons across = change.x < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    Buttons down = change.y < 0 ? BUTTON_UP : BUTTON_DOWN;
    return (abs(change.x) > STEERING_SLACK ? across : 0) | (abs(change.y) > STEERING_SLACK ? down : 0);
}

static Fixed speed_for(int distance)
{
    return clamp_int(distance * (CRUISE_SPEED / 60), -CRUISE_SPEED, CRUISE_SPEED);
}

static Buttons fly(const Move *move, const Motion *motion)
{
    Point at = motion_centre(motion);
    Point left = {move->via.x - at.x, move->via.y - at.y};
    bool is_over_it = abs(left.x) < ARRIVAL_DISTANCE;
    if (is_over_it && motion->velocity.y == 0 && !(motion->held & BUTTON_UP) && left.y < -ARRIVAL_DISTANCE)
        return BUTTON_JUMP; /* it has come down: put the gear away */

    Vec wished = {left.y < -40 && !is_over_it ? 0 : speed_for(left.x), is_over_it ? LANDING_SPEED : speed_for(left.y)};
    return steer_toward(motion->mode == MOVE_HOVER ? (Vec){0} : motion->velocity, wished);
}

bool move_buttons(const Move *move, int tick, const Motion *motion, Buttons *buttons)
{
    Buttons across = move->direction < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    bool is_airborne = motion->footing == FOOTING_AIR;
    *buttons = 0;
    if (move->kind == MOVE_STROLL && tick < STROLL_TICKS && !is_airborne)
        *buttons = across;
    else if (move->kind == MOVE_LEAP && (tick == 0 || is_airborne))
        *buttons = across | (tick == 0 ? BUTTON_JUMP : 0);
    else if (move->kind == MOVE_CLIMB && (tick == 0 || is_airborne))
        *buttons = tick == 0 ? BUTTON_HIGH_JUMP : motion->velocity.y > -FIXED(2) ? across : 0;
    else if (move->kind == MOVE_FLIGHT && tick == 0)
        *buttons = BUTTON_FIRE;
    else if (motion->mode != MOVE_WALK)
        *buttons = move->kind == MOVE_FLIGHT ? fly(move, motion) : tick % 2 ? BUTTON_JUMP : 0;
    return tick < LONGEST_MOVE_TICKS && (*buttons || motion->footing != FOOTING_IDLE);
}
