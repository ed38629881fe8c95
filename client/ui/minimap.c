#include "ui/minimap.h"

#include "draw/shapes.h"
#include "rules/mode.h"

static void draw_dots(Ui *ui, const Frame *frame, Box map, float scale)
{
    const Scene *scene = frame->scene;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_COUNT) {
        Spot at = spot_add((Spot){map.x, map.y}, spot_scale(scene->spots[slot], scale));
        bool is_acting = slot - SLOT_UNITS == frame->viewer->unit || slot - SLOT_UNITS == scene_active_unit(scene);
        if (slot >= SLOT_BODIES) {
            const Shell *shell = shell_get(scene->view.records[slot].body.shell);
            bool is_scenery =
                !shell->gift && !scene->view.records[slot].mover.vx && !scene->view.records[slot].mover.vy;
            if (!is_scenery)
                draw_disc(ui->canvas, at, (shell->gift ? 1.8F : 1.2F) * ui->scale, shell->gift ? GOLD : WHITE);
            continue;
        }
        draw_disc(ui->canvas, at, (is_acting ? 4.2F : 3.2F) * ui->scale, is_acting ? WHITE : INK);
        draw_disc(ui->canvas, at, 2.3F * ui->scale, frame_team_colour(frame, scene->view.records[slot].unit.team));
    }
}

/* A dark course shows none, or the dark would hide nothing. */
float minimap_draw(Hud *hud, Ui *ui, WorldView *view, const Frame *frame)
{
    const Scene *scene = frame->scene;
    if (scene->rules.physics.darkness != DARKNESS_OFF && mode_get(scene->rules.mode)->is_race)
        return HUD_MARGIN;
    Box map = thumbnail_fit(scene, ui_pixels(ui, (Box){0, 0, 184, 110}));
    map.x = roundf((ui->width - HUD_MARGIN - 3) * ui->scale - map.width);
    map.y = roundf((HUD_MARGIN + 3) * ui->scale);
    draw_rounded(ui->canvas, box_grown(map, roundf(3 * ui->scale)), 5 * ui->scale, PANEL_DARK);
    thumbnail_draw(&view->minimap, ui->canvas, scene, frame_status(frame)->water_level, map);
    if (scene->rules.physics.darkness != DARKNESS_OFF)
        draw_box(ui->canvas, map, RGBA(0x060820, 150));

    float scale = map.width / (float)scene->map.terrain->width;
    Spot corner = spot_scale(camera_to_world(frame->camera, (Spot){0}), scale);
    canvas_clip(ui->canvas, &map);
    draw_border(ui->canvas,
                (Box){map.x + corner.x, map.y + corner.y, (float)ui->canvas->width * scale / frame->camera->scale,
                      (float)ui->canvas->height * scale / frame->camera->scale},
                fmaxf(roundf(ui->scale), 1), RGBA(0xffffff, 170));
    draw_dots(ui, frame, map, scale);
    canvas_clip(ui->canvas, NULL);

    Box in_units = {map.x / ui->scale, map.y / ui->scale, map.width / ui->scale, map.height / ui->scale};
    hud->is_dragging_map = hud_click(hud, ui, in_units) || (hud->is_dragging_map && ui->devices->left_button.is_held);
    if (hud->is_dragging_map)
        director_pan(
            &view->director, &view->camera,
            spot_sub(spot_scale(spot_sub(ui->devices->pointer, (Spot){map.x, map.y}), 1 / scale), view->camera.centre));
    return in_units.y + in_units.height + 3;
}
