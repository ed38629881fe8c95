#include "view/gear.h"

#include "draw/shapes.h"
#include "draw/sprite.h"
#include "sim/rope.h"

void gear_draw_jet(const Frame *frame, Spot at, float radians)
{
    float flicker = (int)(frame->seconds * 30) % 2 ? 1 : 0.8F;
    draw_sprite(frame->canvas, (Sprite){"art/gear", "jet", frame->camera->scale * flicker, radians, 16},
                frame_place(frame, at));
}

static void draw_rope(const Frame *frame, const Rope *rope, Spot unit)
{
    Spot points[MAX_ROPE_POINTS + 1] = {0};
    for (int i = 0; i <= rope->count; i++)
        points[i] = frame_place(frame, i < rope->count ? spot_of(rope_point(rope, i)) : unit);
    float scale = frame->camera->scale;
    for (int i = 0; i < rope->count; i++)
        draw_line(frame->canvas, points[i], points[i + 1], 2.6F * scale, INK);
    for (int i = 0; i < rope->count; i++)
        draw_line(frame->canvas, points[i], points[i + 1], 1.2F * scale, RGB(0xf2d49b));
    draw_sprite(frame->canvas, (Sprite){"art/gear", "hook", scale, spot_heading(spot_sub(points[0], points[1])), 24},
                points[0]);
}

void gear_draw(const Frame *frame, int index, Spot at)
{
    static const char *const worn[MOVE_MODE_COUNT] = {
        [MOVE_THRUST] = "jetpack", [MOVE_HOVER] = "hover_pack", [MOVE_PARACHUTE] = "parachute"};
    const UnitView *unit = view_unit(&frame->scene->view, index);
    const Rope *rope = view_rope(&frame->scene->view, unit->team);
    Sprite sprite = {"art/gear", worn[unit->mode], frame->camera->scale, .is_mirrored = unit->facing < 0,
                     .tint = frame_team_colour(frame, unit->team)};
    if (unit->mode == MOVE_ROPE && rope && rope->count)
        draw_rope(frame, rope, at);
    if (unit->mode == MOVE_THRUST && unit->mover.vy != 0)
        gear_draw_jet(frame, (Spot){at.x - 8 * (float)unit->facing, at.y + 6}, TURN / 4);
    if (unit->mode == MOVE_PARACHUTE) {
        sprite.radians = clamp_float(mover_velocity(&unit->mover).x * 0.12F, -0.4F, 0.4F);
        sprite.turn_steps = 72;
    }
    if (sprite.name)
        draw_sprite(frame->canvas, sprite, frame_place(frame, at));
}
