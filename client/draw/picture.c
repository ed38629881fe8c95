#include "draw/picture.h"

#include "base/memory.h"
#include "files/png_file.h"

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
