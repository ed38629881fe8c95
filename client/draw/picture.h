/* A map's own art, decoded. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/geometry.h"
#include "draw/colour.h"

typedef struct Picture {
    int width, height;
    int shift;        /* each pixel stands for 2^shift of the world's each way, which bounds the memory */
    uint32_t *pixels; /* 0xAARRGGBB; clear where the picture means air */
} Picture;

/* Slow. NULL, with an error, if the bytes are not a usable PNG. */
Picture *picture_decode(Bytes png, Error *error);
void picture_destroy(Picture *picture);

/* Fills `pixels` with an area of the world, magnified smoothly; the area is in magnified pixels. Returns whether any of
 * it shows. */
bool picture_scale(const Picture *picture, float scale, Rect area, uint32_t *pixels);

/* Below the picture its last row goes on, as the land does. Anywhere else outside it is clear. */
static inline uint32_t picture_pixel(const Picture *picture, int x, int y)
{
    return x < 0 || x >= picture->width || y < 0
               ? 0
               : picture->pixels[min_int(y, picture->height - 1) * picture->width + x];
}
