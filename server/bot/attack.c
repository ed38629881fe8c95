#include "bot/attack.h"

#include "sim/arm.h"

enum {
    CLOSE_ENOUGH = 60, /* to set a shell off, once it gets no closer */
    STEERING_SLACK = DEGREES(3),
    LEAP_GAP_TICKS = 4,
};

Input attack_input(const Attack *attack)
{
    Input input = {.weapon = attack->weapon, .fuse_seconds = attack->fuse_seconds, .target = attack->target};
    input_aim(&input, attack->angle);
    return input;
}

static Buttons guide(const Attack *attack, const Body *shell, int tick)
{
    Point at = body_centre(shell);
    Angle turn = angle_between(vec_angle(shell->velocity), point_bearing(at, attack->target));
    bool is_passing = shell_get(shell->shell)->drives & DRIVE_STEER
                          ? turn < -ANGLE_QUARTER || turn > ANGLE_QUARTER
                          : (attack->target.x - at.x) * sign_int(shell->velocity.x) <= 0;
    if (is_passing && point_is_within(at, attack->target, CLOSE_ENOUGH))
        return BUTTON_FIRE;
    if (!(shell_get(shell->shell)->drives & DRIVE_STEER) || tick < attack->straight_ticks)
        return 0;
    return turn > STEERING_SLACK ? BUTTON_RIGHT : turn < -STEERING_SLACK ? BUTTON_LEFT : 0;
}

bool attack_follow_up(const Attack *attack, const World *world, const Unit *unit, int tick, Input *input)
{
    const Body *remote = arm_remote_shell(world, unit);
    *input = attack_input(attack);
    if (tick == 0)
        return true;
    if (unit->arm.burst_left) {
        input->buttons = attack->burst_ticks && tick >= attack->burst_ticks ? BUTTON_FIRE : 0;
    } else if (remote && unit->arm.is_guiding) {
        input->buttons = guide(attack, remote, tick);
    } else if (attack->retreat && tick < attack->retreat_ticks) {
        input->face = 0;
        input->buttons = (attack->retreat < 0 ? BUTTON_LEFT : BUTTON_RIGHT) |
                         (attack->retreats_by_leaps && tick % LEAP_GAP_TICKS == 1 ? BUTTON_JUMP : 0);
    } else if (remote) {
        input->buttons = BUTTON_FIRE;
    } else {
        return false;
    }
    return true;
}
