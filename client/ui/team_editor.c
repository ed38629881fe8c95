#include "ui/team_editor.h"

#include "base/text.h"
#include "ui/text_field.h"
#include "ui/widgets.h"
#include "view/units.h"

static void step_choice(Ui *ui, Box box, const char *label, int32_t *choice, int count)
{
    char text[16];
    TEXT_FORMAT(text, "%d", *choice + 1);
    *choice = (*choice + ui_stepper(ui, box, label, text) + count) % count;
}

void team_editor_run(Ui *ui, Box room, TeamLook *look)
{
    Box top = cut_top(&room, 130, 10);
    Box portrait = cut_right(&top, 170, 14);
    ui_fill(ui, portrait, 10, RGB(0x6fb4ee));
    unit_draw_portrait(ui->canvas, look, fmodf(ui->seconds, 3) < 0.15F ? "blink" : "idle1", 3.4F * ui->scale,
                       spot_scale(spot_add(box_centre(portrait), (Spot){-14, 10}), ui->scale));
    ui_sprite(ui,
              (Sprite){"art/emblem", sprite_number(look->emblem), 2.2F,
                       .tint = palette_colour(ui->canvas->palette, look->colour)},
              (Spot){portrait.x + portrait.width - 28, portrait.y + 28});

    ui_text_field(ui, cut_top(&top, 36, 11), TEXT_FIELD(look->name, "Team name"));
    step_choice(ui, cut_top(&top, 36, 11), "Colour", &look->colour, TEAM_COLOURS);
    step_choice(ui, cut_top(&top, 36, 11), "Emblem and hat", &look->emblem, TEAM_EMBLEMS);

    ui_text(ui, cut_top(&room, 22, 4), plain(14, MUTED, ALIGN_LEFT),
            "Units. Those that you leave empty get a name from the server.");
    for (int unit = 0; unit < MAX_TEAM_UNITS; unit += 2) {
        Box row = cut_top(&room, 32, 9);
        ui_text_field(ui, cut_left(&row, row.width / 2 - 6, 12), TEXT_FIELD(look->unit_names[unit], "Unit name"));
        ui_text_field(ui, row, TEXT_FIELD(look->unit_names[unit + 1], "Unit name"));
    }
}
