#include "view/shells.h"

#include "draw/label.h"
#include "draw/shapes.h"
#include "draw/sprite.h"

enum {
    BARRIER_SEGMENTS = 12,
    CLOUD_PUFFS = 7,
};

static const float BARRIER_BULGE = 7;

const char *shell_art(const Shell *shell)
{
    return shell->art ? shell->art : shell->key;
}

static float heading_of(const BodyView *body)
{
    return radians_of((float)(body->heading * HEADING_STEP));
}

/* It bulges the way that shots can pass. */
static void draw_barrier(const Frame *frame, const BodyView *body, Spot at)
{
    float half = (float)shell_get(body->shell)->barrier_half;
    Colour colour = colour_lighter(body->team == NONE ? WHITE : frame_team_colour(frame, body->team), 0.35F);
    Spot points[BARRIER_SEGMENTS + 1];
    for (int i = 0; i <= BARRIER_SEGMENTS; i++) {
        float along = 2 * (float)i / BARRIER_SEGMENTS - 1;
        Spot point = spot_along(at, heading_of(body) + TURN / 4, along * half);
        points[i] = frame_place(frame, spot_along(point, heading_of(body), BARRIER_BULGE * (0.5F - along * along)));
    }
    float scale = frame->camera->scale;
    for (int i = 0; i < BARRIER_SEGMENTS; i++) {
        float shimmer = 0.5F + 0.2F * sinf(frame->seconds * 5 + (float)i);
        draw_line(frame->canvas, points[i], points[i + 1], 6 * scale, colour_faded(colour, shimmer));
        draw_line(frame->canvas, points[i], points[i + 1], 1.5F * scale, WHITE);
    }
    for (int end = 0; end <= BARRIER_SEGMENTS; end += BARRIER_SEGMENTS) {
        draw_disc(frame->canvas, points[end], 4 * scale, INK);
        draw_disc(frame->canvas, points[end], 3 * scale, colour);
    }
}

static void draw_cloud(const Frame *frame, const Shell *shell, Spot at)
{
    float reach = (float)shell->pulse.effect.poison_radius;
    for (int puff = 0; puff < CLOUD_PUFFS; puff++) {
        float radians = TURN * (float)puff / (CLOUD_PUFFS - 1) + frame->seconds * 0.7F;
        float distance = puff ? reach * (0.55F + 0.06F * sinf(frame->seconds * 3 + (float)puff * 2)) : 0;
        draw_sprite(frame->canvas, (Sprite){"art/shell", shell_art(shell), frame->camera->scale * reach / 48},
                    frame_place(frame, spot_along(at, radians, distance)));
    }
}

static void draw_trimmings(const Frame *frame, const BodyView *body, Spot at)
{
    const Shell *shell = shell_get(body->shell);
    float scale = frame->camera->scale;
    if (shell->is_harmless && shell->light_radius)
        draw_sprite(
            frame->canvas,
            (Sprite){"art/fx", "glow", scale, .tint = RGB(0xff8a5c), .fade = 0.25F + 0.15F * sinf(frame->seconds * 23)},
            frame_place(frame, at));
    if (shell->triggers & TRIGGER_PROXIMITY && body->fuse_seconds && (int)(frame->seconds * 8) % 2)
        draw_sprite(frame->canvas, (Sprite){"art/fx", "glow", scale * 0.6F, .tint = RGB(0xff2c2c)},
                    frame_place(frame, at));
    if (shell->gift && mover_velocity(&body->mover).y > 1.5F)
        draw_sprite(frame->canvas,
                    (Sprite){"art/gear", "parachute", scale * 0.85F, 0.14F * sinf(frame->seconds * 3), 96,
                             .tint = RGB(0xee4238)},
                    frame_place(frame, at));
}

static void draw_shell(const Effects *effects, const Frame *frame, int slot)
{
    const BodyView *body = &frame->scene->view.records[slot].body;
    const Shell *shell = shell_get(body->shell);
    Sprite sprite = {"art/shell", shell_art(shell), frame->camera->scale};
    if (shell->look == LOOK_POINTS_AHEAD) {
        sprite.radians = spot_heading(mover_velocity(&body->mover));
        sprite.turn_steps = 36;
    } else if (shell->look == LOOK_FLAME) {
        int flicker = (int)(frame->seconds * 12 + scatter((uint64_t)slot) * 6);
        sprite.is_mirrored = flicker % 2;
        sprite.scale *= 0.85F + 0.15F * (float)(flicker % 3);
    } else if (shell->look == LOOK_UPRIGHT) {
        sprite.is_mirrored = cosf(heading_of(body)) < -0.01F;
    } else {
        sprite.radians = effects->wakes[slot].turned;
        sprite.turn_steps = 16;
    }
    draw_trimmings(frame, body, frame->scene->spots[slot]);
    draw_sprite(frame->canvas, sprite, frame_place(frame, frame->scene->spots[slot]));
}

void shells_draw(const Effects *effects, const Frame *frame)
{
    const Scene *scene = frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &scene->view.records[slot].body;
        const Shell *shell = shell_get(body->shell);
        if (shell->barrier_half)
            draw_barrier(frame, body, scene->spots[slot]);
        else if (shell->look == LOOK_CLOUD)
            draw_cloud(frame, shell, scene->spots[slot]);
        else
            draw_shell(effects, frame, slot);
    }
}

void shells_draw_tags(const Frame *frame)
{
    const Scene *scene = frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &scene->view.records[slot].body;
        const Shell *shell = shell_get(body->shell);
        float size = frame->viewer->label_scale;
        Spot at = frame_place(frame, spot_add(scene->spots[slot], (Spot){0, -8}));
        at.y -= 10 * size;
        if (body->fuse_seconds && !(shell->triggers & TRIGGER_PROXIMITY))
            draw_label(frame->canvas,
                       (LabelStyle){15 * size, body->fuse_seconds > 1 ? WHITE : DANGER, ALIGN_CENTRE, true}, at,
                       sprite_number(body->fuse_seconds));
        else if (body->team != NONE && !shell->barrier_half)
            draw_sprite(frame->canvas, team_emblem(frame->canvas, frame->roster, body->team, 0.7F * size), at);
    }
}
