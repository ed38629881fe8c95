#include "ui/widgets.h"

#include "base/field_text.h"
#include "base/text.h"
#include "draw/shapes.h"

#include <ctype.h>

static const float KEYCAP_TEXT = 13;

float ui_text(Ui *ui, Box box, LabelStyle style, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    style.size *= ui->scale;
    style.max_width = roundf(box.width * ui->scale);
    Spot at = {box.x + box.width * (float)style.align / 2, box.y + box.height / 2};
    return draw_label(ui->canvas, style, spot_scale(at, ui->scale), text).x / ui->scale;
}

float ui_paragraph(Ui *ui, Box box, LabelStyle style, const char *text)
{
    Spot at = {box.x + box.width * (float)style.align / 2, box.y + style.size * 0.6F};
    style.size *= ui->scale;
    style.max_width = roundf(box.width * ui->scale);
    style.wraps = true;
    return draw_label(ui->canvas, style, spot_scale(at, ui->scale), text).y / ui->scale;
}

float ui_paragraph_height(Ui *ui, float width, float size, const char *text)
{
    return label_size(ui->canvas,
                      (LabelStyle){size * ui->scale, WHITE, .max_width = roundf(width * ui->scale), .wraps = true},
                      text)
               .y /
           ui->scale;
}

float ui_text_width(Ui *ui, float size, const char *text)
{
    return label_size(ui->canvas, plain(size * ui->scale, WHITE, ALIGN_LEFT), text).x / ui->scale;
}

void ui_sprite(Ui *ui, Sprite sprite, Spot centre)
{
    sprite.scale *= ui->scale;
    draw_sprite(ui->canvas, sprite, spot_scale(centre, ui->scale));
}

void ui_fill(Ui *ui, Box box, float radius, Colour colour)
{
    draw_rounded(ui->canvas, ui_pixels(ui, box), radius * ui->scale, colour);
}

void ui_panel(Ui *ui, Box box, Colour colour)
{
    draw_outlined(ui->canvas, ui_pixels(ui, box), 11 * ui->scale, 2 * ui->scale, colour_lighter(colour, 0.2F));
    ui_fill(ui, box_grown(box, -2), 9, colour);
}

void ui_bar(Ui *ui, Box box, float share, Colour colour)
{
    ui_fill(ui, box, box.height / 2, RGB(0x12101e));
    box = box_grown(box, -1.5F);
    box.width *= clamp_float(share, 0, 1);
    ui_fill(ui, box, box.height / 2, colour);
}

float ui_keycap_width(Ui *ui, const char *label)
{
    return fmaxf(ui_text_width(ui, KEYCAP_TEXT, label) + 14, 24);
}

float ui_keycap(Ui *ui, Spot left_middle, const char *label)
{
    Box cap = {left_middle.x, left_middle.y - 12, ui_keycap_width(ui, label), 24};
    ui_fill(ui, cap, 6, RGB(0x8a92b8));
    cap.height -= 3;
    ui_fill(ui, cap, 6, RGB(0xf2f4ff));
    ui_text(ui, cap, plain(KEYCAP_TEXT, INK, ALIGN_CENTRE), "%s", label);
    return cap.width;
}

Box ui_window(Ui *ui, const char *layer, const char *title, float width, float height)
{
    ui_layer(ui, layer);
    Box box = box_around(box_centre(ui_screen(ui)), width, height);
    ui_fill(ui, ui->window, 11, RGBA(0x0c0b18, 170)); /* the one beneath no longer answers */
    ui->window = box;
    ui_panel(ui, box, PANEL);
    box = box_grown(box, -18);
    ui_text(ui, cut_top(&box, 32, 12), plain(25, GOLD, ALIGN_LEFT), "%s", title);
    return box;
}

Touch ui_tile(Ui *ui, Box box, Colour colour)
{
    Touch touch = ui_touch(ui, box);
    if (touch.is_focused && (ui->devices->last_used != DEVICE_MOUSE || ui->wants_text))
        ui_fill(ui, box_grown(box, 3), 11, WHITE);
    ui_fill(ui, box, 8, colour_darker(colour, 0.4F));
    box.height -= 3;
    ui_fill(ui, box, 8, touch.is_hovered ? colour_lighter(colour, 0.18F) : colour);
    return touch;
}

bool ui_is_last_noticed(const Ui *ui)
{
    if (!ui_is_on_top(ui) || ui->count == 0)
        return false;
    return ui->devices->last_used == DEVICE_MOUSE ? ui_is_pointer_in(ui, ui->boxes[ui->count - 1])
                                                  : ui_has_focus(ui, ui->boxes[ui->count - 1]);
}

static Box face_of(Box box, float margin)
{
    return (Box){box.x + margin, box.y, box.width - 2 * margin, box.height - 3};
}

static float text_size_for(Box box)
{
    return clamp_float(roundf(box.height * 0.42F), 14, 24);
}

bool ui_button(Ui *ui, Box box, const char *label)
{
    Touch touch = ui_tile(ui, box, PANEL_LIGHT);
    ui_text(ui, face_of(box, 4), plain(text_size_for(box), WHITE, ALIGN_CENTRE), "%s", label);
    return touch.is_activated;
}

bool ui_main_button(Ui *ui, Box box, const char *label)
{
    ui_prefer_next(ui);
    Touch touch = ui_tile(ui, box, GOLD);
    ui_text(ui, face_of(box, 4), plain(text_size_for(box), INK, ALIGN_CENTRE), "%s", label);
    return touch.is_activated;
}

int ui_stepper(Ui *ui, Box box, const char *label, const char *value)
{
    bool was_clicked = ui->devices->left_button.was_pressed;
    Touch touch = ui_tile(ui, box, PANEL_LIGHT);
    Box face = face_of(box, 4);
    if (label) {
        Box label_box = cut_left(&face, fminf(ui_text_width(ui, 14, label) + 10, face.width * 0.6F), 0);
        ui_text(ui, (Box){label_box.x + 8, label_box.y, label_box.width - 8, label_box.height},
                plain(14, MUTED, ALIGN_LEFT), "%s", label);
        face = cut_right(&face, fminf(face.width, fmaxf(box.width * 0.42F, ui_text_width(ui, 15, value) + 50)), 0);
    }
    Box back = cut_left(&face, 20, 0);
    ui_sprite(ui, (Sprite){"art/ui", "marker", 0.75F, .is_mirrored = true, .tint = GOLD}, box_centre(back));
    ui_sprite(ui, (Sprite){"art/ui", "marker", 0.75F, .tint = GOLD}, box_centre(cut_right(&face, 20, 0)));
    ui_text(ui, face, plain(15, WHITE, ALIGN_CENTRE), "%s", value);

    int step = touch.is_focused ? ui_take(ui, NUDGE_RIGHT) - ui_take(ui, NUDGE_LEFT) : 0;
    if (touch.is_activated)
        step = was_clicked && ui_is_pointer_in(ui, box_grown(back, 12)) ? -1 : 1;
    if (step)
        ui->sound = UI_MOVE;
    return step;
}

/* A round step of about a tenth of the value, so that a few presses make a difference at any size. */
static int64_t stepped_value(const Field *field, int64_t value, int direction)
{
    double scale = max_int(field->scale, 1);
    double shown = round((double)value / scale * 1e4) / 1e4;
    double size = fmax(fabs(shown + direction * 1e-4), (double)(field->high - field->low) / scale / 2000);
    double step = pow(10, floor(log10(fmax(size, 0.01))));
    step *= size / step < 2 ? 0.1 : 0.5;
    step = fmax(step, field->scale == FIXED_ONE ? 0.01 : field->scale ? 0.1 : 1);
    return clamp_int64(llround((round(shown / step) + direction) * step * scale), field->low, field->high);
}

bool ui_field(Ui *ui, Box box, const char *label, const Field *field, void *object)
{
    char text[64];
    field_format(field, object, text, sizeof text);
    text[0] = (char)toupper((uint8_t)text[0]);
    int step = ui_stepper(ui, box, label, text);
    int64_t value = field_get(field, object);
    int64_t choices = field->high - field->low + 1;
    if (step)
        field_set(field, object,
                  field->choice_name ? field->low + (value - field->low + step + choices) % choices
                                     : stepped_value(field, value, step));
    return field_get(field, object) != value;
}

void ui_pager(Ui *ui, Box box, int *page, int item_count, int page_size)
{
    int pages = max_int((item_count + page_size - 1) / page_size, 1);
    char text[32];
    TEXT_FORMAT(text, "%d of %d", min_int(*page, pages - 1) + 1, pages);
    int step = pages > 1 ? ui_stepper(ui, box, NULL, text) : 0;
    int wheel = ui_is_on_top(ui) ? sign_int(ui->devices->wheel) : 0;
    *page = clamp_int((min_int(*page, pages - 1) + step + pages) % pages - wheel, 0, pages - 1);
}
