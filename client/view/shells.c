#include "view/shells.h"

#include "draw/label.h"
#include "draw/sprite.h"

void shells_draw(const Effects *effects, const Frame *frame)
{
    const Scene *scene = frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &scene->view.records[slot].body;
        const Shell *shell = shell_get(body->shell);
        Spot at = frame_place(frame, scene->spots[slot]);
        float radians = shell->points_ahead ? spot_heading(mover_velocity(&body->mover)) : effects->wakes[slot].turned;
        if (shell->is_harmless && shell->light_radius)
            draw_sprite(frame->canvas,
                        (Sprite){"art/fx", "glow", frame->camera->scale, .tint = RGB(0xff8a5c),
                                 .fade = 0.25F + 0.15F * sinf(frame->seconds * 23)},
                        at);
        draw_sprite(frame->canvas,
                    (Sprite){"art/shell", shell->key, frame->camera->scale, radians, shell->points_ahead ? 36 : 16},
                    at);
    }
}

void shells_draw_tags(const Frame *frame)
{
    const Scene *scene = frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_BODIES, SLOT_COUNT) {
        const BodyView *body = &scene->view.records[slot].body;
        float size = frame->viewer->label_scale;
        Spot at = frame_place(frame, spot_add(scene->spots[slot], (Spot){0, -8}));
        if (body->fuse_seconds && !shell_get(body->shell)->is_harmless)
            draw_label(frame->canvas,
                       (LabelStyle){15 * size, body->fuse_seconds > 1 ? WHITE : DANGER, ALIGN_CENTRE, true},
                       (Spot){at.x, at.y - 10 * size}, sprite_number(body->fuse_seconds));
    }
}
