/* The things that screens are made of. Boxes and sizes are in the Ui's units. */
#pragma once

#include "base/field.h"
#include "ui/ui.h"

/* One line, in the middle of the box's height. Returns its width. */
float ui_text(Ui *ui, Box box, LabelStyle style, const char *format, ...) PRINTF_LIKE(4);

/* Wrapped, from the box's top. Both return the height. */
float ui_paragraph(Ui *ui, Box box, LabelStyle style, const char *text);
float ui_paragraph_height(Ui *ui, float width, float size, const char *text);

float ui_text_width(Ui *ui, float size, const char *text);
void ui_sprite(Ui *ui, Sprite sprite, Spot centre);
void ui_fill(Ui *ui, Box box, float radius, Colour colour);
void ui_panel(Ui *ui, Box box, Colour colour);
void ui_bar(Ui *ui, Box box, float share, Colour colour);

/* The name of a key or a button, drawn as one. Returns its width. */
float ui_keycap(Ui *ui, Spot left_middle, const char *label);
float ui_keycap_width(Ui *ui, const char *label);

/* Starts a layer with a titled panel in the middle of the screen, and returns the room inside it. */
Box ui_window(Ui *ui, const char *layer, const char *title, float width, float height);

/* The background of a widget, for those that draw their own content. */
Touch ui_tile(Ui *ui, Box box, Colour colour);

bool ui_button(Ui *ui, Box box, const char *label);
bool ui_main_button(Ui *ui, Box box, const char *label);

/* A value between two arrows. Returns -1, 0 or 1. `label` may be NULL. */
int ui_stepper(Ui *ui, Box box, const char *label, const char *value);

/* A stepper for a FIELD_INT. Returns whether it changed. */
bool ui_field(Ui *ui, Box box, const char *label, const Field *field, void *object);

/* Arrows and "2 of 5", if there is more than one page. */
void ui_pager(Ui *ui, Box box, int *page, int item_count, int page_size);

/* Whether the widget that was added last has the focus or the pointer. */
bool ui_is_last_noticed(const Ui *ui);

static inline LabelStyle plain(float size, Colour colour, Align align)
{
    return (LabelStyle){size, colour, align};
}

static inline LabelStyle outlined(float size, Colour colour, Align align)
{
    return (LabelStyle){size, colour, align, true};
}
