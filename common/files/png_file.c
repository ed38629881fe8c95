#include "files/png_file.h"

#include "base/memory.h"
#include "terrain/probe.h"

#include <png.h>
#include <stdlib.h>

/* 0 is air, and a material is one more than its number. */
static uint8_t colour_index(const Terrain *terrain, Point pixel)
{
    if (!probe_plane_pixel(terrain, PLANE_LAND, pixel))
        return 0;
    int material = MATERIAL_COUNT - 1;
    while (!terrain_uses(terrain, material) || !probe_plane_pixel(terrain, material, pixel))
        material--;
    return (uint8_t)(material + 1);
}

bool png_write_land(const char *path, const Terrain *terrain, Error *error)
{
    static const uint8_t palette[MATERIAL_COUNT + 1][4] = {
        {0, 0, 0, 0},         {150, 104, 62, 255}, {110, 110, 124, 255}, {200, 90, 50, 255},
        {170, 220, 250, 255}, {90, 210, 110, 255}, {240, 50, 70, 255},
    };
    uint8_t *pixels = NEW_ARRAY(uint8_t, terrain->width * terrain->height);
    for (int y = 0; y < terrain->height; y++)
        for (int x = 0; x < terrain->width; x++)
            pixels[y * terrain->width + x] = colour_index(terrain, (Point){x, y});

    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)terrain->width,
        .height = (png_uint_32)terrain->height,
        .format = PNG_FORMAT_RGBA_COLORMAP,
        .flags = PNG_IMAGE_FLAG_FAST,
        .colormap_entries = COUNT_OF(palette),
    };
    bool is_written = png_image_write_to_file(&image, path, 0, pixels, 0, palette);
    free(pixels);
    return is_written || error_set(error, "cannot write %s: %s", path, image.message);
}
