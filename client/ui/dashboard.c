#include "ui/dashboard.h"

#include "base/text.h"
#include "rules/mode.h"

static const float WIDTH = 286;
static const float GATE_SPEED = 5;

void format_ammo(char *out, size_t size, int rounds)
{
    if (rounds == ENDLESS_AMMO)
        text_copy(out, size, "\xe2\x88\x9e");
    else
        text_format(out, size, "%d", rounds);
}

static Box place(const Ui *ui, float width)
{
    return (Box){HUD_MARGIN, ui->height - HUD_MARGIN - DASHBOARD_HEIGHT, width, DASHBOARD_HEIGHT};
}

static void draw_flight(Ui *ui, const Dashboard *dashboard, const UnitView *unit, Box panel)
{
    float speed = spot_length(mover_velocity(&unit->mover));
    int fuel = dashboard->pilot->motion.fuel_ticks;
    ui_fill(ui, panel, 10, HUD_PANEL);
    Box room = {panel.x + 12, panel.y + 6, panel.width - 24, panel.height - 12};
    Box line = cut_top(&room, fuel == ENDLESS_FUEL ? 32 : 22, 2);
    ui_text(ui, line, plain(13, MUTED, ALIGN_LEFT), fuel == ENDLESS_FUEL ? "Speed" : "Speed and fuel");
    ui_text(ui, line, plain(fuel == ENDLESS_FUEL ? 24 : 17, WHITE, ALIGN_RIGHT), "%.1f", speed);
    if (fuel == ENDLESS_FUEL)
        ui_bar(ui, cut_top(&room, 14, 0), speed / (2 * GATE_SPEED), speed >= GATE_SPEED ? GOOD : RGB(0xff9726));
    else
        ui_bar(ui, cut_top(&room, 14, 0), (float)fuel / (float)max_int(dashboard->hud->full_fuel, 1),
               fuel > TICKS_PER_SECOND ? RGB(0x6fd8ff) : DANGER);
}

static void draw_details(Ui *ui, const Dashboard *dashboard, Box line)
{
    const Input *input = &dashboard->controls->input;
    const Weapon *weapon = weapon_get(input->weapon);
    if (weapon_has_fuse(weapon) || weapon->effect.build.length) {
        Box chip = cut_right(&line, 62, 4);
        ui_fill(ui, chip, 6, PANEL_LIGHT);
        ui_text(ui, chip, plain(13, WHITE, ALIGN_CENTRE), weapon_has_fuse(weapon) ? "Fuse %d" : "Tilt %d",
                input->fuse_seconds);
        if (hud_click(dashboard->hud, ui, chip))
            controls_next_fuse(dashboard->controls);
    }
    if (weapon_is_aimed(weapon))
        ui_text(ui, cut_left(&line, 44, 0), plain(14, WHITE, ALIGN_LEFT), "%d\xc2\xb0",
                (int)lround(input->elevation * 360.0 / ANGLE_TURN));
    if (!weapon_is_charged(weapon) || dashboard->frame->viewer->is_picking) {
        bool can_fire_again = dashboard->pilot && dashboard->pilot->is_engaged;
        ui_text(ui, line, plain(13, MUTED, ALIGN_LEFT), "%s",
                dashboard->frame->viewer->is_picking ? "Pick a spot"
                : !can_fire_again                    ? "Fire to use"
                : weapon->burst.count                ? "Fire to stop"
                                                     : "Fire again");
        return;
    }
    /* Between shots it shows the last one's power, to correct from. */
    float charge = dashboard->frame->viewer->charge;
    dashboard->hud->last_charge = charge > 0 ? charge : dashboard->hud->last_charge;
    ui_text(ui, cut_right(&line, 40, 4), plain(13, charge > 0 ? WHITE : MUTED, ALIGN_RIGHT), "%d%%",
            (int)lroundf(dashboard->hud->last_charge * 100));
    ui_bar(ui, box_around(box_centre(line), line.width, 12), dashboard->hud->last_charge,
           charge > 0 ? RGB(0xff9726) : PANEL_LIGHT);
}

static bool draw_weapon(Ui *ui, const Dashboard *dashboard)
{
    int index = dashboard->controls->input.weapon;
    const Weapon *weapon = weapon_get(index);
    Box panel = place(ui, WIDTH);
    ui_fill(ui, panel, 10, HUD_PANEL);
    Box room = box_grown(panel, -7);
    Box icon = cut_left(&room, room.height, 9);
    ui_fill(ui, icon, 8, PANEL_LIGHT);
    ui_sprite(ui, (Sprite){"art/icon", weapon->key, 1.45F, .fade = dashboard->ammo[index] ? 0 : 0.6F},
              box_centre(icon));
    int reload = dashboard->pilot ? dashboard->pilot->ready_tick - dashboard->frame->scene->view.tick - 4 : 0;
    if (reload > 0)
        ui_fill(ui,
                (Box){icon.x, icon.y, icon.width,
                      icon.height * fminf((float)reload / (float)max_int(weapon->reload_ticks, 1), 1)},
                8, RGBA(0x0c0b18, 170));

    Box title = cut_top(&room, 26, 3);
    char ammo[8];
    format_ammo(ammo, sizeof ammo, dashboard->ammo[index]);
    ui_text(ui, cut_right(&title, 34, 2), plain(18, dashboard->ammo[index] ? GOLD : DANGER, ALIGN_RIGHT), "%s", ammo);
    ui_text(ui, title, plain(17, WHITE, ALIGN_LEFT), "%s", weapon->name);
    draw_details(ui, dashboard, cut_top(&room, 22, 0));
    hud_click(dashboard->hud, ui, panel);
    return hud_click(dashboard->hud, ui, icon) || hud_click(dashboard->hud, ui, title);
}

bool dashboard_draw(Ui *ui, const Dashboard *dashboard)
{
    const Frame *frame = dashboard->frame;
    const UnitView *unit = dashboard->pilot ? view_unit(&frame->scene->view, frame->viewer->unit) : NULL;
    bool is_race = mode_get(frame->scene->rules.mode)->is_race;
    bool flies = unit && (unit->mode == MOVE_THRUST || unit->mode == MOVE_HOVER);
    dashboard->hud->full_fuel = flies ? max_int(dashboard->hud->full_fuel, dashboard->pilot->motion.fuel_ticks) : 0;
    if (flies)
        draw_flight(ui, dashboard, unit, is_race ? place(ui, 190) : (Box){HUD_MARGIN, place(ui, 0).y - 58, 190, 52});
    return !is_race && draw_weapon(ui, dashboard);
}

Buttons dashboard_draw_buttons(Ui *ui, const Dashboard *dashboard)
{
    static const struct {
        Buttons walking, flying;
        const char *walking_label, *flying_label;
    } buttons[] = {
        {BUTTON_LEFT | BUTTON_JUMP, BUTTON_LEFT | BUTTON_UP, "\xe2\x86\x96", "\xe2\x86\x96"},
        {BUTTON_HIGH_JUMP, BUTTON_UP, "\xe2\x86\x91", "\xe2\x86\x91"},
        {BUTTON_RIGHT | BUTTON_JUMP, BUTTON_RIGHT | BUTTON_UP, "\xe2\x86\x97", "\xe2\x86\x97"},
        {BUTTON_LEFT, BUTTON_LEFT, "\xe2\x86\x90", "\xe2\x86\x90"},
        {BUTTON_JUMP, BUTTON_DOWN, "Hop", "\xe2\x86\x93"},
        {BUTTON_RIGHT, BUTTON_RIGHT, "\xe2\x86\x92", "\xe2\x86\x92"},
        {0, BUTTON_JUMP, "", "Let go"},
    };
    const UnitView *unit = view_unit(&dashboard->frame->scene->view, dashboard->frame->viewer->unit);
    Hud *hud = dashboard->hud;
    if (!unit || ui->devices->last_used != DEVICE_MOUSE || mode_get(dashboard->frame->scene->rules.mode)->is_race)
        return 0;
    Buttons held = 0;
    bool flies = unit->mode != MOVE_WALK;
    for (int i = 0; i < COUNT_OF(buttons) - !flies; i++) {
        int row = i < 6 ? i / 3 : 1;
        Box box = {HUD_MARGIN + WIDTH + 8 + (float)(i < 6 ? i % 3 : 3) * 44, place(ui, 0).y + (float)row * 34,
                   i < 6 ? 42 : 58, 32};
        hud->is_pressing_button |= hud_click(hud, ui, box_grown(box, 1));
        bool is_held = hud->is_pressing_button && ui_is_pointer_in(ui, box_grown(box, 1));
        ui_fill(ui, box, 8, is_held ? PANEL_LIGHT : HUD_PANEL);
        const char *label = flies ? buttons[i].flying_label : buttons[i].walking_label;
        ui_text(ui, box, plain((uint8_t)*label < 0x80 ? 13 : 18, WHITE, ALIGN_CENTRE), "%s", label);
        held |= !is_held ? 0 : flies ? buttons[i].flying : buttons[i].walking;
    }
    return held;
}
