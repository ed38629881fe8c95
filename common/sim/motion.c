#include "sim/motion.h"

#include "sim/flying.h"
#include "sim/walking.h"

typedef struct MoveModeRow {
    const char *name;
    MoveReport (*step)(Motion *motion, Buttons buttons, const Surroundings *around);
} MoveModeRow;

static const MoveModeRow MOVE_MODES[MOVE_MODE_COUNT] = {
    [MOVE_WALK] = {"walk", walking_step},
    [MOVE_THRUST] = {"thrust", thrust_step},
    [MOVE_HOVER] = {"hover", hover_step},
};

const char *move_mode_name(int mode)
{
    return MOVE_MODES[mode].name;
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
    return motion->mode != MOVE_WALK && motion->fuel_ticks != ENDLESS_FUEL &&
           (motion->fuel_ticks == 0 || buttons & ~motion->held & BUTTON_JUMP);
}

MoveReport motion_step(Motion *motion, const Input *input, const Surroundings *around)
{
    if (is_leaving_gear(motion, input->buttons)) {
        motion_set_mode(motion, MOVE_WALK, 0);
        motion->held = input->buttons & BUTTONS_MOVE;
    }
    int facing = input->face ? input->face : buttons_across(input->buttons);
    if (facing && !motion->is_tumbling)
        motion->facing = facing;

    MoveReport report = MOVE_MODES[motion->mode].step(motion, input->buttons, around);
    motion->held = input->buttons & BUTTONS_MOVE;
    clamp_axis(&motion->position.x, &motion->velocity.x, -SIDE_MARGIN, around->terrain->width + SIDE_MARGIN);
    clamp_axis(&motion->position.y, &motion->velocity.y, -SKY_HEIGHT, around->terrain->height + SIDE_MARGIN);
    return report;
}

void motion_throw(Motion *motion, Vec impulse)
{
    /* Hovering sets the velocity afresh each tick, so a pack is knocked off rather than left to ignore the blow. */
    if (motion->mode == MOVE_HOVER && motion->fuel_ticks != ENDLESS_FUEL)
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
