/* Plain shapes. */
#pragma once

#include "draw/canvas.h"

void draw_box(Canvas *canvas, Box box, Colour colour);
void draw_rounded(Canvas *canvas, Box box, float radius, Colour colour);

/* With a border of ink. */
void draw_outlined(Canvas *canvas, Box box, float radius, float border, Colour colour);

/* From the top to the bottom. */
void draw_gradient(Canvas *canvas, Box box, Colour top, Colour bottom);

/* Just inside the box. */
void draw_border(Canvas *canvas, Box box, float width, Colour colour);
void draw_disc(Canvas *canvas, Spot centre, float radius, Colour colour);
void draw_line(Canvas *canvas, Spot from, Spot to, float width, Colour colour);
