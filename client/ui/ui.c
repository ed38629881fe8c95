#include "ui/ui.h"

#include "ui/keyboard.h"
#include "ui/neighbour.h"

#include <string.h>

static float natural_scale(const Canvas *canvas, float width, float height)
{
    return fminf((float)canvas->width / width, (float)canvas->height / height);
}

void ui_set_scale(Ui *ui, float factor, float width, float height)
{
    /* A large window has room to spare, which need not all be filled. */
    float usual = natural_scale(ui->canvas, UI_WIDTH, UI_HEIGHT);
    usual = fmaxf(fminf(usual, 1), natural_scale(ui->canvas, 1100, 740));
    ui->scale = fminf(usual * factor, natural_scale(ui->canvas, width, height));
    ui->width = (float)ui->canvas->width / ui->scale;
    ui->height = (float)ui->canvas->height / ui->scale;
}

void ui_begin(Ui *ui, Canvas *canvas, Devices *devices, float seconds)
{
    ui->canvas = canvas;
    ui->devices = devices;
    ui->seconds = seconds;
    ui->sound = UI_SILENT;
    ui->layer = "";
    ui->window = (Box){0};
    ui->count = 0;
    ui->wants_text = false;
    if (!ui->top_layer)
        ui->top_layer = "";
}

bool ui_is_on_top(const Ui *ui)
{
    return strcmp(ui->layer, ui->top_layer) == 0;
}

void ui_layer(Ui *ui, const char *name)
{
    ui->layer = name;
    ui->count = 0;
    if (ui->layers_seen < REMEMBERED_LAYERS)
        ui->open_layers[ui->layers_seen++] = name;
}

bool ui_take(Ui *ui, Nudge nudge)
{
    if (!ui_is_on_top(ui) || ui->devices->nudge != nudge)
        return false;
    ui->devices->nudge = NUDGE_NONE;
    return true;
}

bool ui_take_back(Ui *ui)
{
    bool is_taken = ui_take(ui, NUDGE_BACK) || ui_take(ui, NUDGE_MENU);
    if (is_taken)
        ui->sound = UI_BACK;
    return is_taken;
}

bool ui_is_pointer_in(const Ui *ui, Box box)
{
    return box_holds(ui_pixels(ui, box), ui->devices->pointer);
}

void ui_prefer_next(Ui *ui)
{
    ui->is_next_preferred = ui_is_on_top(ui) && !ui->focus.is_set;
}

void ui_prefer_focus(Ui *ui, Focus focus)
{
    if (ui_is_on_top(ui) && !ui->focus.is_set)
        ui->focus = focus;
}

static Focus focus_on(Box box)
{
    return (Focus){true, {box.x, box.y}};
}

static float distance_from_focus(const Ui *ui, Box box)
{
    return spot_length(spot_sub(ui->focus.corner, (Spot){box.x, box.y}));
}

bool ui_has_focus(const Ui *ui, Box box)
{
    return ui->focus.is_set && distance_from_focus(ui, box) < 1;
}

Touch ui_touch(Ui *ui, Box box)
{
    if (!ui_is_on_top(ui) || ui->count == MAX_WIDGETS)
        return (Touch){0};
    ui->boxes[ui->count++] = box;
    if (ui->is_next_preferred)
        ui->focus = focus_on(box);
    ui->is_next_preferred = false;
    Devices *devices = ui->devices;
    Touch touch = {.is_hovered = devices->last_used == DEVICE_MOUSE && ui_is_pointer_in(ui, box)};
    if (touch.is_hovered && devices->left_button.was_pressed) {
        devices->left_button.was_pressed = false;
        ui->focus = focus_on(box);
        touch.is_activated = true;
    }
    touch.is_focused = ui_has_focus(ui, box);
    touch.is_activated |= touch.is_focused && ui_take(ui, NUDGE_CONFIRM);
    if (touch.is_activated)
        ui->sound = UI_CONFIRM;
    return touch;
}

/* A layer that has stayed open under another gets its focus back. */
static void change_top_layer(Ui *ui)
{
    Focus focus = {0};
    for (int i = 0; i < REMEMBERED_LAYERS; i++) {
        LayerFocus *kept = &ui->remembered[i];
        if (i >= ui->layers_seen || !kept->layer || strcmp(kept->layer, ui->open_layers[i]) != 0)
            *kept = (LayerFocus){i < ui->layers_seen ? ui->open_layers[i] : NULL};
        if (kept->layer && strcmp(kept->layer, ui->top_layer) == 0)
            kept->focus = ui->focus;
        if (kept->layer && strcmp(kept->layer, ui->layer) == 0)
            focus = kept->focus;
    }
    ui->top_layer = ui->layer;
    ui->focus = focus;
    ui->edited = NULL;
}

static int nearest_to_focus(const Ui *ui)
{
    int nearest = 0;
    for (int i = 1; i < ui->count && ui->focus.is_set; i++)
        if (distance_from_focus(ui, ui->boxes[i]) < distance_from_focus(ui, ui->boxes[nearest]))
            nearest = i;
    return nearest;
}

/* An input method shows its candidates beside the area, which is in the pointer's pixels. */
static void update_text_input(Ui *ui)
{
    float scale = 1 / ui->canvas->density;
    Box box = ui->text_box;
    SDL_Rect area = box_pixels((Box){box.x * scale, box.y * scale, box.width * scale, box.height * scale});
    if (ui->wants_text && !SDL_RectEquals(&area, &ui->text_area)) {
        ui->text_area = area;
        SDL_SetTextInputRect(&area);
    }
    if (ui->wants_text != SDL_IsTextInputActive())
        (ui->wants_text ? SDL_StartTextInput : SDL_StopTextInput)();
}

void ui_end(Ui *ui)
{
    if (ui->keyboard_text)
        keyboard_run(ui);
    Nudge nudge = ui->devices->nudge;
    if (!ui_is_on_top(ui)) {
        change_top_layer(ui);
    } else if (ui->count) {
        int focused = nearest_to_focus(ui);
        if (nudge >= NUDGE_LEFT && nudge <= NUDGE_PREVIOUS) {
            focused = neighbour_of(ui->boxes, ui->count, focused, nudge);
            ui->sound = UI_MOVE;
        }
        ui->focus = focus_on(ui->boxes[focused]);
    }
    ui->layers_seen = 0;
    update_text_input(ui);
}
