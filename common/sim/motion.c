#include "sim/motion.h"

#include "sim/flying.h"
#include "sim/rope.h"
#include "sim/walking.h"

const char *move_mode_name(int mode)
{
    static const char *const names[MOVE_MODE_COUNT] = {"walk", "thrust", "hover", "parachute", "rope"};
    return names[mode];
}

const char *footing_name(int footing)
{
    static const char *const names[FOOTING_COUNT] = {"idle", "walk", "air"};
    return names[footing];
}

static void clamp_axis(Fixed *position, Fixed *velocity, int low, int high)
{
    Fixed clamped = clamp_int(*position, fixed_from_int(low), fixed_from_int(high));
    if (clamped != *position)
        *velocity = 0;
    *position = clamped;
}

/* Gear that runs on fuel is put away when that runs out, or by jumping. */
static bool is_leaving_gear(const Motion *motion, Buttons buttons)
{
    return (motion->mode == MOVE_THRUST || motion->mode == MOVE_HOVER) && motion->fuel_ticks != ENDLESS_FUEL &&
           (motion->fuel_ticks == 0 || buttons & ~motion->held & BUTTON_JUMP);
}

static MoveReport step_in_mode(Motion *motion, Rope *rope, const Input *input, const Surroundings *around)
{
    switch (motion->mode) {
    case MOVE_THRUST:
        return thrust_step(motion, input->buttons, around);
    case MOVE_HOVER:
        return hover_step(motion, input->buttons, around);
    case MOVE_PARACHUTE:
        return parachute_step(motion, input->buttons, around);
    case MOVE_ROPE:
        return rope_step(motion, rope, input, around);
    default:
        return walking_step(motion, input->buttons, around);
    }
}

MoveReport motion_step(Motion *motion, Rope *rope, const Input *input, const Surroundings *around)
{
    if (is_leaving_gear(motion, input->buttons)) {
        motion_set_mode(motion, MOVE_WALK, 0);
        motion->held = input->buttons & BUTTONS_MOVE;
    }
    int facing = input->face ? input->face : buttons_across(input->buttons);
    if (facing && !motion->is_tumbling)
        motion->facing = facing;

    MoveReport report = step_in_mode(motion, rope, input, around);
    rope->count = motion->mode == MOVE_ROPE ? rope->count : 0;
    motion->held = input->buttons & BUTTONS_MOVE;
    clamp_axis(&motion->position.x, &motion->velocity.x, -SIDE_MARGIN, around->terrain->width + SIDE_MARGIN);
    clamp_axis(&motion->position.y, &motion->velocity.y, -SKY_HEIGHT, around->terrain->height + SIDE_MARGIN);
    return report;
}

void motion_throw(Motion *motion, Vec impulse)
{
    /* These would soak the blow up, so they are knocked off. */
    if ((motion->mode == MOVE_HOVER || motion->mode == MOVE_PARACHUTE) && motion->fuel_ticks != ENDLESS_FUEL)
        motion_set_mode(motion, MOVE_WALK, 0);
    motion->velocity = speed_limited(vec_add(motion->velocity, impulse));
    motion->footing = FOOTING_AIR;
    motion->is_tumbling = motion->mode == MOVE_WALK;
}

void motion_set_mode(Motion *motion, MoveMode mode, int fuel_ticks)
{
    motion->mode = mode;
    motion->fuel_ticks = fuel_ticks;
    motion->footing = FOOTING_AIR;
    motion->is_tumbling = false;
}
