#include "view/gloom.h"

#include "base/memory.h"
#include "rules/mode.h"
#include "view/units.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES_ACROSS = 160,
    EFFORT_OF_A_SAMPLE = 3,
};

static const float SOFT_SHARE = 0.4F;      /* of a light's reach, over which it fades */
static const float BATTLE_DARKNESS = 0.8F; /* enough of the land shows to aim by */
static const float RACE_DARKNESS = 0.97F;

typedef struct Lamp {
    Spot at; /* in the world */
    float radius;
    float strength;
    float heading, half_angle; /* radians; a half-angle of 0 shines all round */
} Lamp;

static float smooth_step(float share)
{
    share = clamp_float(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static float sample_size(const Frame *frame)
{
    return ceilf((float)frame->canvas->width / SAMPLES_ACROSS);
}

static void shine(Gloom *gloom, const Frame *frame, Lamp lamp)
{
    Spot centre = spot_scale(frame_place(frame, lamp.at), 1 / sample_size(frame));
    float radius = lamp.radius * frame->camera->scale / sample_size(frame);
    Spot ahead = spot_along((Spot){0}, lamp.heading, 1);
    float edge = cosf(lamp.half_angle);
    float core = cosf(lamp.half_angle * 0.6F);
    Rect area =
        rect_intersection(rect_around(spot_round(centre), (int)radius + 1), (Rect){0, 0, gloom->width, gloom->height});
    if (rect_is_empty(area) ||
        !effort_spend(&frame->canvas->effort, (int64_t)area.width * area.height * EFFORT_OF_A_SAMPLE))
        return;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Spot offset = {(float)x + 0.5F - centre.x, (float)y + 0.5F - centre.y};
            float distance = spot_length(offset) + 0.001F;
            float light = lamp.strength * smooth_step((1 - distance / radius) / SOFT_SHARE);
            if (lamp.half_angle > 0)
                light *= smooth_step(((offset.x * ahead.x + offset.y * ahead.y) / distance - edge) / (core - edge));
            float *sample = &gloom->light[y * gloom->width + x];
            *sample += light * (1 - *sample);
        }
    }
}

static void shine_for_unit(Gloom *gloom, const Frame *frame, int index)
{
    const Physics *physics = &frame->scene->rules.physics;
    const UnitView *unit = view_unit(&frame->scene->view, index);
    Spot at = frame->scene->spots[SLOT_UNITS + index];
    if (frame->viewer->teams && !frame_is_friendly(frame, unit->team)) {
        shine(gloom, frame, (Lamp){at, 26, 0.7F});
        return;
    }
    if (physics->darkness == DARKNESS_SPOT) {
        shine(gloom, frame, (Lamp){at, (float)physics->light_radius * 1.1F, 1});
        return;
    }
    Angle aim = aim_angle(unit->facing, (Angle)frame->scene->elevations[index]);
    float goal = radians_of((float)light_beam_angle(unit->footing, (Vec){unit->mover.vx, unit->mover.vy}, aim));
    float *beam = &gloom->beams[index];
    *beam += remainderf(goal - *beam, TURN) * fminf(frame->elapsed * 12, 1);
    shine(gloom, frame, (Lamp){at, BEAM_HALO * 1.7F, 1});
    shine(gloom, frame,
          (Lamp){at, (float)physics->beam_length * 1.1F, 1, *beam,
                 fminf((float)physics->beam_degrees * TURN / 720 * 1.15F, TURN / 2)});
}

static void gather_light(Gloom *gloom, const Effects *effects, const Frame *frame)
{
    const Scene *scene = frame->scene;
    memset(gloom->light, 0, (size_t)gloom->width * (size_t)gloom->height * sizeof(float));
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES)
        shine_for_unit(gloom, frame, slot - SLOT_UNITS);
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        int radius = shell_get(scene->view.records[slot].body.shell)->light_radius;
        if (radius)
            shine(gloom, frame, (Lamp){scene->spots[slot], (float)radius * 1.1F, 0.95F});
    }
    for (const Glare *glare = effects->glares; glare < effects->glares + min_int(effects->glares_made, MAX_GLARES);
         glare++) {
        float left = 1 - (frame->seconds - glare->made_at) * TICKS_PER_SECOND / FLASH_TICKS / 1.2F;
        if (left > 0)
            shine(gloom, frame,
                  (Lamp){glare->at, glare->radius * 1.1F,
                         fminf(2 * left, frame->viewer->allows_flashes ? 1 : fminf(6 * (1 - left), 0.6F))});
    }
    /* A racer who has just crashed should see where. */
    if (frame->viewer->teams && frame->viewer->unit == NONE && scene->rules.physics.respawn)
        shine(gloom, frame, (Lamp){frame->camera->centre, 140, 0.6F});
}

static void fit_canvas(Gloom *gloom, const Frame *frame)
{
    int width = (int)ceilf((float)frame->canvas->width / sample_size(frame));
    int height = (int)ceilf((float)frame->canvas->height / sample_size(frame));
    if (width == gloom->width && height == gloom->height)
        return;
    if (gloom->texture)
        SDL_DestroyTexture(gloom->texture);
    gloom->texture = canvas_texture(frame->canvas, width, height, SDL_BLENDMODE_BLEND);
    gloom->light = memory_resize(gloom->light, (size_t)width * (size_t)height * sizeof(float));
    gloom->width = width;
    gloom->height = height;
    SDL_SetTextureScaleMode(gloom->texture, SDL_ScaleModeLinear);
}

void gloom_draw(Gloom *gloom, const Effects *effects, const Frame *frame)
{
    if (frame->scene->rules.physics.darkness == DARKNESS_OFF)
        return;
    gloom->depth = frame_status(frame)->phase == PHASE_OVER ? fmaxf(gloom->depth - frame->elapsed, 0) : 1;
    if (gloom->depth <= 0)
        return;
    fit_canvas(gloom, frame);
    gather_light(gloom, effects, frame);

    float darkest =
        255 * gloom->depth * (mode_get(frame->scene->rules.mode)->is_race ? RACE_DARKNESS : BATTLE_DARKNESS);
    void *pixels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(gloom->texture, NULL, &pixels, &pitch) != 0)
        return;
    for (int y = 0; y < gloom->height; y++) {
        uint32_t *row = (uint32_t *)((uint8_t *)pixels + (ptrdiff_t)y * pitch);
        for (int x = 0; x < gloom->width; x++)
            row[x] = (uint32_t)(darkest * (1 - 0.9F * gloom->light[y * gloom->width + x])) << 24 | 0x060820;
    }
    SDL_UnlockTexture(gloom->texture);
    SDL_RenderCopy(frame->canvas->renderer, gloom->texture, NULL, NULL);
}

void gloom_destroy(Gloom *gloom)
{
    if (gloom->texture)
        SDL_DestroyTexture(gloom->texture);
    free(gloom->light);
    *gloom = (Gloom){0};
}
