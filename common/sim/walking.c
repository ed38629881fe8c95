#include "sim/walking.h"

#include "sim/box.h"
#include "terrain/probe.h"

#include <stdlib.h>

enum {
    AIR_SPEED_SHARE = FIXED(1.6), /* of the walking speed */
    ICE_GRIP = FIXED(0.03),
    ICE_DRAG = FIXED(0.004),

    TUMBLE_BOUNCE = FIXED(0.35),
    TUMBLE_FRICTION = FIXED(0.8),
    ICE_TUMBLE_FRICTION = FIXED(0.99),
    TUMBLE_CLIMB_LOSS = FIXED(0.88), /* for each pixel */
    TUMBLE_STOP_SPEED = FIXED(0.5),
    BOUNCE_SPEED = FIXED(2.5), /* anything slower does not bounce */
    RUBBER_BOUNCE = FIXED(0.9),
};

static Fixed approach(Fixed value, Fixed goal, Fixed step)
{
    return value + clamp_int(goal - value, -step, step);
}

static Material ground_under(const Motion *motion, const Terrain *terrain)
{
    return probe_material(terrain, box_footprint(vec_round(motion->position)));
}

static void take_off(Motion *motion, Buttons pressed, int direction, const Physics *physics)
{
    bool is_high = pressed & BUTTON_HIGH_JUMP;
    Fixed across = is_high ? physics->walk_speed / 3 : fixed_mul(physics->walk_speed, AIR_SPEED_SHARE);
    motion->velocity = (Vec){direction * across, is_high ? -physics->high_jump_speed : -physics->jump_speed};
    motion->footing = FOOTING_AIR;
}

static MoveReport walk(Motion *motion, int direction, const Surroundings *around)
{
    const Physics *physics = around->physics;
    Fixed speed = direction * physics->walk_speed;
    if (ground_under(motion, around->terrain) == MATERIAL_ICE)
        speed = approach(motion->velocity.x, speed, direction ? ICE_GRIP : ICE_DRAG);
    motion->velocity = (Vec){speed, 0};
    motion->footing = speed || direction ? FOOTING_WALK : FOOTING_IDLE;
    motion->stride = speed ? motion->stride + abs(speed) : 0;

    MoveReport report = {.velocity = motion->velocity};
    Point corner = vec_round(motion->position);
    for (; motion->stride >= FIXED_HALF && motion->footing == FOOTING_WALK; motion->stride -= FIXED_ONE) {
        if (!box_step(around->terrain, &corner, sign_int(speed), physics->step_height))
            break;
        if (!box_settle(around->terrain, &corner, physics->step_height))
            motion->footing = FOOTING_AIR;
    }
    Point ahead = corner;
    if (speed && !box_step(around->terrain, &ahead, sign_int(speed), physics->step_height)) {
        motion->velocity.x = 0;
        report.hit_land = true;
    }
    motion->stride = (motion->stride + FIXED_HALF) % FIXED_ONE - FIXED_HALF;
    motion->position = vec_from_point(corner);
    return report;
}

static void stand(Motion *motion, Material ground)
{
    motion->position = vec_from_point(vec_round(motion->position));
    motion->velocity = (Vec){ground == MATERIAL_ICE ? motion->velocity.x : 0, 0};
    motion->footing = motion->velocity.x ? FOOTING_WALK : FOOTING_IDLE;
    motion->is_tumbling = false;
    motion->stride = 0;
}

/* Returns the speed that counts toward fall damage. */
static Fixed land(Motion *motion, const Terrain *terrain, Fixed gravity)
{
    Fixed speed = motion->velocity.y;
    Material ground = ground_under(motion, terrain);
    if (ground == MATERIAL_BOUNCY && speed > BOUNCE_SPEED) {
        motion->velocity.y = -fixed_mul(speed, RUBBER_BOUNCE);
        return 0;
    }
    if (motion->is_tumbling) {
        motion->velocity.x =
            fixed_mul(motion->velocity.x, ground == MATERIAL_ICE ? ICE_TUMBLE_FRICTION : TUMBLE_FRICTION);
        /* Under strong gravity, one tick's fall would be enough to keep it bouncing for ever. */
        motion->velocity.y = speed > max_int(BOUNCE_SPEED, 2 * gravity) ? -fixed_mul(speed, TUMBLE_BOUNCE) : 0;
    }
    bool has_stopped = !motion->is_tumbling || (motion->velocity.y == 0 && abs(motion->velocity.x) < TUMBLE_STOP_SPEED);
    if (has_stopped && box_is_supported(terrain, vec_round(motion->position)))
        stand(motion, ground);
    else if (has_stopped)
        motion->velocity.y = 0; /* it only clipped a ledge */
    return speed;
}

static MoveReport fall(Motion *motion, int direction, const Surroundings *around)
{
    const Physics *physics = around->physics;
    Fixed air_speed = fixed_mul(physics->walk_speed, AIR_SPEED_SHARE);
    if (direction && direction * motion->velocity.x < air_speed)
        motion->velocity.x = approach(motion->velocity.x, direction * air_speed, physics->air_steering);
    motion->velocity = speed_limited((Vec){motion->velocity.x, motion->velocity.y + around->gravity});

    Sweep sweep = box_sweep(around->terrain, &motion->position, motion->velocity, physics->step_height);
    MoveReport report = sweep_report(&sweep, motion->velocity);
    for (int i = 0; i < sweep.climbed && motion->is_tumbling; i++)
        motion->velocity.x = fixed_mul(motion->velocity.x, TUMBLE_CLIMB_LOSS);
    if (sweep.hit_side) {
        bool is_rubber = probe_material(around->terrain, rect_grow(motion_box(motion), 1)) == MATERIAL_BOUNCY;
        Fixed bounce = is_rubber ? RUBBER_BOUNCE : TUMBLE_BOUNCE;
        motion->velocity.x = motion->is_tumbling ? -fixed_mul(motion->velocity.x, bounce) : 0;
    }
    if (sweep.hit_ceiling)
        motion->velocity.y = 0;
    if (sweep.hit_floor)
        report.landing_speed = land(motion, around->terrain, around->gravity);
    return report;
}

MoveReport walking_step(Motion *motion, Buttons buttons, const Surroundings *around)
{
    int direction = motion->is_tumbling ? 0 : buttons_across(buttons);
    Buttons jumps = buttons & ~motion->held & (BUTTON_JUMP | BUTTON_HIGH_JUMP);
    if (!motion->is_tumbling) {
        bool is_supported = motion->velocity.y == 0 && box_is_supported(around->terrain, vec_round(motion->position));
        if (!is_supported)
            motion->footing = FOOTING_AIR;
        else if (jumps)
            take_off(motion, jumps, direction, around->physics);
        else
            return walk(motion, direction, around);
    }
    return fall(motion, direction, around);
}
