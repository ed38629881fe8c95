/* Shells and the other round bodies. */
#pragma once

#include "view/effects.h"

void shells_draw(const Effects *effects, const Frame *frame);

/* The seconds left on their fuses. */
void shells_draw_tags(const Frame *frame);

/* The name of its picture in art/shell. */
const char *shell_art(const Shell *shell);
