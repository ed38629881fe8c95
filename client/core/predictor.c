#include "core/predictor.h"

#include "sim/hazard.h"

static const float NOTICEABLE_PIXELS = 2;
static const float LARGEST_EASED_PIXELS = 160;
static const float EASE_MS = 90;

void predictor_reset(Predictor *predictor)
{
    *predictor = (Predictor){.unit = NONE, .shown_unit = NONE, .counts = predictor->counts};
}

static Buttons allowed_at(const Predictor *predictor, const StatusView *status, int tick)
{
    return status->phase == PHASE_COUNTDOWN && tick > status->phase_ends_tick ? BUTTONS_ALL
                                                                              : predictor->pilot.allowed_buttons;
}

static void step(Predictor *predictor, const Forecast *forecast, Input input)
{
    const StatusView *status = view_status(forecast->view);
    Motion *motion = &predictor->pilot.motion;
    predictor->tick++;
    if (predictor->has_crashed)
        return;
    input.buttons &= allowed_at(predictor, status, predictor->tick);
    Rect before = motion_box(motion);
    MoveReport report =
        motion_step(motion, &predictor->rope, &input,
                    &(Surroundings){forecast->map->terrain, forecast->physics, status->wind, status->gravity});
    Cause cause = CAUSE_WOUNDS;
    predictor->has_crashed =
        hazard_kills_unit(forecast->map, forecast->physics, before, motion_box(motion), &report, &cause) ||
        motion_centre(motion).y > status->water_level;
}

static Spot centre_of(const Motion *motion)
{
    return (Spot){(float)fixed_to_double(motion->position.x) + UNIT_WIDTH / 2.0F,
                  (float)fixed_to_double(motion->position.y) + UNIT_HEIGHT / 2.0F};
}

static void catch_up(Predictor *predictor, const Forecast *forecast, int tick)
{
    while (predictor->tick < tick)
        step(predictor, forecast, *input_sender_at(forecast->inputs, predictor->tick + 1));
}

/* A unit that has been thrown is shown like any other, or it would fly off before the blast is seen. */
static bool can_predict(const Forecast *forecast, const PilotView *pilot)
{
    const InputSender *inputs = forecast->inputs;
    return pilot && view_team(forecast->view, forecast->team) && !pilot->motion.is_tumbling &&
           (pilot->allowed_buttons & BUTTONS_MOVE || view_status(forecast->view)->phase == PHASE_COUNTDOWN) &&
           inputs->is_running && forecast->view->tick >= inputs->first_tick &&
           inputs->newest_tick - forecast->view->tick < INPUT_MEMORY;
}

void predictor_correct(Predictor *predictor, const Forecast *forecast)
{
    const PilotView *pilot = view_pilot(forecast->view, forecast->team);
    if (!can_predict(forecast, pilot)) {
        predictor->unit = NONE;
        return;
    }
    Predictor before = *predictor;
    predictor->unit = view_team(forecast->view, forecast->team)->unit;
    predictor->pilot = *pilot;
    predictor->rope =
        view_rope(forecast->view, forecast->team) ? *view_rope(forecast->view, forecast->team) : (Rope){0};
    predictor->tick = predictor->corrected_tick = forecast->view->tick;
    predictor->has_crashed = false;
    if (before.unit != predictor->unit || before.pilot.generation != pilot->generation)
        return;

    catch_up(predictor, forecast, before.tick);
    Spot miss = spot_sub(centre_of(&before.pilot.motion), centre_of(&predictor->pilot.motion));
    predictor->error = spot_add(predictor->error, miss);
    predictor->counts.corrections += spot_length(miss) > NOTICEABLE_PIXELS;
    predictor->counts.ticks += forecast->view->tick - before.corrected_tick;
}

/* Part of the way through the next tick, with the controls as they are this instant: so a key shows on the next frame.
 */
static Spot show_predicted(Predictor *predictor, const Forecast *forecast, Scene *scene)
{
    const InputSender *inputs = forecast->inputs;
    catch_up(predictor, forecast, inputs->newest_tick);
    Predictor next = *predictor;
    Input live = inputs->controls;
    live.buttons |= inputs->taps;
    step(&next, forecast, live);

    const Motion *motion = &next.pilot.motion;
    UnitView *unit = &scene->view.records[SLOT_UNITS + predictor->unit].unit;
    unit->mode = motion_shown_mode(motion);
    unit->footing = motion->footing;
    unit->facing = motion->facing;
    unit->mover.vx = motion->velocity.x / (FIXED_ONE / SPEED_STEPS);
    unit->mover.vy = motion->velocity.y / (FIXED_ONE / SPEED_STEPS);
    scene->elevations[predictor->unit] = (float)weapon_elevation(weapon_get(live.weapon), live.elevation);
    scene->view.records[SLOT_ROPES + forecast->team].rope = next.rope;
    slots_add(&scene->view.present, SLOT_ROPES + forecast->team);
    float share = (float)fmax(0, fmin(inputs->clock - predictor->tick, 1));
    return spot_between(centre_of(&predictor->pilot.motion), centre_of(motion), share);
}

void predictor_show(Predictor *predictor, const Forecast *forecast, Scene *scene, Millis elapsed)
{
    int unit = predictor->unit != NONE ? predictor->unit : predictor->shown_unit;
    const UnitView *view = view_unit(&scene->view, unit);
    if (!view) {
        predictor->shown_unit = NONE;
        return;
    }
    bool is_predicted = predictor->unit != NONE && predictor->pilot.generation == view->mover.generation &&
                        forecast->inputs->is_running;
    Spot *spot = &scene->spots[SLOT_UNITS + unit];
    Spot exact = is_predicted ? show_predicted(predictor, forecast, scene) : *spot;

    if (unit != predictor->shown_unit || view->mover.generation != predictor->shown_generation)
        predictor->error = (Spot){0};
    else if (is_predicted != predictor->was_predicted)
        predictor->error = spot_sub(predictor->shown, exact);
    bool is_too_far = spot_length(predictor->error) > LARGEST_EASED_PIXELS;
    predictor->error = spot_scale(predictor->error, is_too_far ? 0 : expf(-(float)elapsed / EASE_MS));

    predictor->shown_unit = unit;
    predictor->shown_generation = view->mover.generation;
    predictor->was_predicted = is_predicted;
    *spot = predictor->shown = spot_add(exact, predictor->error);
}
