#include "draw/colour.h"

#include "proto/roster.h"

#include <stdlib.h>
#include <string.h>

Colour palette_colour(Palette palette, int index)
{
    /* The second keeps to the blue-to-orange axis and to differences of lightness, which red-green blindness spares. */
    static const uint32_t palettes[][TEAM_COLOURS] = {
        {0xf2483f, 0x3d8bff, 0x4cc94a, 0xffcf33, 0xb163f0, 0xff8c2e, 0x3fdde0, 0xff7ac2, 0xb8e83c, 0x6a6ae8, 0xb57a4a,
         0xf2f2f7, 0x21a692, 0xd1367f, 0xe8cf9a, 0x8994a8},
        {0xff9a1f, 0x2f7dff, 0xf7f7f7, 0xf5e942, 0x7fd8ff, 0xc2531a, 0x62626e, 0xe08fc0, 0x14a88a, 0x4a4ab8, 0xffd9a8,
         0xb3b3bf, 0x8a7020, 0xc4c4ff, 0x1f6f8f, 0x8f3a5c},
    };
    return pixel_colour(0xff000000U | palettes[palette][index % TEAM_COLOURS]);
}

static uint8_t channel_between(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

Colour colour_between(Colour from, Colour to, float share)
{
    share = clamp_float(share, 0, 1);
    return (Colour){channel_between(from.r, to.r, share), channel_between(from.g, to.g, share),
                    channel_between(from.b, to.b, share), channel_between(from.a, to.a, share)};
}

bool colour_parse(const char *text, Colour *colour)
{
    if (*text != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    *colour = pixel_colour(0xff000000U | (uint32_t)strtoul(text + 1, NULL, 16));
    return true;
}
