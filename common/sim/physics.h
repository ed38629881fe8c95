/* The rule values that the simulation reads, in pixels and ticks. rules/rules.c gives their ranges and meanings. */
#pragma once

#include "terrain/map.h"

enum {
    MAX_SPEED = FIXED(64), /* on each axis */
    MAX_REWIND_TICKS = 10,
};

typedef struct Physics {
    Fixed gravity;
    Fixed wind;

    Fixed walk_speed;
    int32_t step_height;
    Fixed jump_speed, high_jump_speed, air_steering;
    Fixed fall_damage, safe_fall_speed;

    Fixed thrust, thrust_lift, thrust_friction, thrust_gravity;
    Fixed jetpack_power, hover_speed;
    int32_t rope_length;
    Fixed rope_swing;

    Fixed shot_speed;
    int32_t charge_ticks;
    Fixed damage, knock_back, crater_size;
    int32_t rewind_ticks;

    int32_t health;
    bool walls_kill;
    bool respawn;
    int32_t respawn_ticks;

    Darkness darkness;
    int32_t light_radius, beam_length, beam_degrees;
} Physics;

static inline Vec speed_limited(Vec velocity)
{
    return (Vec){clamp_int(velocity.x, -MAX_SPEED, MAX_SPEED), clamp_int(velocity.y, -MAX_SPEED, MAX_SPEED)};
}
