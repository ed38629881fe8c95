#include "sim/input.h"

#include "sim/physics.h"
#include "sim/weapon.h"

const Field INPUT_FIELDS[] = {
    {AT(Input, buttons), RANGE(0, BUTTONS_ALL)},
    {AT(Input, face), RANGE(-1, 1)},
    {AT(Input, elevation), RANGE(-ANGLE_QUARTER, ANGLE_QUARTER), .is_busy = true, .change_bits = 7},
    {AT(Input, weapon), CHOICE(MAX_WEAPONS, weapon_key)},
    {AT(Input, fuse_seconds), RANGE(0, MAX_FUSE_SECONDS)},
    {AT(Input, target.x), RANGE(INT16_MIN, INT16_MAX)},
    {AT(Input, target.y), RANGE(INT16_MIN, INT16_MAX)},
    {AT(Input, view_lag_ticks), RANGE(0, MAX_REWIND_TICKS)},
    {0},
};
