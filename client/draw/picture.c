#include "draw/picture.h"

#include "base/memory.h"
#include "files/png_file.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_PIXELS = 4096 * 2560
};

typedef struct Decoding {
    Picture *picture;
    bool has_clear_pixel;
} Decoding;

static void begin(void *context, int width, int height)
{
    Picture *picture = ((Decoding *)context)->picture;
    while ((width >> picture->shift) * (height >> picture->shift) > MOST_PIXELS)
        picture->shift++;
    picture->width = ((width - 1) >> picture->shift) + 1;
    picture->height = ((height - 1) >> picture->shift) + 1;
    picture->pixels = NEW_ARRAY(uint32_t, picture->width * picture->height);
}

static void take(void *context, const PixelRun *run)
{
    Decoding *decoding = context;
    const Picture *picture = decoding->picture;
    uint32_t *row = picture->pixels + (ptrdiff_t)(run->first.y >> picture->shift) * picture->width;
    for (int i = 0, x = run->first.x; i < run->count; i++, x += run->step) {
        Rgba pixel = run->pixels[i];
        decoding->has_clear_pixel |= !rgba_is_opaque(pixel);
        if (pixel.a)
            row[x >> picture->shift] = colour_pixel((Colour){pixel.r, pixel.g, pixel.b, pixel.a});
    }
}

Picture *picture_decode(Bytes png, Error *error)
{
    Decoding decoding = {NEW(Picture)};
    Picture *picture = decoding.picture;
    if (!png_visit(png, (PngVisitor){begin, take, &decoding}, error)) {
        picture_destroy(picture);
        return NULL;
    }
    for (int i = 0; i < picture->width * picture->height && !decoding.has_clear_pixel; i++)
        picture->pixels[i] = picture->pixels[i] & 0xffffff ? picture->pixels[i] : 0;
    return picture;
}

void picture_destroy(Picture *picture)
{
    if (picture)
        free(picture->pixels);
    free(picture);
}

/* Colours count by their opacity, so that what is clear does not darken an edge. */
static uint32_t blend(const uint32_t corners[4], float across, float down)
{
    const float weights[4] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down};
    float sums[4] = {0};
    for (int i = 0; i < 4; i++) {
        float weight = weights[i] * (float)(corners[i] >> 24);
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += weight * (float)(corners[i] >> 8 * channel & 255);
        sums[3] += weight;
    }
    uint32_t pixel = (uint32_t)(sums[3] + 0.5F) << 24;
    for (int channel = 0; channel < 3 && pixel; channel++)
        pixel |= (uint32_t)(sums[channel] / sums[3]) << 8 * channel;
    return pixel;
}

bool picture_scale(const Picture *picture, float scale, Rect area, uint32_t *pixels)
{
    float step = ldexpf(1 / scale, -picture->shift);
    uint32_t any = 0;
    for (int row = 0; row < area.height; row++) {
        float y = ((float)(area.y + row) + 0.5F) * step - 0.5F;
        int top = (int)floorf(y);
        for (int column = 0; column < area.width; column++, pixels++) {
            float x = ((float)(area.x + column) + 0.5F) * step - 0.5F;
            int left = (int)floorf(x);
            const uint32_t corners[4] = {picture_pixel(picture, left, top), picture_pixel(picture, left + 1, top),
                                         picture_pixel(picture, left, top + 1),
                                         picture_pixel(picture, left + 1, top + 1)};
            bool is_flat = corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3];
            *pixels = is_flat ? corners[0] : blend(corners, x - (float)left, y - (float)top);
            any |= *pixels;
        }
    }
    return any >> 24;
}
