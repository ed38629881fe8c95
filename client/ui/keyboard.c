#include "ui/keyboard.h"

#include "ui/text_field.h"
#include "ui/widgets.h"

#include <string.h>

enum {
    ROWS = 4,
    COLUMNS = 11,
};

static const float KEY_SIZE = 46;
static const float KEY_GAP = 6;

static void run_keys(Ui *ui, Box *room)
{
    static const char *const layouts[2][ROWS] = {
        {"1234567890-", "qwertyuiop/", "asdfghjkl:'", "zxcvbnm,.!?"},
        {"!@#$%^&*()_", "QWERTYUIOP+", "ASDFGHJKL;\"", "ZXCVBNM<>=~"},
    };
    for (int row = 0; row < ROWS; row++) {
        Box line = cut_top(room, KEY_SIZE - 6, KEY_GAP);
        for (int column = 0; column < COLUMNS; column++) {
            char letter[2] = {layouts[ui->is_keyboard_shifted][row][column]};
            if (ui_button(ui, cut_left(&line, KEY_SIZE, KEY_GAP), letter))
                text_field_insert(ui, ui->keyboard_text, ui->keyboard_size, letter);
        }
    }
}

void keyboard_run(Ui *ui)
{
    char *text = ui->keyboard_text;
    if (!ui->is_keyboard_field_shown) {
        ui->keyboard_text = NULL;
        return;
    }
    ui->is_keyboard_field_shown = false;
    ui->caret = strlen(text);
    ui_layer(ui, "keyboard");
    Box panel = {0, ui->height - 312, COLUMNS * (KEY_SIZE + KEY_GAP) - KEY_GAP + 28, 296};
    panel.x = (ui->width - panel.width) / 2;
    ui_panel(ui, panel, PANEL_DARK);
    Box room = box_grown(panel, -14);
    if (ui->is_keyboard_secret)
        ui_text(ui, cut_top(&room, 34, 8), plain(18, MUTED, ALIGN_CENTRE), "%.*s", (int)min_size(strlen(text), 32),
                "********************************");
    else
        ui_text(ui, cut_top(&room, 34, 8), plain(18, WHITE, ALIGN_CENTRE), "%s_", text);
    run_keys(ui, &room);

    Box line = cut_top(&room, KEY_SIZE - 6, 0);
    ui->is_keyboard_shifted ^= ui_button(ui, cut_left(&line, 2 * KEY_SIZE + KEY_GAP, KEY_GAP), "Shift");
    if (ui_button(ui, cut_left(&line, 4 * KEY_SIZE + 3 * KEY_GAP, KEY_GAP), "Space"))
        text_field_insert(ui, text, ui->keyboard_size, " ");
    if (ui_button(ui, cut_left(&line, 2 * KEY_SIZE + KEY_GAP, KEY_GAP), "Erase") ||
        (ui_is_on_top(ui) && ui->devices->pad[SDL_CONTROLLER_BUTTON_X].was_pressed))
        text_field_erase(ui, text);
    if (ui_button(ui, line, "Done") || (ui->devices->last_used == DEVICE_PAD && ui_take(ui, NUDGE_MENU)))
        ui->entered_text = text;
    if (ui->entered_text == text || ui_take_back(ui))
        ui->keyboard_text = NULL;
}
