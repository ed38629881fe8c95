#include "sim/flying.h"

#include "sim/box.h"

enum {
    GROUND_FRICTION = FIXED(0.85)
};

static bool is_waiting(Motion *motion, Buttons buttons)
{
    if (buttons & BUTTONS_STEER)
        motion->footing = FOOTING_AIR;
    return motion->footing == FOOTING_IDLE;
}

static MoveReport fly(Motion *motion, Vec velocity, const Terrain *terrain)
{
    MoveReport report = {.velocity = speed_limited(velocity)};
    Sweep sweep = box_sweep(terrain, &motion->position, report.velocity, 0);
    motion->velocity.x = sweep.hit_side ? 0 : report.velocity.x;
    motion->velocity.y = sweep.hit_floor || sweep.hit_ceiling ? 0 : report.velocity.y;
    report.hit_land = sweep.hit_side || sweep.hit_floor || sweep.hit_ceiling;
    report.hit_deadly_land = sweep.touched_deadly_land;
    report.landing_speed = sweep.hit_floor ? report.velocity.y : 0;
    return report;
}

MoveReport thrust_step(Motion *motion, Buttons buttons, const Surroundings *around)
{
    if (is_waiting(motion, buttons))
        return (MoveReport){0};
    const Physics *physics = around->physics;
    Vec velocity = motion->velocity;
    velocity.x =
        fixed_mul(velocity.x + buttons_across(buttons) * physics->thrust + around->wind, physics->thrust_friction);
    velocity.y += buttons_down(buttons) * fixed_mul(physics->thrust, physics->thrust_lift) + physics->thrust_gravity;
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
