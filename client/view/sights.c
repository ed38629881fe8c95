#include "view/sights.h"

#include "draw/shapes.h"
#include "draw/sprite.h"
#include "sim/effect.h"
#include "sim/launch.h"
#include "terrain/probe.h"
#include "view/units.h"

enum {
    POWER_BEADS = 14
};

static const float CROSSHAIR_DISTANCE = 62;

static void draw_power(const Frame *frame, Spot from, float aim, float charge)
{
    float scale = frame->camera->scale;
    for (int pass = 0; pass < 2; pass++) {
        for (int bead = 0; (float)bead < charge * POWER_BEADS; bead++) {
            float share = fminf((float)(bead + 1) / POWER_BEADS, charge);
            Colour colour = share < 0.5F ? colour_between(RGB(0xfff09a), RGB(0xff9726), 2 * share)
                                         : colour_between(RGB(0xff9726), RGB(0xee2c2c), 2 * share - 1);
            draw_disc(frame->canvas, frame_place(frame, spot_along(from, aim, 14 + share * (CROSSHAIR_DISTANCE - 16))),
                      (1.6F + 5 * share + (pass ? 0.0F : 1.0F)) * scale, pass ? colour : INK);
        }
    }
}

static void draw_aim(const Frame *frame, int index, float charge)
{
    const UnitView *unit = view_unit(&frame->scene->view, index);
    Spot from = frame->scene->spots[SLOT_UNITS + index];
    float aim = unit_aim_radians(frame->scene, index);
    for (int dot = 2; dot < 6 && index == frame->viewer->unit; dot++)
        draw_disc(frame->canvas, frame_place(frame, spot_along(from, aim, CROSSHAIR_DISTANCE * (float)dot / 6.4F)),
                  frame->camera->scale, colour_faded(WHITE, 0.8F));
    draw_power(frame, from, aim, charge);
    draw_sprite(
        frame->canvas,
        (Sprite){"art/ui", "crosshair", fmaxf(frame->camera->scale, 1), .tint = frame_team_colour(frame, unit->team)},
        frame_place(frame, spot_along(from, aim, CROSSHAIR_DISTANCE)));
}

/* Up to the first land, for what is too long a shot to judge by the crosshair. */
static void draw_laser(const Frame *frame, int index, int range, Colour colour)
{
    Spot from = frame->scene->spots[SLOT_UNITS + index];
    float aim = unit_aim_radians(frame->scene, index);
    Point end;
    bool has_hit =
        probe_line(frame->scene->map.terrain, spot_round(from), spot_round(spot_along(from, aim, (float)range)), &end);
    draw_line(frame->canvas, frame_place(frame, spot_along(from, aim, 12)), frame_place(frame, spot_of(end)),
              fmaxf(frame->camera->scale * 0.6F, 1), colour_faded(colour, has_hit ? 0.7F : 0.3F));
    if (has_hit)
        draw_disc(frame->canvas, frame_place(frame, spot_of(end)), 2 * frame->camera->scale, colour);
}

static void draw_range(const Frame *frame, Spot centre, float range)
{
    enum {
        DOTS = 72
    };
    for (int dot = 0; dot < DOTS; dot++)
        draw_disc(frame->canvas, frame_place(frame, spot_along(centre, TURN * (float)dot / DOTS, range)),
                  frame->camera->scale * 1.2F, colour_faded(WHITE, 0.6F));
}

static void draw_target(const Frame *frame, int index, const Weapon *weapon)
{
    const Input *controls = &frame->viewer->controls;
    const UnitView *unit = view_unit(&frame->scene->view, index);
    Spot user = frame->scene->spots[SLOT_UNITS + index];
    Shot shot = {controls->weapon, aim_angle(unit->facing, controls->elevation), .target = controls->target};
    Colour colour = launch_check_target(frame->scene->map.terrain, spot_round(user), &shot) ? DANGER : GOOD;
    if (weapon->launch == LAUNCH_STRIKE)
        draw_sprite(frame->canvas,
                    (Sprite){"art/fx", "plane", frame->camera->scale * 0.5F, .is_mirrored = unit->facing < 0,
                             .tint = colour, .fade = 0.2F},
                    frame_place(frame, spot_add(spot_of(shot.target), (Spot){0, -30})));
    if (weapon->launch == LAUNCH_PLACE && weapon->range)
        draw_range(frame, user, (float)weapon->range);
    if (weapon->effect.build.length) {
        Shape shape = build_shape(&weapon->effect.build, shot.target, shot.angle);
        draw_line(frame->canvas, frame_place(frame, spot_of(shape.from)), frame_place(frame, spot_of(shape.to)),
                  (float)(2 * shape.radius + 1) * frame->camera->scale, colour_faded(colour, 0.65F));
    }
    draw_sprite(frame->canvas, (Sprite){"art/ui", "target", fmaxf(frame->camera->scale, 1), .tint = colour},
                frame_place(frame, spot_of(shot.target)));
}

static void draw_heading(const Frame *frame, int index)
{
    Spot velocity = mover_velocity(&view_unit(&frame->scene->view, index)->mover);
    float speed = spot_length(velocity);
    Spot at = spot_along(frame->scene->spots[SLOT_UNITS + index], spot_heading(velocity), 22 + fminf(speed, 10) * 3);
    if (speed > 0.4F)
        draw_sprite(
            frame->canvas,
            (Sprite){"art/course", "arrow", frame->camera->scale * 0.55F, spot_heading(velocity), 48, .tint = WHITE},
            frame_place(frame, at));
}

void sights_draw(const Frame *frame)
{
    const Scene *scene = frame->scene;
    const Viewer *viewer = frame->viewer;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES) {
        int index = slot - SLOT_UNITS;
        const UnitView *unit = &scene->view.records[slot].unit;
        bool is_own = index == viewer->unit;
        const Weapon *weapon = weapon_get(is_own ? viewer->controls.weapon : unit->weapon);
        if (is_own && (unit->mode == MOVE_THRUST || unit->mode == MOVE_HOVER))
            draw_heading(frame, index);
        if (!unit_is_armed(scene, index) || unit->is_tumbling)
            continue;
        if (is_own && weapon->far_damage)
            draw_laser(frame, index, weapon->range, DANGER);
        if (is_own && weapon->effect.gear.mode == MOVE_ROPE &&
            !(unit->mode == MOVE_ROPE && view_rope(&scene->view, unit->team) &&
              view_rope(&scene->view, unit->team)->count))
            draw_laser(frame, index, scene->rules.physics.rope_length, WHITE);
        if (weapon_is_aimed(weapon) && (is_own || index == scene_active_unit(scene) || unit->charge_ticks))
            draw_aim(frame, index,
                     is_own ? viewer->charge
                            : fminf((float)unit->charge_ticks / (float)scene->rules.physics.charge_ticks, 1));
        if (is_own && weapon_needs_target(weapon))
            draw_target(frame, index, weapon);
    }
}
