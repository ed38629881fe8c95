#include "view/director.h"

#include "view/units.h"

static const float LINGER_SECONDS = 1.1F;
static const Spot HEADROOM = {0, -45}; /* things fly up from a blast, and below it there is only soil */

static bool is_lively(const Scene *scene, int slot)
{
    if (slot == NONE || !slots_have(&scene->view.present, slot))
        return false;
    const Record *record = &scene->view.records[slot];
    if (slot < SLOT_BODIES)
        return record->unit.is_tumbling;
    const Shell *shell = shell_get(record->body.shell);
    if (shell->gift || shell->look == LOOK_FLAME)
        return false;
    return spot_length(mover_velocity(&record->mover)) > (shell->is_harmless ? 1.5F : 0.3F) ||
           (record->body.fuse_seconds && !shell->is_harmless);
}

/* It stays with one thing for as long as that moves. Shells come before those whom they throw. */
static int choose_action(const Director *director, const Scene *scene)
{
    if (is_lively(scene, director->slot))
        return director->slot;
    int thrown = NONE;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_COUNT) {
        if (is_lively(scene, slot) && slot >= SLOT_BODIES)
            return slot;
        thrown = thrown == NONE && is_lively(scene, slot) ? slot : thrown;
    }
    return thrown;
}

/* The shell that the viewer is guiding, or NONE. */
static int guided_slot(const Frame *frame)
{
    const Weapon *weapon = weapon_get(frame->viewer->controls.weapon);
    const UnitView *unit = view_unit(&frame->scene->view, frame->viewer->unit);
    if (!unit || !weapon_is_guided(weapon))
        return NONE;
    FOR_EACH_SLOT_IN (slot, &frame->scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &frame->scene->view.records[slot].body;
        if (body->shell == weapon->shell && body->team == unit->team)
            return slot;
    }
    return NONE;
}

static int unit_of_team(const Scene *scene, int team)
{
    const TeamView *view = view_team(&scene->view, team);
    return view && view_unit(&scene->view, view->unit) ? view->unit : NONE;
}

static int first_of_winners(const Scene *scene)
{
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES) {
        const TeamView *team = view_team(&scene->view, scene->view.records[slot].unit.team);
        if (team && team->alliance == view_status(&scene->view)->winner)
            return slot - SLOT_UNITS;
    }
    return NONE;
}

static int choose_unit(const Director *director, const Frame *frame)
{
    const Scene *scene = frame->scene;
    const StatusView *status = frame_status(frame);
    if (status->phase == PHASE_OVER)
        return first_of_winners(scene);
    if (status->active_team != NONE)
        return status->phase == PHASE_SETTLE ? NONE : unit_of_team(scene, status->active_team);
    return unit_of_team(scene, frame->viewer->teams ? __builtin_ctz(frame->viewer->teams) : director->favourite);
}

/* A little ahead, where it is aiming or going. */
static Spot look_ahead(const Frame *frame, int unit)
{
    const UnitView *view = view_unit(&frame->scene->view, unit);
    Spot at = frame->scene->spots[SLOT_UNITS + unit];
    float reach = (float)frame->canvas->width / frame->camera->scale;
    const Input *controls = &frame->viewer->controls;
    if (view->mode != MOVE_WALK)
        return spot_add(at, spot_scale(mover_velocity(&view->mover), view->mode == MOVE_ROPE ? 10 : 26));
    if (unit == frame->viewer->unit && frame->viewer->is_picking) {
        /* Only as far as it takes to keep the target in sight. */
        Spot offset = spot_sub(spot_of(controls->target), frame->camera->centre);
        Spot room = {reach * 0.4F, (float)frame->canvas->height / frame->camera->scale * 0.36F};
        return spot_add(frame->camera->centre, spot_sub(offset, (Spot){clamp_float(offset.x, -room.x, room.x),
                                                                       clamp_float(offset.y, -room.y, room.y)}));
    }
    return (Spot){at.x + (float)view->facing * reach * (frame->scene->rules.physics.respawn ? 0.05F : 0.1F), at.y - 25};
}

static void watch_events(Director *director, const Frame *frame)
{
    for (int i = 0; i < frame->scene->event_count; i++) {
        const Event *event = &frame->scene->events[i].event;
        bool is_blow = event->kind == EVENT_EXPLOSION || event->kind == EVENT_SPLASH || event->kind == EVENT_DIED;
        if (is_blow && !frame->scene->rules.physics.respawn && !is_lively(frame->scene, director->slot)) {
            director->goal = spot_add(spot_of(event->at), HEADROOM);
            director->holds_until = frame->seconds + LINGER_SECONDS;
        }
        if (event->kind == EVENT_TURN)
            director->holds_until = 0;
        if (event->kind == EVENT_TURN || (event->kind == EVENT_FIRED && !frame->scene->rules.physics.respawn))
            director->is_free = false;
    }
}

void director_update(Director *director, Camera *camera, const Frame *frame)
{
    const Scene *scene = frame->scene;
    watch_events(director, frame);
    bool is_steering = frame->viewer->unit != NONE && frame->viewer->controls.buttons & BUTTONS_MOVE;
    int guided = guided_slot(frame);
    director->is_free &= !is_steering;
    director->slot =
        guided != NONE || scene->rules.physics.respawn || is_steering ? guided : choose_action(director, scene);

    int unit = choose_unit(director, frame);
    float pace = 3.2F;
    if (director->slot != NONE) {
        Spot lead = spot_scale(mover_velocity(&scene->view.records[director->slot].mover), 8);
        director->goal = spot_add(spot_add(scene->spots[director->slot], lead), HEADROOM);
        pace = 5;
    } else if (unit != NONE && (frame->seconds > director->holds_until || is_steering)) {
        director->goal = look_ahead(frame, unit);
    } else if (!director->has_begun) {
        director->goal = spot_of(rect_centre(terrain_bounds(scene->map.terrain)));
    }
    if (!director->is_free)
        camera->centre = director->has_begun
                             ? spot_between(camera->centre, director->goal, 1 - expf(-frame->elapsed * pace))
                             : director->goal;
    director->has_begun |= slots_next(&scene->view.present, SLOT_UNITS) < SLOT_COUNT;
}

void director_pan(Director *director, Camera *camera, Spot world_offset)
{
    director->is_free = true;
    camera->centre = spot_add(camera->centre, world_offset);
}
