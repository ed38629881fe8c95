#include "view/effects.h"

#include "draw/shapes.h"
#include "draw/sprite.h"
#include "terrain/probe.h"
#include "view/bursts.h"

#include <string.h>

static const float PUFF_SPACING = 11;
static const float TRACE_SPACING = 16;
static const float RESPAWN_GRAVE_SECONDS = 4;

void effects_reset(Effects *effects)
{
    memset(effects, 0, sizeof *effects);
    effects->traced_slot = NONE;
    effects->turn_began_at = NAN;
}

static void leave_smoke(Effects *effects, Wake *wake, Spot at, float size)
{
    for (int puffs = 0; puffs < 8 && spot_length(spot_sub(at, wake->last_puff)) > PUFF_SPACING; puffs++) {
        wake->last_puff = spot_along(wake->last_puff, spot_heading(spot_sub(at, wake->last_puff)), PUFF_SPACING);
        particles_burst(&effects->particles, (Particle){PARTICLE_SMOKE, wake->last_puff, .life = 1.1F, .size = size}, 1,
                        12);
    }
    if (spot_length(spot_sub(at, wake->last_puff)) > 2 * PUFF_SPACING)
        wake->last_puff = at;
}

static void follow_unit(Effects *effects, const Frame *frame, int slot, bool is_new)
{
    const UnitView *unit = &frame->scene->view.records[slot].unit;
    Wake *wake = &effects->wakes[slot];
    Memory *memory = &effects->units[slot - SLOT_UNITS];
    Spot at = frame->scene->spots[slot];
    float health = (float)unit->health;
    float most_change = is_new ? INFINITY : frame->elapsed * 70;
    memory->team = unit->team;
    memory->rank = unit->rank;
    memory->shown_health += clamp_float(health - memory->shown_health, -most_change, most_change);

    if (is_new && unit->mover.generation != wake->generation)
        particles_burst(&effects->particles, (Particle){PARTICLE_STAR, at, .life = 0.7F, .size = 0.9F, .colour = WHITE},
                        10, 120);
    if (!is_new && wake->footing == FOOTING_AIR && unit->footing != FOOTING_AIR && unit->mode == MOVE_WALK)
        particles_burst(&effects->particles, (Particle){PARTICLE_SMOKE, {at.x, at.y + 9}, .life = 0.4F, .size = 0.25F},
                        3, 45);
    if (unit->mode == MOVE_THRUST || (unit->is_tumbling && spot_length(mover_velocity(&unit->mover)) > 4))
        leave_smoke(effects, wake, at, 0.25F);
    else
        wake->last_puff = at;
    wake->footing = unit->footing;
}

static void follow_body(Effects *effects, const Frame *frame, int slot, bool is_new)
{
    const Shell *shell = shell_get(frame->scene->view.records[slot].body.shell);
    Spot at = frame->scene->spots[slot];
    if (shell->leaves_smoke)
        leave_smoke(effects, &effects->wakes[slot], at, 0.42F);
    if (is_new && effects->awaits_shell && spot_length(spot_sub(at, effects->trace_start)) < 140) {
        effects->awaits_shell = false;
        effects->traced_slot = slot;
        effects->trace_count = 0;
    } else if (is_new && slot == effects->traced_slot) {
        effects->traced_slot = NONE;
    }
    if (slot != effects->traced_slot || effects->trace_count == MAX_TRACE_DOTS)
        return;
    Spot last = effects->trace_count ? effects->trace[effects->trace_count - 1] : effects->trace_start;
    if (spot_length(spot_sub(at, last)) > TRACE_SPACING)
        effects->trace[effects->trace_count++] = at;
}

static void follow_movers(Effects *effects, const Frame *frame)
{
    const Scene *scene = frame->scene;
    for (int slot = SLOT_UNITS; slot < SLOT_COUNT; slot++) {
        Wake *wake = &effects->wakes[slot];
        bool is_present = slots_have(&scene->view.present, slot);
        if (is_present) {
            int generation = scene->view.records[slot].mover.generation;
            bool is_new = !wake->was_present || wake->generation != generation;
            if (is_new)
                wake->last_puff = wake->was_at = scene->spots[slot];
            wake->turned += (scene->spots[slot].x - wake->was_at.x) * (slot < SLOT_BODIES ? 0.07F : 0.13F);
            (slot < SLOT_BODIES ? follow_unit : follow_body)(effects, frame, slot, is_new);
            wake->generation = generation;
            wake->was_at = scene->spots[slot];
        }
        wake->was_present = is_present;
    }
}

static void drop_graves(Effects *effects, const Frame *frame)
{
    for (Grave *grave = effects->graves; grave < effects->graves + min_int(effects->graves_made, MAX_GRAVES); grave++) {
        Point foot = spot_round((Spot){grave->at.x, grave->at.y + UNIT_HEIGHT / 2.0F});
        if (foot.y > frame_status(frame)->water_level + 80 || foot.y > frame->scene->map.terrain->height + 80)
            continue;
        grave->fall_speed += 500 * frame->elapsed;
        for (float left = grave->fall_speed * frame->elapsed; left > 0 && grave->fall_speed > 0; left--, foot.y++) {
            if (probe_rect(frame->scene->map.terrain, (Rect){foot.x - 2, foot.y, 5, 1}))
                grave->fall_speed = 0;
            else
                grave->at.y += fminf(left, 1);
        }
    }
}

void effects_update(Effects *effects, const Frame *frame)
{
    if (isnan(effects->turn_began_at))
        effects->turn_began_at = frame->seconds;
    particles_advance(&effects->particles, frame);
    for (int i = 0; i < frame->scene->event_count; i++)
        bursts_show(effects, frame, &frame->scene->events[i].event);
    follow_movers(effects, frame);
    drop_graves(effects, frame);
    effects->shake *= expf(-frame->elapsed * 9);
}

void effects_draw_marks(const Effects *effects, const Frame *frame)
{
    for (const Grave *grave = effects->graves; grave < effects->graves + min_int(effects->graves_made, MAX_GRAVES);
         grave++) {
        float fade = frame->scene->rules.physics.respawn ? frame->seconds - grave->made_at - RESPAWN_GRAVE_SECONDS : 0;
        draw_sprite(frame->canvas,
                    (Sprite){"art/unit", "grave", frame->camera->scale, .tint = frame_team_colour(frame, grave->team),
                             .fade = fade},
                    frame_place(frame, grave->at));
    }
    if (frame->viewer->unit == NONE || frame->scene->rules.physics.respawn)
        return;
    for (int i = 0; i < effects->trace_count; i++) {
        Spot at = frame_place(frame, effects->trace[i]);
        draw_disc(frame->canvas, at, 1.7F * frame->camera->scale + 0.5F, colour_faded(INK, 0.25F));
        draw_disc(frame->canvas, at, 1.1F * frame->camera->scale + 0.3F, colour_faded(WHITE, 0.75F));
    }
}
