/* PNG images. */
#pragma once

#include "base/buffer.h"
#include "terrain/terrain.h"

/* As they are stored, at 8 bits: gamma and colour profiles are not applied, since they would alter what is black. */
typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

/* Pixels of one row: all of it, or every `step`th in an interlaced image. */
typedef struct PixelRun {
    Point first;
    int step, count;
    const Rgba *pixels;
} PixelRun;

typedef struct PngVisitor {
    /* The size is within the limits of a map. */
    void (*begin)(void *context, int width, int height);
    void (*take)(void *context, const PixelRun *run);
    void *context;
} PngVisitor;

bool bytes_are_png(Bytes bytes);

/* Decodes an image of any colour type and depth, holding only a row at a time. The bytes may come from anyone. */
bool png_visit(Bytes bytes, PngVisitor visitor, Error *error);

/* Writes the land as an image in which land is opaque and air is clear. */
bool png_write_land(const char *path, const Terrain *terrain, Error *error);

static inline bool rgba_is_opaque(Rgba pixel)
{
    return pixel.a >= 128;
}

static inline bool rgba_is_black(Rgba pixel)
{
    return !(pixel.r | pixel.g | pixel.b);
}
