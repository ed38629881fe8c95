#include "sim/flying.h"

#include "sim/box.h"
#include "sim/walking.h"

enum {
    GROUND_FRICTION = FIXED(0.85),
    PARACHUTE_FALL_SPEED = FIXED(1),
    PARACHUTE_STEERING = FIXED(0.07),
    PARACHUTE_DRAG = FIXED(0.96),
    PARACHUTE_BRAKE = FIXED(0.6),
    PARACHUTE_OPENS_AT = 40, /* pixels above the ground, so that a hop does not use it up */
};

static bool is_waiting(Motion *motion, Buttons buttons)
{
    if (buttons & BUTTONS_STEER)
        motion->footing = FOOTING_AIR;
    return motion->footing == FOOTING_IDLE;
}

static MoveReport fly(Motion *motion, Vec velocity, const Terrain *terrain)
{
    velocity = speed_limited(velocity);
    Sweep sweep = box_sweep(terrain, &motion->position, velocity, 0);
    MoveReport report = sweep_report(&sweep, velocity);
    motion->velocity.x = sweep.hit_side ? 0 : velocity.x;
    motion->velocity.y = sweep.hit_floor || sweep.hit_ceiling ? 0 : velocity.y;
    report.landing_speed = sweep.hit_floor ? velocity.y : 0;
    return report;
}

MoveReport thrust_step(Motion *motion, Buttons buttons, const Surroundings *around)
{
    if (is_waiting(motion, buttons))
        return (MoveReport){0};
    const Physics *physics = around->physics;
    Fixed thrust =
        motion->fuel_ticks == ENDLESS_FUEL ? physics->thrust : fixed_mul(physics->thrust, physics->jetpack_power);
    Vec velocity = motion->velocity;
    velocity.x = fixed_mul(velocity.x + buttons_across(buttons) * thrust + around->wind, physics->thrust_friction);
    velocity.y += buttons_down(buttons) * fixed_mul(thrust, physics->thrust_lift) + physics->thrust_gravity;
    if (buttons & BUTTONS_STEER && motion->fuel_ticks > 0)
        motion->fuel_ticks--;

    MoveReport report = fly(motion, velocity, around->terrain);
    if (report.landing_speed > 0 && !buttons_across(buttons))
        motion->velocity.x = fixed_mul(motion->velocity.x, GROUND_FRICTION);
    return report;
}

MoveReport hover_step(Motion *motion, Buttons buttons, const Surroundings *around)
{
    if (is_waiting(motion, buttons))
        return (MoveReport){0};
    if (motion->fuel_ticks > 0)
        motion->fuel_ticks--;
    Fixed speed = around->physics->hover_speed;
    return fly(motion, (Vec){buttons_across(buttons) * speed, buttons_down(buttons) * speed}, around->terrain);
}

MoveReport parachute_step(Motion *motion, Buttons buttons, const Surroundings *around)
{
    /* Its fuel says whether it is still packed. */
    Point below = vec_round(motion->position);
    if (motion->fuel_ticks &&
        (motion->velocity.y < PARACHUTE_FALL_SPEED || box_settle(around->terrain, &below, PARACHUTE_OPENS_AT)))
        return walking_step(motion, buttons, around);
    motion->fuel_ticks = 0;

    Fixed across =
        fixed_mul(motion->velocity.x + buttons_across(buttons) * PARACHUTE_STEERING + around->wind, PARACHUTE_DRAG);
    Fixed down = PARACHUTE_FALL_SPEED * (buttons & BUTTON_DOWN ? 3 : 1);
    MoveReport report =
        fly(motion, (Vec){across, max_int(fixed_mul(motion->velocity.y, PARACHUTE_BRAKE), down)}, around->terrain);
    if (report.landing_speed)
        motion_set_mode(motion, MOVE_WALK, 0);
    report.landing_speed = 0;
    return report;
}
