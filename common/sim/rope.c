#include "sim/rope.h"

#include "sim/box.h"
#include "sim/walking.h"
#include "terrain/probe.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLIMB_SPEED = FIXED(2.5),
    SHORTEST = FIXED(14),
    TOP_SPEED = FIXED(20),
    DRAG = FIXED(0.998),
    BOUNCE = FIXED(0.7),
    BOUNCE_SPEED = FIXED(1), /* anything slower just stops */
    CLEARANCE = 2,           /* of a bend from the land, so that a curve takes few of them */
    GRIP = 4,                /* land this close holds a point, and is not in the rope's way */
    BENDS_PER_TICK = 3,
};

static Vec centre_of(const Motion *motion)
{
    return vec_add(motion->position, vec_from_point((Point){UNIT_WIDTH / 2, UNIT_HEIGHT / 2}));
}

static Point pivot_of(const Rope *rope)
{
    return rope_point(rope, rope->count - 1);
}

/* Positive if the way from a through b to c turns clockwise. */
static int64_t turn_at(Point a, Point b, Point c)
{
    return (int64_t)(b.x - a.x) * (c.y - b.y) - (int64_t)(b.y - a.y) * (c.x - b.x);
}

static void add_point(Rope *rope, Point point, bool is_clockwise)
{
    /* When it is full, the first corner becomes the anchor. */
    if (rope->count == MAX_ROPE_POINTS) {
        memmove(rope->points, rope->points + 1, (size_t)--rope->count * sizeof(RopePoint));
        rope->clockwise >>= 1;
    }
    rope->clockwise = (rope->clockwise & ((1 << rope->count) - 1)) | is_clockwise << rope->count;
    rope->points[rope->count++] = (RopePoint){(int16_t)point.x, (int16_t)point.y};
}

bool rope_attach(Rope *rope, const Motion *motion, Angle aim, const Surroundings *around)
{
    Point from = motion_centre(motion);
    Point anchor;
    rope->count = 0;
    if (probe_line(around->terrain, from, point_along(from, aim, around->physics->rope_length), &anchor))
        add_point(rope, anchor, false);
    return rope->count;
}

int rope_length(const Rope *rope, const Motion *motion)
{
    int length = rope->count ? point_distance(pivot_of(rope), motion_centre(motion)) : 0;
    for (int i = 1; i < rope->count; i++)
        length += point_distance(rope_point(rope, i - 1), rope_point(rope, i));
    return length;
}

static bool is_held(const Terrain *terrain, Point point)
{
    return probe_rect(terrain, rect_around(point, GRIP));
}

static bool is_blocked(const Terrain *terrain, Point pivot, Point unit, Point *where)
{
    return !point_is_within(pivot, unit, 2 * GRIP) &&
           probe_line(terrain, point_along(pivot, point_bearing(pivot, unit), GRIP), unit, where);
}

/* The unit has swung from where the rope was clear to where it is not. The corner is where it first touched. */
static void bend(Rope *rope, const Terrain *terrain, Point *clear, Point blocked)
{
    Point pivot = pivot_of(rope);
    bool is_clockwise = turn_at(pivot, *clear, blocked) > 0;
    Point touch = blocked;
    is_blocked(terrain, pivot, blocked, &touch);
    while (abs(clear->x - blocked.x) > 1 || abs(clear->y - blocked.y) > 1) {
        Point middle = {(clear->x + blocked.x) / 2, (clear->y + blocked.y) / 2};
        Point where = touch;
        if (is_blocked(terrain, pivot, middle, &where)) {
            touch = where;
            blocked = middle;
        } else {
            *clear = middle;
        }
    }
    Point corner =
        point_along(touch, point_bearing(pivot, blocked) + (is_clockwise ? -ANGLE_QUARTER : ANGLE_QUARTER), CLEARANCE);
    add_point(rope, probe_pixel(terrain, corner) ? touch : corner, is_clockwise);
}

static bool has_come_off_corner(const Rope *rope, const Terrain *terrain, Point unit)
{
    int last = rope->count - 1;
    int64_t turn = turn_at(rope_point(rope, last - 1), rope_point(rope, last), unit);
    bool has_straightened = rope->clockwise >> last & 1 ? turn < 0 : turn > 0;
    return (has_straightened || !is_held(terrain, pivot_of(rope))) &&
           !is_blocked(terrain, rope_point(rope, last - 1), unit, &(Point){0});
}

static void follow_corners(Rope *rope, const Terrain *terrain, Point before, Point after)
{
    while (rope->count > 1 && has_come_off_corner(rope, terrain, after))
        rope->count--;
    for (int bends = 0; bends < BENDS_PER_TICK && !point_equals(before, after) &&
                        is_blocked(terrain, pivot_of(rope), after, &(Point){0});
         bends++)
        bend(rope, terrain, &before, after);
}

/* Clockwise about the pivot, of length 1. */
static Vec tangent_at(Vec arm)
{
    return vec_with_length((Vec){-arm.y, arm.x}, FIXED_ONE);
}

static Fixed climbed_length(const Motion *motion, const Rope *rope, Fixed length, Buttons buttons,
                            const Physics *physics)
{
    Fixed slack = fixed_from_int(max_int(physics->rope_length - rope_length(rope, motion), 0));
    if (buttons_down(buttons) > 0)
        return length + min_int(CLIMB_SPEED, slack);
    return buttons_down(buttons) < 0 ? max_int(length - CLIMB_SPEED, min_int(length, SHORTEST)) : length;
}

static MoveReport swing(Motion *motion, Rope *rope, Buttons buttons, const Surroundings *around)
{
    Point before = motion_centre(motion);
    Vec pivot = vec_from_point(pivot_of(rope));
    Vec arm = vec_sub(centre_of(motion), pivot);
    Fixed length = max_int(vec_length(arm), FIXED_ONE);
    Fixed new_length = climbed_length(motion, rope, length, buttons, around->physics);

    /* Drawing in speeds a swing up, as it does a skater's spin. */
    Vec pull = {buttons_across(buttons) * around->physics->rope_swing, around->gravity};
    Fixed speed = fixed_mul(vec_dot(vec_add(motion->velocity, pull), tangent_at(arm)), DRAG);
    speed = clamp_int(scale_int(speed, length, new_length), -TOP_SPEED, TOP_SPEED);

    Vec goal = vec_with_length(vec_add(arm, vec_scale(tangent_at(arm), speed)), new_length);
    Vec move = vec_sub(goal, arm);
    Vec start = motion->position;
    Sweep sweep = box_sweep(around->terrain, &motion->position, move, 0);
    MoveReport report = sweep_report(&sweep, move);
    /* It bounces only if the swing itself was stopped, not when it slides or is drawn along a wall. */
    if (report.hit_land && abs(vec_dot(vec_sub(motion->position, start), tangent_at(arm))) < abs(speed) * 3 / 4)
        speed = abs(speed) > BOUNCE_SPEED ? -fixed_mul(speed, BOUNCE) : 0;

    follow_corners(rope, around->terrain, before, motion_centre(motion));
    motion->velocity = vec_scale(tangent_at(vec_sub(centre_of(motion), vec_from_point(pivot_of(rope)))), speed);
    return report;
}

MoveReport rope_step(Motion *motion, Rope *rope, const Input *input, const Surroundings *around)
{
    bool is_pressed = input->buttons & ~motion->held & BUTTON_JUMP;
    bool has_missed = false;
    if (rope->count && (is_pressed || !is_held(around->terrain, rope_point(rope, 0))))
        rope->count = 0;
    else if (is_pressed)
        has_missed = !rope_attach(rope, motion, aim_angle(motion->facing, input->elevation), around);
    if (rope->count)
        return swing(motion, rope, input->buttons, around);

    MoveReport report = walking_step(motion, input->buttons & BUTTONS_STEER, around);
    report.missed_with_rope = has_missed;
    if (motion->footing != FOOTING_AIR)
        motion->mode = MOVE_WALK;
    return report;
}
