#include "ui/markers.h"

#include "rules/mode.h"
#include "ui/dashboard.h"
#include "view/shells.h"

/* Along the edge of the screen, out from under the panels in its corners, the clock and the hints. */
static Spot clear_of_panels(const Hud *hud, const Ui *ui, Spot at, bool is_at_side)
{
    bool is_left = at.x < ui->width / 2;
    if (is_at_side) {
        at.y = clamp_float(at.y, is_left ? 80 : 138,
                           ui->height - 30 - (is_left ? DASHBOARD_HEIGHT : hud->standings_height));
    } else if (at.y > ui->height / 2) {
        at.x = clamp_float(at.x, 316, ui->width - 292);
        if (hud->hints.width > 0 && box_holds(box_grown(hud->hints, 12), at))
            at.y = hud->hints.y - 10;
    } else {
        at.x = clamp_float(at.x, 182, ui->width - 220);
        at.y += fabsf(at.x - ui->width / 2) < 130 ? 54 : 0;
    }
    return at;
}

/* At the edge of the screen, pointing at something beyond it. */
static void draw_marker(const Hud *hud, Ui *ui, Spot on_canvas, Sprite sprite, Colour colour)
{
    Spot middle = box_centre(canvas_box(ui->canvas));
    Spot offset = spot_sub(on_canvas, middle);
    if (box_holds(canvas_box(ui->canvas), on_canvas))
        return;
    float share = fminf((middle.x - 12 * ui->scale) / fmaxf(fabsf(offset.x), 1),
                        (middle.y - 12 * ui->scale) / fmaxf(fabsf(offset.y), 1));
    Spot at = spot_scale(spot_add(middle, spot_scale(offset, share)), 1 / ui->scale);
    at = clear_of_panels(hud, ui, at, fabsf(offset.x) * share > middle.x - 13 * ui->scale);
    ui_sprite(ui, (Sprite){"art/ui", "marker", 1, spot_heading(offset), 24, .tint = colour}, at);
    ui_sprite(ui, sprite, spot_along(at, spot_heading(offset), -17));
}

void markers_draw(const Hud *hud, Ui *ui, const Frame *frame)
{
    enum {
        MOST_MARKERS = 24
    };
    const Scene *scene = frame->scene;
    int count = 0;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_COUNT) {
        const Record *record = &scene->view.records[slot];
        Spot at = frame_place(frame, scene->spots[slot]);
        if (box_holds(canvas_box(ui->canvas), at) || count++ >= MOST_MARKERS)
            continue;
        if (slot < SLOT_BODIES) {
            int team = record->unit.team;
            draw_marker(hud, ui, at, team_emblem(ui->canvas, frame->roster, team, 1), frame_team_colour(frame, team));
        } else if (shell_get(record->body.shell)->gift ||
                   (at.y < 0 && !scene->rules.physics.respawn && (record->mover.vx || record->mover.vy))) {
            draw_marker(hud, ui, at, (Sprite){"art/shell", shell_art(shell_get(record->body.shell)), 1.2F}, WHITE);
        }
    }
    const Zone *goal = mode_get(scene->rules.mode)->is_race ? layout_find_zone(&scene->map.layout, ZONE_GOAL) : NULL;
    if (goal)
        draw_marker(hud, ui, frame_place(frame, spot_of(rect_centre(goal->area))), (Sprite){"art/course", "goal", 0.8F},
                    GOLD);
}
