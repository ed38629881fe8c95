/* Text on the canvas. Each label is rendered once, and kept while it is in use. */
#pragma once

#include "draw/canvas.h"

typedef enum Align {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Align;

typedef struct LabelStyle {
    float size; /* in pixels */
    Colour colour;
    Align align;
    bool is_outlined;
    float max_width; /* 0 for none. What is wider ends in an ellipsis, unless it wraps */
    bool wraps;
} LabelStyle;

/* NULL, with an error, if the font cannot be used. */
Labels *labels_create(Error *error);
/* Each is rendered again when it is next drawn. */
void labels_forget(Labels *labels);
void labels_destroy(Labels *labels);

/* `at` is halfway up the first line. Both return the width and the height. */
Spot draw_label(Canvas *canvas, LabelStyle style, Spot at, const char *text);
Spot label_size(Canvas *canvas, LabelStyle style, const char *text);
