/* Colours, and the teams' palettes. */
#pragma once

#include "base/basics.h"

typedef struct Colour {
    uint8_t r, g, b, a;
} Colour;

#define RGB(hex) RGBA(hex, 255)
#define RGBA(hex, alpha) ((Colour){(hex) >> 16 & 255, (hex) >> 8 & 255, (hex)&255, (alpha)})

#define WHITE RGB(0xffffff)
#define INK RGB(0x1d1a2b) /* of outlines */
#define GOLD RGB(0xffc933)
#define DANGER RGB(0xff6b5e)
#define GOOD RGB(0x7ee06a)

typedef enum Palette {
    PALETTE_VIVID,
    PALETTE_COLOUR_BLIND,
} Palette;

Colour palette_colour(Palette palette, int index);

Colour colour_between(Colour from, Colour to, float share);

/* Reads "#rrggbb". */
bool colour_parse(const char *text, Colour *colour);

static inline Colour colour_faded(Colour colour, float opacity)
{
    colour.a = (uint8_t)clamp_int((int)((float)colour.a * opacity), 0, 255);
    return colour;
}

static inline Colour colour_lighter(Colour colour, float share)
{
    return colour_between(colour, RGBA(0xffffff, colour.a), share);
}

static inline Colour colour_darker(Colour colour, float share)
{
    return colour_between(colour, RGBA(0, colour.a), share);
}

/* As a pixel of a texture: 0xAARRGGBB. */
static inline uint32_t colour_pixel(Colour colour)
{
    return (uint32_t)colour.a << 24 | (uint32_t)colour.r << 16 | (uint32_t)colour.g << 8 | colour.b;
}

static inline Colour pixel_colour(uint32_t pixel)
{
    return (Colour){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, (uint8_t)(pixel >> 24)};
}

static inline float clamp_float(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}
