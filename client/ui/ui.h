/* Immediate-mode widgets that work alike by keyboard, mouse and gamepad.
 *
 * Places and sizes are in units that scale with the window, and the screen is always at least UI_WIDTH by UI_HEIGHT of
 * them. Widgets sit on layers, and only those on the last layer of a frame answer. */
#pragma once

#include "draw/label.h"
#include "draw/sprite.h"
#include "input/devices.h"
#include "ui/cut.h"

enum {
    UI_WIDTH = 960,
    UI_HEIGHT = 660,
    MAX_WIDGETS = 192,
    REMEMBERED_LAYERS = 8,
};

#define PANEL RGB(0x262a4a)
#define PANEL_DARK RGB(0x1a1d36)
#define PANEL_LIGHT RGB(0x3b4270)
#define MUTED RGB(0xaab2d8)

typedef enum UiSound {
    UI_SILENT,
    UI_MOVE,
    UI_CONFIRM,
    UI_BACK,
} UiSound;

/* A widget is known by its place, so the focus stays put when others come and go. */
typedef struct Focus {
    bool is_set;
    Spot corner;
} Focus;

typedef struct LayerFocus {
    const char *layer;
    Focus focus;
} LayerFocus;

typedef struct Ui {
    Canvas *canvas;
    Devices *devices;
    float scale; /* canvas pixels for each unit */
    float width, height;
    float seconds;
    UiSound sound; /* that this frame calls for */

    const char *layer, *top_layer; /* being built, and the last of the frame before */
    Box window;                    /* the last one drawn this frame */
    Focus focus;
    bool is_next_preferred;
    int count;
    Box boxes[MAX_WIDGETS];
    LayerFocus remembered[REMEMBERED_LAYERS];
    const char *open_layers[REMEMBERED_LAYERS]; /* this frame */
    int layers_seen;

    bool wants_text;
    Box text_box;       /* of the field that is being typed in, on the canvas */
    SDL_Rect text_area; /* the same, as SDL was last told of it */
    const char *edited; /* the text that `caret` is in */
    size_t caret;
    char *keyboard_text; /* what the keyboard on the screen is typing into */
    size_t keyboard_size;
    bool is_keyboard_shifted, is_keyboard_secret;
    bool is_keyboard_field_shown; /* this frame; the keyboard goes when its field does */
    const char *entered_text;     /* its Done key counts as Enter in this field */
} Ui;

/* How a widget stands this frame. */
typedef struct Touch {
    bool is_focused, is_hovered;
    bool is_activated;
} Touch;

void ui_begin(Ui *ui, Canvas *canvas, Devices *devices, float seconds);
void ui_end(Ui *ui);

/* Makes all that follows larger or smaller, within what leaves `width` by `height` units on the screen. */
void ui_set_scale(Ui *ui, float factor, float width, float height);

/* `name` must be a literal. */
void ui_layer(Ui *ui, const char *name);
bool ui_is_on_top(const Ui *ui);

/* Takes the nudge, if it is that one and this layer answers. */
bool ui_take(Ui *ui, Nudge nudge);

/* Esc, or the gamepad's B. */
bool ui_take_back(Ui *ui);

/* Registers a widget. The first on a layer has the focus unless another is preferred. */
Touch ui_touch(Ui *ui, Box box);
void ui_prefer_next(Ui *ui);
/* The same for where the focus was when the layer was last open. Call it before the layer's widgets. */
void ui_prefer_focus(Ui *ui, Focus focus);

bool ui_has_focus(const Ui *ui, Box box);
bool ui_is_pointer_in(const Ui *ui, Box box);

static inline Box ui_pixels(const Ui *ui, Box box)
{
    return (Box){box.x * ui->scale, box.y * ui->scale, box.width * ui->scale, box.height * ui->scale};
}

static inline Box ui_screen(const Ui *ui)
{
    return (Box){0, 0, ui->width, ui->height};
}
