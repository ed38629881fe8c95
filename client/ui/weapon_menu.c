#include "ui/weapon_menu.h"

#include "ui/dashboard.h"

enum {
    ROWS = FAMILY_COUNT / 2
};

static const float CELL = 52;
static const float GAP = 5;
static const float LABEL = 92;

static int widest_family(int first)
{
    int counts[FAMILY_COUNT] = {0};
    int widest = 1;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        if ((int)WEAPONS[weapon].family / ROWS == first / ROWS)
            widest = max_int(widest, ++counts[WEAPONS[weapon].family]);
    return widest;
}

static float half_width(int first_family)
{
    return LABEL + (float)widest_family(first_family) * (CELL + GAP);
}

/* Returns whether it was chosen. */
static bool run_cell(Ui *ui, Box cell, int weapon, int rounds, bool is_current)
{
    if (is_current)
        ui_prefer_next(ui);
    Touch touch = ui_tile(ui, cell, is_current ? RGB(0x8a6a1c) : rounds ? PANEL_LIGHT : PANEL_DARK);
    ui_sprite(ui, (Sprite){"art/icon", WEAPONS[weapon].key, 1.35F, .fade = rounds ? 0 : 0.72F},
              spot_add(box_centre(cell), (Spot){0, -1.5F}));
    if (rounds > 0)
        ui_text(ui, (Box){cell.x, cell.y + cell.height - 20, cell.width - 4, 16}, outlined(14, WHITE, ALIGN_RIGHT),
                "%d", rounds);
    return touch.is_activated && rounds;
}

static void describe(Ui *ui, Box box, int weapon, int rounds)
{
    ui_fill(ui, box, 8, PANEL_DARK);
    box = (Box){box.x + 14, box.y + 6, box.width - 28, box.height - 12};
    Box title = cut_top(&box, 26, 0);
    ui_text(ui, title, plain(19, GOLD, ALIGN_LEFT), "%s", WEAPONS[weapon].name);
    const char *turn = WEAPONS[weapon].keeps_turn ? "Keeps your turn   " : "";
    if (rounds > 0)
        ui_text(ui, title, plain(14, MUTED, ALIGN_RIGHT), "%s%d left", turn, rounds);
    else
        ui_text(ui, title, plain(14, MUTED, ALIGN_RIGHT), "%s%s", turn, rounds ? "Endless" : "None left");
    ui_text(ui, box, plain(15, WHITE, ALIGN_LEFT), "%s", WEAPONS[weapon].about);
}

bool weapon_menu_run(Ui *ui, Controls *controls, const int8_t *ammo)
{
    float width = fmaxf(half_width(0) + half_width(ROWS) + 14, 620);
    Box room = ui_window(ui, "weapons", "Weapons", width + 36, ROWS * (CELL + GAP) + 152);
    Box panel = box_grown(room, 62);
    Box details = cut_bottom(&room, 62, 0);
    int noticed = controls->input.weapon;
    bool stays_open = true;
    for (int family = 0; family < FAMILY_COUNT; family++) {
        Box row = {room.x + (family < ROWS ? 0 : half_width(0) + 14), room.y + (float)(family % ROWS) * (CELL + GAP),
                   width, CELL};
        Box label = cut_left(&row, LABEL, 0);
        ui_text(ui, (Box){label.x, label.y + 6, LABEL - 4, 20}, plain(14, WHITE, ALIGN_LEFT), "%s",
                family_name(family));
        if (ui->devices->last_used != DEVICE_PAD)
            ui_text(ui, (Box){label.x, label.y + 25, LABEL, 18}, plain(13, MUTED, ALIGN_LEFT), "F%d", family + 1);
        for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
            if ((int)WEAPONS[weapon].family != family)
                continue;
            if (run_cell(ui, cut_left(&row, CELL, GAP), weapon, ammo[weapon], weapon == controls->input.weapon)) {
                controls_choose_weapon(controls, weapon);
                stays_open = false;
            }
            noticed = ui_is_last_noticed(ui) ? weapon : noticed;
        }
    }
    describe(ui, details, noticed, ammo[noticed]);
    bool is_click_outside = ui_is_on_top(ui) && ui->devices->left_button.was_pressed && !ui_is_pointer_in(ui, panel);
    return stays_open && !ui_take_back(ui) && !is_click_outside;
}
