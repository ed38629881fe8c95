#include "ui/text_field.h"

#include "base/text.h"
#include "ui/widgets.h"

#include <string.h>

enum {
    MAX_FIELD_BYTES = 1024
};

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static size_t step_back(const char *text, size_t at)
{
    while (at > 0 && is_continuation(text[--at])) {
    }
    return at;
}

static size_t step_forward(const char *text, size_t at)
{
    while (text[at] && is_continuation(text[++at])) {
    }
    return at;
}

void text_field_insert(Ui *ui, char *text, size_t size, const char *typed)
{
    char fitting[MAX_FIELD_BYTES];
    text_copy(fitting, min_size(size - strlen(text), sizeof fitting), typed);
    size_t length = strlen(fitting);
    memmove(text + ui->caret + length, text + ui->caret, strlen(text + ui->caret) + 1);
    for (const char *at = fitting; *at; at++)
        text[ui->caret++] = *at;
}

void text_field_erase(Ui *ui, char *text)
{
    size_t start = step_back(text, ui->caret);
    memmove(text + start, text + ui->caret, strlen(text + ui->caret) + 1);
    ui->caret = start;
}

static void paste(Ui *ui, TextField field)
{
    char *clipboard = SDL_GetClipboardText();
    char line[MAX_FIELD_BYTES];
    TEXT_COPY(line, clipboard);
    SDL_free(clipboard);
    TEXT_TIDY(line);
    text_field_insert(ui, field.text, field.size, line);
}

static void edit(Ui *ui, TextField field)
{
    SDL_Keysym key = ui->devices->editing_key;
    bool is_command = key.mod & (KMOD_CTRL | KMOD_GUI);
    size_t length = strlen(field.text);
    if ((is_command && (key.sym == SDLK_v || key.scancode == SDL_SCANCODE_V)) ||
        (key.mod & KMOD_SHIFT && key.sym == SDLK_INSERT)) {
        paste(ui, field);
    } else if (is_command && (key.sym == SDLK_u || key.sym == SDLK_BACKSPACE)) {
        field.text[ui->caret = 0] = '\0';
    } else if (key.sym == SDLK_BACKSPACE || (key.sym == SDLK_DELETE && ui->caret < length)) {
        ui->caret = key.sym == SDLK_DELETE ? step_forward(field.text, ui->caret) : ui->caret;
        text_field_erase(ui, field.text);
    } else if (key.sym == SDLK_HOME || key.sym == SDLK_END) {
        ui->caret = key.sym == SDLK_END ? length : 0;
    } else if (key.sym == SDLK_LEFT && ui->caret > 0 && ui_take(ui, NUDGE_LEFT)) {
        ui->caret = step_back(field.text, ui->caret);
    } else if (key.sym == SDLK_RIGHT && ui->caret < length && ui_take(ui, NUDGE_RIGHT)) {
        ui->caret = step_forward(field.text, ui->caret);
    }
    text_field_insert(ui, field.text, field.size, ui->devices->typed);
}

/* The first `length` bytes as they are shown. */
static void shown_text(TextField field, size_t length, char *out, size_t size)
{
    text_format(out, size, "%.*s", field.is_secret ? 0 : (int)length, field.text);
    for (size_t at = 0; field.is_secret && at < length; at = step_forward(field.text, at))
        text_append(out, size, "\xe2\x80\xa2");
}

/* What is too long slides left, to keep the caret in sight. */
static void draw_contents(Ui *ui, Box box, TextField field, bool is_focused)
{
    const float size = 16;
    char shown[MAX_FIELD_BYTES];
    shown_text(field, is_focused ? ui->caret : 0, shown, sizeof shown);
    float caret = ui_text_width(ui, size, shown);
    float slide = fmaxf(caret - box.width + 4, 0);
    shown_text(field, strlen(field.text), shown, sizeof shown);
    Box pixels = ui_pixels(ui, box);
    canvas_clip(ui->canvas, &pixels);
    ui_text(ui, (Box){box.x - slide, box.y, 0, box.height}, plain(size, *shown ? WHITE : RGB(0x7880a8), ALIGN_LEFT),
            "%s", *shown ? shown : field.hint);
    if (is_focused && fmodf(ui->seconds, 1) < 0.6F)
        ui_fill(ui, (Box){box.x + caret - slide, box_centre(box).y - 10, 2, 20}, 0, GOLD);
    canvas_clip(ui->canvas, NULL);
}

bool ui_text_field(Ui *ui, Box box, TextField field)
{
    bool was_clicked = ui->devices->left_button.was_pressed;
    Touch touch = ui_touch(ui, box);
    ui_fill(ui, box_grown(box, 2), 10, touch.is_focused ? WHITE : PANEL_LIGHT);
    ui_fill(ui, box, 8, PANEL_DARK);
    Box inner = {box.x + 10, box.y, box.width - 14, box.height};
    Box icon = cut_right(&inner, 28, 2);
    if (ui->devices->last_used != DEVICE_KEYBOARD)
        ui_sprite(ui, (Sprite){"art/course", "keyboard", 1}, box_centre(icon));

    if (touch.is_focused) {
        if (ui->edited != field.text || ui->caret > strlen(field.text))
            ui->caret = strlen(field.text);
        ui->edited = field.text;
        ui->wants_text = true;
        ui->text_box = ui_pixels(ui, box);
        edit(ui, field);
    }
    draw_contents(ui, inner, field, touch.is_focused || ui->keyboard_text == field.text);

    bool wants_keyboard = was_clicked ? ui_is_pointer_in(ui, icon) : ui->devices->last_used == DEVICE_PAD;
    if (touch.is_activated && wants_keyboard) {
        ui->keyboard_text = field.text;
        ui->keyboard_size = field.size;
        ui->is_keyboard_secret = field.is_secret;
    }
    ui->is_keyboard_field_shown |= ui->keyboard_text == field.text;
    bool is_entered = ui->entered_text == field.text || (touch.is_activated && !was_clicked && !wants_keyboard);
    if (is_entered)
        ui->entered_text = NULL;
    return is_entered;
}
