#include "view/units.h"

#include "draw/sprite.h"
#include "rules/mode.h"
#include "terrain/probe.h"
#include "view/gear.h"

enum {
    HATS = 8,
    DEEPEST_SINK = 4,
    TUMBLE_STEPS = 12,
};

static const float FRIGHT_DISTANCE = 70;

typedef struct Pose {
    const char *name;
    bool has_arms; /* of its own, so that it cannot hold a weapon */
} Pose;

bool unit_is_armed(const Scene *scene, int unit)
{
    const StatusView *status = view_status(&scene->view);
    const UnitView *view = view_unit(&scene->view, unit);
    const TeamView *team = view ? view_team(&scene->view, view->team) : NULL;
    return team && team->unit == unit && status->phase <= PHASE_PLAY && !mode_get(scene->rules.mode)->is_race &&
           (status->active_team == NONE || status->active_team == view->team);
}

float unit_aim_radians(const Scene *scene, int unit)
{
    float elevation = radians_of(scene->elevations[unit]);
    return scene->view.records[SLOT_UNITS + unit].unit.facing < 0 ? TURN / 2 + elevation : -elevation;
}

static bool is_frightened(const Scene *scene, Spot at)
{
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT)
        if (scene->view.records[slot].body.fuse_seconds &&
            spot_length(spot_sub(scene->spots[slot], at)) < FRIGHT_DISTANCE)
            return true;
    return false;
}

const char *unit_idle_pose(float seconds, int number)
{
    float own_time = seconds + scatter((uint64_t)number) * 10;
    return fmodf(own_time, 3.7F) < 0.13F ? "blink" : (int)(own_time * 1.6F) % 2 ? "idle1" : "idle2";
}

const char *unit_cheering_pose(float seconds)
{
    return (int)(seconds * 4) % 2 ? "win1" : "win2";
}

static Pose resting_pose(const Effects *effects, const Frame *frame, int index)
{
    const Scene *scene = frame->scene;
    const UnitView *unit = view_unit(&scene->view, index);
    const TeamView *team = view_team(&scene->view, unit->team);
    if (frame_status(frame)->phase == PHASE_OVER && team && team->alliance == frame_status(frame)->winner)
        return (Pose){unit_cheering_pose(frame->seconds + scatter((uint64_t)index)), true};
    if (unit_is_armed(scene, index))
        return (Pose){(index == frame->viewer->unit ? frame->viewer->charge > 0 : unit->charge_ticks > 0) ? "charge"
                                                                                                          : "aim"};
    if (is_frightened(scene, scene->spots[SLOT_UNITS + index]) ||
        (effects->units[index].hurt_at > 0 && frame->seconds - effects->units[index].hurt_at < 1.5F))
        return (Pose){"scared", true};
    return (Pose){unit_idle_pose(frame->seconds, index)};
}

static Pose pose_of(const Effects *effects, const Frame *frame, int index)
{
    static const char *const steps[] = {"walk1", "walk2", "walk3", "walk4"};
    const UnitView *unit = view_unit(&frame->scene->view, index);
    if (unit->health == 0)
        return (Pose){"dead", true};
    if (unit->is_tumbling)
        return (Pose){"hurt", true};
    if (unit->footing == FOOTING_WALK)
        return (Pose){steps[(int)(frame->seconds * 11) % COUNT_OF(steps)]};
    if (unit->footing == FOOTING_AIR)
        return unit->mode == MOVE_WALK && mover_velocity(&unit->mover).y > 5 ? (Pose){"fall", true} : (Pose){"jump"};
    return resting_pose(effects, frame, index);
}

/* On a slope its box rests on one corner, which would leave it hanging in the air. */
static float sink_of(const Scene *scene, const UnitView *unit, Spot at)
{
    Point foot = spot_round((Spot){at.x, at.y + UNIT_HEIGHT / 2.0F});
    int sink = 0;
    while (unit->footing != FOOTING_AIR && sink < DEEPEST_SINK &&
           !probe_rect(scene->map.terrain, (Rect){foot.x - 1, foot.y + sink, 2, 1}))
        sink++;
    return unit->footing == FOOTING_AIR ? 0 : (float)sink + 0.6F;
}

static void draw_racer(const Effects *effects, const Frame *frame, int index, Sprite sprite)
{
    const UnitView *unit = view_unit(&frame->scene->view, index);
    Spot at = frame->scene->spots[SLOT_UNITS + index];
    Buttons buttons = frame->viewer->controls.buttons;
    Spot push = index == frame->viewer->unit ? (Spot){(float)buttons_across(buttons), (float)buttons_down(buttons)}
                                             : mover_velocity(&unit->mover);
    if (spot_length(push) > 0.5F && frame_status(frame)->phase == PHASE_PLAY)
        gear_draw_jet(frame, spot_along(at, spot_heading(push), -9), spot_heading(push) + TURN / 2);
    /* Rivals pass through one another, and look it. */
    sprite.fade = frame->viewer->unit != NONE && index != frame->viewer->unit ? 0.35F : 0;
    draw_sprite(frame->canvas,
                (Sprite){"art/gear", "racer", sprite.scale, effects->wakes[SLOT_UNITS + index].turned, 32,
                         .tint = sprite.tint, .fade = sprite.fade},
                frame_place(frame, at));
    sprite.folder = "art/gear";
    sprite.name = "racer_face";
    draw_sprite(frame->canvas, sprite, frame_place(frame, at));
}

static void draw_weapon(const Frame *frame, int index, Sprite sprite, Spot at)
{
    const UnitView *unit = view_unit(&frame->scene->view, index);
    const Weapon *weapon = weapon_get(index == frame->viewer->unit ? frame->viewer->controls.weapon : unit->weapon);
    sprite.folder = "art/held";
    sprite.name = weapon->key;
    sprite.radians = weapon_is_aimed(weapon) || weapon->effect.cut.radius
                         ? radians_of(frame->scene->elevations[index]) * (float)-unit->facing
                         : 0;
    draw_sprite(frame->canvas, sprite, frame_place(frame, (Spot){at.x, at.y + 2}));
}

static Sprite hat_on(Sprite body, const TeamLook *look)
{
    body.folder = "art/hat";
    body.name = sprite_number(look->emblem % HATS);
    return body;
}

static void draw_body_and_hat(Canvas *canvas, Sprite body, const TeamLook *look, Spot at)
{
    draw_sprite(canvas, body, at);
    draw_sprite(canvas, hat_on(body, look), at);
}

void unit_draw_posed(Canvas *canvas, const TeamLook *look, Portrait portrait, Spot at)
{
    Sprite sprite = {"art/unit", portrait.pose, portrait.scale, .is_mirrored = portrait.faces_left,
                     .tint = palette_colour(canvas->palette, look->colour)};
    draw_body_and_hat(canvas, sprite, look, at);
    sprite.folder = "art/held";
    sprite.name = portrait.weapon;
    if (portrait.weapon)
        draw_sprite(canvas, sprite, (Spot){at.x, at.y + 2 * portrait.scale});
}

void unit_draw_portrait(Canvas *canvas, const TeamLook *look, const char *pose, float scale, Spot at)
{
    unit_draw_posed(canvas, look, (Portrait){pose, scale}, at);
}

static Sprite sprite_of(const Frame *frame, const UnitView *unit, const char *pose)
{
    return (Sprite){"art/unit", pose, frame->camera->scale, .is_mirrored = unit->facing < 0,
                    .tint = frame_team_colour(frame, unit->team)};
}

static void draw_unit(const Effects *effects, const Frame *frame, int index)
{
    const Scene *scene = frame->scene;
    const UnitView *unit = view_unit(&scene->view, index);
    Spot at = scene->spots[SLOT_UNITS + index];
    Sprite sprite = sprite_of(frame, unit, "");
    if (mode_get(scene->rules.mode)->is_race) {
        draw_racer(effects, frame, index, sprite);
        return;
    }
    Pose pose = pose_of(effects, frame, index);
    at.y += sink_of(scene, unit, at);
    gear_draw(frame, index, at);

    Sprite body = sprite;
    body.name = pose.name;
    body.radians = unit->is_tumbling && unit->mover.vy != 0 ? effects->wakes[SLOT_UNITS + index].turned : 0;
    body.turn_steps = TUMBLE_STEPS;
    draw_body_and_hat(frame->canvas, body, &frame->roster->seats[unit->team].look, frame_place(frame, at));
    if (!pose.has_arms && unit_is_armed(scene, index))
        draw_weapon(frame, index, sprite, at);
}

void units_draw(const Effects *effects, const Frame *frame)
{
    int foremost = frame->viewer->unit != NONE ? frame->viewer->unit : scene_active_unit(frame->scene);
    FOR_EACH_SLOT_IN (slot, &frame->scene->view.present, SLOT_UNITS, SLOT_BODIES)
        if (slot - SLOT_UNITS != foremost)
            draw_unit(effects, frame, slot - SLOT_UNITS);
    if (view_unit(&frame->scene->view, foremost))
        draw_unit(effects, frame, foremost);
}

void units_foresee(const Frame *frame)
{
    const View *view = &frame->scene->view;
    int turn = (int)(frame->canvas->frame % TUMBLE_STEPS);
    if (mode_get(frame->scene->rules.mode)->is_race)
        return;
    FOR_EACH_SLOT_IN (slot, &view->present, SLOT_UNITS, SLOT_BODIES) {
        const UnitView *unit = &view->records[slot].unit;
        if (!box_holds(canvas_box(frame->canvas), frame_place(frame, frame->scene->spots[slot])))
            continue;
        Sprite tumbling = sprite_of(frame, unit, "hurt");
        tumbling.radians = TURN * (float)turn / TUMBLE_STEPS;
        tumbling.turn_steps = TUMBLE_STEPS;
        sprite_foresee(frame->canvas, sprite_of(frame, unit, "scared"));
        sprite_foresee(frame->canvas, tumbling);
        sprite_foresee(frame->canvas, hat_on(tumbling, &frame->roster->seats[unit->team].look));
    }
}
