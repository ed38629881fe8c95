/* A line of text to type or paste into. */
#pragma once

#include "ui/ui.h"

typedef struct TextField {
    char *text; /* must stay in the same place from frame to frame */
    size_t size;
    const char *hint; /* shown while it is empty */
    bool is_secret;
} TextField;

#define TEXT_FIELD(array, hint_text) ((TextField){(array), sizeof(array), (hint_text)})

/* Returns whether Enter was pressed in it. */
bool ui_text_field(Ui *ui, Box box, TextField field);

/* Both work at the Ui's caret. */
void text_field_insert(Ui *ui, char *text, size_t size, const char *typed);
void text_field_erase(Ui *ui, char *text);
