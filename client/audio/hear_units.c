/* The sounds of gophers getting about. */
#include "audio/hearing.h"

enum {
    STEP_TICKS = 9
};

static float speed_of(const UnitView *unit)
{
    return spot_length(mover_velocity(&unit->mover));
}

static void hear_feet(const Hearing *hearing, const UnitView *unit, const UnitView *was, Spot at)
{
    float fall = mover_velocity(&was->mover).y;
    bool has_landed = was->footing == FOOTING_AIR && unit->footing != FOOTING_AIR;
    bool has_bounced = fall > 2 && unit->mover.vy < 0;
    if (has_landed || has_bounced)
        hear_varied(hearing, SOUND_LAND, at, clamp_float(fall / 5, 0.3F, 1.4F));
    else if (was->footing != FOOTING_AIR && unit->footing == FOOTING_AIR && unit->mover.vy < 0 && !unit->is_tumbling)
        hear_varied(hearing, SOUND_JUMP, at, 1);
    else if (unit->footing == FOOTING_WALK && hearing_is_on_beat(hearing, STEP_TICKS, unit->team))
        hear_varied(hearing, SOUND_STEP, at, 1);
}

/* Only the viewer's own buttons are known. Others are judged by how they move. */
static void hear_jet(const Hearing *hearing, int index, const UnitView *unit, Spot at)
{
    const Viewer *viewer = hearing->frame->viewer;
    float pace = fminf(speed_of(unit) / 6, 1);
    if (index == viewer->unit)
        hear_at(hearing, SOUND_JET, at, viewer->controls.buttons & BUTTONS_STEER ? 1 : 0.25F, 4 * pace);
    else
        hear_at(hearing, SOUND_JET, at, 0.7F * pace, 4 * pace);
}

static bool is_hooked(const View *view, int team)
{
    const Rope *rope = view_rope(view, team);
    return rope && rope->count;
}

static void hear_rope(const Hearing *hearing, const UnitView *unit, Spot at)
{
    float pace = fminf(speed_of(unit) / 12, 1);
    hear_at(hearing, SOUND_WIND, at, pace, 12 * pace - 4);
    if (is_hooked(&hearing->frame->scene->view, unit->team) && !is_hooked(hearing->before, unit->team))
        hear_varied(hearing, SOUND_HOOK, at, 1);
}

static void hear_unit(const Hearing *hearing, int index, const UnitView *unit, const UnitView *was)
{
    const Scene *scene = hearing->frame->scene;
    Spot at = scene->spots[SLOT_UNITS + index];
    bool is_aloft = unit->footing == FOOTING_AIR;
    if (unit->mode == MOVE_WALK)
        hear_feet(hearing, unit, was, at);
    else if (unit->mode == MOVE_THRUST && is_aloft)
        hear_jet(hearing, index, unit, at);
    else if (unit->mode == MOVE_HOVER && is_aloft)
        hear_at(hearing, SOUND_HOVER, at, 1, fminf(speed_of(unit), 2));
    else if (unit->mode == MOVE_ROPE)
        hear_rope(hearing, unit, at);
    else if (unit->mode == MOVE_PARACHUTE)
        hear_at(hearing, was->mode == MOVE_PARACHUTE ? SOUND_WIND : SOUND_CANOPY, at, 0.7F, 0);

    float charge = (float)unit->charge_ticks / (float)max_int(scene->rules.physics.charge_ticks, 1);
    if (charge > 0)
        hear_at(hearing, SOUND_CHARGE, at, index == hearing->frame->viewer->unit ? 1 : 0.5F, 17 * fminf(charge, 1));
}

void hear_units(const Hearing *hearing)
{
    const Scene *scene = hearing->frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES) {
        const UnitView *unit = &scene->view.records[slot].unit;
        const UnitView *last_seen = &hearing->before->records[slot].unit;
        if (unit->mover.generation != last_seen->mover.generation) {
            if (scene->rules.physics.respawn)
                hear_at(hearing, SOUND_APPEAR, scene->spots[slot], 0.6F, 0);
        } else if (slots_have(&hearing->before->present, slot)) {
            hear_unit(hearing, slot - SLOT_UNITS, unit, last_seen);
        }
    }
}
