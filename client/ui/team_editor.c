#include "ui/team_editor.h"

#include "draw/shapes.h"
#include "ui/text_field.h"
#include "ui/widgets.h"
#include "view/units.h"

/* One of a row of tiles. Returns its face. */
static Box run_choice(Ui *ui, Box row, int index, int count, int32_t *choice)
{
    float pitch = (row.width + 3) / (float)count;
    Box tile = {row.x + pitch * (float)index, row.y, pitch - 3, row.height};
    if (ui_tile(ui, tile, index == *choice ? GOLD : PANEL_LIGHT).is_activated)
        *choice = index;
    tile.height -= 3;
    return tile;
}

static void run_colours(Ui *ui, Box row, TeamLook *look)
{
    for (int colour = 0; colour < TEAM_COLOURS; colour++) {
        Box face = box_grown(run_choice(ui, row, colour, TEAM_COLOURS, &look->colour), -5);
        draw_outlined(ui->canvas, ui_pixels(ui, face), 4 * ui->scale, ui->scale,
                      palette_colour(ui->canvas->palette, colour));
    }
}

static void run_emblems(Ui *ui, Box row, TeamLook *look)
{
    Colour colour = palette_colour(ui->canvas->palette, look->colour);
    for (int emblem = 0; emblem < TEAM_EMBLEMS; emblem++)
        ui_sprite(ui, (Sprite){"art/emblem", sprite_number(emblem), 1.3F, .tint = colour},
                  box_centre(run_choice(ui, row, emblem, TEAM_EMBLEMS, &look->emblem)));
}

void team_editor_run(Ui *ui, Box room, TeamLook *look)
{
    Box top = cut_top(&room, 130, 10);
    Box portrait = cut_right(&top, 170, 14);
    ui_fill(ui, portrait, 10, RGB(0x6fb4ee));
    unit_draw_portrait(ui->canvas, look, unit_idle_pose(ui->seconds, 0), 3.4F * ui->scale,
                       spot_scale(spot_add(box_centre(portrait), (Spot){-14, 10}), ui->scale));
    ui_sprite(ui,
              (Sprite){"art/emblem", sprite_number(look->emblem), 2.2F,
                       .tint = palette_colour(ui->canvas->palette, look->colour)},
              (Spot){portrait.x + portrait.width - 28, portrait.y + 28});

    ui_text_field(ui, cut_top(&top, 36, 11), TEXT_FIELD(look->name, "Team name"));
    run_colours(ui, cut_top(&top, 36, 11), look);
    run_emblems(ui, cut_top(&top, 36, 11), look);

    ui_text(ui, cut_top(&room, 22, 4), plain(14, MUTED, ALIGN_LEFT), "Name your units, or leave them to the game.");
    for (int unit = 0; unit < MAX_TEAM_UNITS; unit += 2) {
        Box row = cut_top(&room, 32, 9);
        ui_text_field(ui, cut_left(&row, row.width / 2 - 6, 12), TEXT_FIELD(look->unit_names[unit], "Unit name"));
        ui_text_field(ui, row, TEXT_FIELD(look->unit_names[unit + 1], "Unit name"));
    }
}
