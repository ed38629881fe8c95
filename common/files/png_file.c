#include "files/png_file.h"

#include "base/memory.h"
#include "terrain/probe.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8
};

bool bytes_are_png(Bytes bytes)
{
    return bytes.size >= SIGNATURE_BYTES && png_sig_cmp(bytes.data, 0, SIGNATURE_BYTES) == 0;
}

static void read_bytes(png_struct *png, uint8_t *out, size_t size)
{
    Bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "it is cut short");
    memcpy(out, rest->data, size);
    *rest = bytes_after(*rest, size);
}

static void fail(png_struct *png, const char *message)
{
    error_set(png_get_error_ptr(png), "the image is damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_struct *png, const char *message)
{
    (void)png;
    (void)message;
}

static void visit_pass(png_struct *png, Point size, PixelRun run, int row_step, const PngVisitor *visitor)
{
    Rgba row[MAX_TERRAIN_SIDE];
    run.pixels = row;
    run.count = (size.x - run.first.x + run.step - 1) / run.step;
    for (; run.count > 0 && run.first.y < size.y; run.first.y += row_step) {
        png_read_row(png, (uint8_t *)row, NULL);
        visitor->take(visitor->context, &run);
    }
}

/* Never inlined, so that none of its variables lives in the frame that an error jumps back to. */
__attribute__((noinline)) static bool visit(png_struct *png, png_info *info, const PngVisitor *visitor, Error *error)
{
    /* Our own limits give the better message. No extra chunk matters but transparency, and some can be very large. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!terrain_check_size(png_get_image_width(png, info), png_get_image_height(png, info), error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_update_info(png, info);

    Point size = {(int)png_get_image_width(png, info), (int)png_get_image_height(png, info)};
    if (png_get_rowbytes(png, info) != (size_t)size.x * sizeof(Rgba))
        png_error(png, "its pixels cannot be read as RGBA");
    visitor->begin(visitor->context, size.x, size.y);
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE)
        visit_pass(png, size, (PixelRun){.step = 1}, 1, visitor);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES && png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
         pass++)
        visit_pass(png, size,
                   (PixelRun){{PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)}, PNG_PASS_COL_OFFSET(pass)},
                   PNG_PASS_ROW_OFFSET(pass), visitor);
    png_read_end(png, NULL);
    return true;
}

static bool visit_or_fail(png_struct *png, png_info *info, const PngVisitor *visitor, Error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return visit(png, info, visitor, error);
}

bool png_visit(Bytes bytes, PngVisitor visitor, Error *error)
{
    if (!bytes_are_png(bytes))
        return error_set(error, "this is not a PNG image; open it in a paint program and export it as PNG");
    png_struct *png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore_warning);
    png_info *info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return error_set(error, "libpng could not start: memory is short, or it is not version " PNG_LIBPNG_VER_STRING);
    }
    png_set_read_fn(png, &bytes, read_bytes);
    bool is_whole = visit_or_fail(png, info, &visitor, error);
    png_destroy_read_struct(&png, &info, NULL);
    return is_whole;
}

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
