#include "ui/stage.h"

#include "draw/shapes.h"
#include "view/units.h"

enum {
    CONFETTI = 40
};

static const float GROUND = 24;
static const float SOLES = 10; /* below the centre of a unit's art */

/* Leaves the canvas clipped to the box, and returns the height of the ground. */
static float draw_scenery(Ui *ui, Box box, const Theme *theme)
{
    Box pixels = ui_pixels(ui, box);
    float ground = box.y + box.height - GROUND;
    ui_fill(ui, box_grown(box, 3), 5, PANEL_DARK);
    canvas_clip(ui->canvas, &pixels);
    draw_gradient(ui->canvas, pixels, theme->sky_top, theme->sky_bottom);
    ui_sprite(ui, (Sprite){theme->folder, "far", 0.56F}, (Spot){box_centre(box).x, ground - 56});
    ui_sprite(ui, (Sprite){theme->folder, "near", 0.56F}, (Spot){box_centre(box).x, ground - 10});
    ui_sprite(ui, (Sprite){theme->folder, "prop8", 1.5F}, (Spot){box.x + 22, ground});
    ui_sprite(ui, (Sprite){theme->folder, "prop7", 1.5F}, (Spot){box.x + box.width - 20, ground});

    const struct {
        float depth;
        Colour colour;
    } strata[] = {
        {-1.5F, theme->outline}, {0, theme->rim_light}, {3, theme->rim}, {8, theme->rim_shade}, {11, theme->soil}};
    for (int i = 0; i < COUNT_OF(strata); i++)
        ui_fill(ui, (Box){box.x, ground + strata[i].depth, box.width, GROUND + 2}, 0, strata[i].colour);
    return ground;
}

static void draw_standing(Ui *ui, const TeamLook *look, Portrait portrait, Spot feet)
{
    feet.y -= SOLES * portrait.scale;
    portrait.scale *= ui->scale;
    unit_draw_posed(ui->canvas, look, portrait, spot_scale(feet, ui->scale));
}

void stage_draw_teams(Ui *ui, Box box, const Theme *theme, const Roster *roster)
{
    static const char *const weapons[] = {"rocket", "shotgun", "bat", "dynamite", "grenade", "machine_gun"};
    int count = roster->room.seat_count;
    float ground = draw_scenery(ui, box, theme);
    float spacing = fminf((box.width - 60) / (float)max_int(count, 1), 200);
    float scale = fminf(fminf((ground - box.y) / 33, spacing / 30), 4.5F);
    for (int seat = 0; seat < count; seat++) {
        float offset = ((float)seat - (float)(count - 1) / 2) * spacing;
        Portrait portrait = {unit_idle_pose(ui->seconds, seat), scale, offset > 0, weapons[seat % COUNT_OF(weapons)]};
        draw_standing(ui, &roster->seats[seat].look, portrait, (Spot){box_centre(box).x + offset, ground + 1});
    }
    canvas_clip(ui->canvas, NULL);
}

static void draw_confetti(Ui *ui, Box box)
{
    for (uint64_t i = 0; i < CONFETTI; i++) {
        float fallen = fmodf(scatter(i) + ui->seconds * (0.15F + 0.15F * scatter(i + 100)), 1);
        float twist = sinf(ui->seconds * 5 + (float)i);
        Spot at = {box.x + box.width * scatter(i + 200) + 5 * twist, box.y + box.height * fallen};
        ui_fill(ui, box_around(at, 5, 1 + 4 * fabsf(twist)), 0, palette_colour(ui->canvas->palette, (int)i % 8));
    }
}

void stage_draw_podium(Ui *ui, Box box, const Theme *theme, const Placing *placings, int count)
{
    static const float sides[] = {0, -1, 1};
    static const struct {
        float height;
        uint32_t colour;
    } steps[] = {{38, 0xffc933}, {27, 0xcfd8e8}, {20, 0xd98c4a}};
    float ground = draw_scenery(ui, box, theme);
    float scale = fminf((ground - box.y - steps[0].height) / 32, 3.6F);
    for (int i = COUNT_OF(sides) - 1; i >= 0; i--) {
        if (i >= count)
            continue;
        int place = placings[i].place;
        float height = steps[place - 1].height;
        Spot feet = {box_centre(box).x + 92 * (sides[i] + (count == 2 ? 0.5F : 0)), ground + 4 - height};
        Box step = {feet.x - 44, feet.y, 88, height};
        draw_outlined(ui->canvas, ui_pixels(ui, step), 3 * ui->scale, 2 * ui->scale,
                      pixel_colour(0xff000000U | steps[place - 1].colour));
        ui_text(ui, step, plain(height * 0.7F, INK, ALIGN_CENTRE), "%d", place);
        const char *pose = placings[i].has_won ? unit_cheering_pose(ui->seconds) : "scared";
        draw_standing(ui, placings[i].look, (Portrait){pose, place == 1 ? scale : scale * 0.85F, sides[i] > 0}, feet);
    }
    draw_confetti(ui, box);
    canvas_clip(ui->canvas, NULL);
}
