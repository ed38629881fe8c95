#include "files/picture_map.h"

#include "base/text.h"
#include "files/file.h"
#include "files/folder.h"
#include "files/png_file.h"

#include <string.h>

enum {
    WATER_GAP = 26 /* below the picture, so that a unit can start on its lowest row */
};

typedef struct Tracing {
    Map *map;
    bool has_clear_pixel;
} Tracing;

static void begin_map(void *context, int width, int height)
{
    Map *map = ((Tracing *)context)->map;
    *map = (Map){terrain_create(width, height), {.water_level = height + WATER_GAP}};
    terrain_will_change(map->terrain, terrain_bounds(map->terrain));
}

/* Which rule gives the land is known only at the end, so the backing holds the answer of the other meanwhile. */
static void trace_picture(void *context, const PixelRun *run)
{
    Tracing *tracing = context;
    Terrain *terrain = tracing->map->terrain;
    for (int i = 0, x = run->first.x; i < run->count; i++, x += run->step) {
        *terrain_word(terrain, PLANE_LAND, x >> 6, run->first.y) |= (uint64_t)rgba_is_opaque(run->pixels[i])
                                                                    << (x & 63);
        *terrain_word(terrain, PLANE_BACKING, x >> 6, run->first.y) |= (uint64_t)!rgba_is_black(run->pixels[i])
                                                                       << (x & 63);
        tracing->has_clear_pixel |= !rgba_is_opaque(run->pixels[i]);
    }
}

static Material material_of(Rgba pixel)
{
    int colour = pixel.r << 16 | pixel.g << 8 | pixel.b;
    return colour == 0xff0000   ? MATERIAL_ROCK
           : colour == 0x0000ff ? MATERIAL_ICE
           : colour == 0x00ff00 ? MATERIAL_BOUNCY
                                : MATERIAL_LAND;
}

static void trace_mask(void *context, const PixelRun *run)
{
    Terrain *terrain = ((Tracing *)context)->map->terrain;
    for (int i = 0, x = run->first.x; i < run->count; i++, x += run->step) {
        if (rgba_is_opaque(run->pixels[i])) {
            terrain_set_bit(terrain, PLANE_LAND, x, run->first.y);
            terrain_set_bit(terrain, (int)material_of(run->pixels[i]), x, run->first.y);
        }
    }
}

static bool trace(Bytes png, bool is_mask, Map *map, Error *error)
{
    Tracing tracing = {map};
    *map = (Map){0};
    if (!png_visit(png, (PngVisitor){begin_map, is_mask ? trace_mask : trace_picture, &tracing}, error)) {
        map_destroy(map);
        return false;
    }
    Terrain *terrain = map->terrain;
    if (!is_mask && !tracing.has_clear_pixel)
        memcpy(terrain->planes[PLANE_LAND], terrain->planes[PLANE_BACKING],
               terrain_plane_words(terrain) * sizeof(uint64_t));
    map_set_backing(map);
    map->layout.scenery_seed = (uint32_t)terrain_hash(terrain);
    return true;
}

bool picture_map_parse(Buffer *png, Map *map, Error *error)
{
    if (!trace(buffer_bytes(png), false, map, error))
        return false;
    map->art = *png;
    *png = (Buffer){0};
    return true;
}

static void ignore_size(void *context, int width, int height)
{
    (void)context;
    (void)width;
    (void)height;
}

static void ignore_pixels(void *context, const PixelRun *run)
{
    (void)context;
    (void)run;
}

static bool add_art(Buffer *png, Map *map, Error *error)
{
    if (!png_visit(buffer_bytes(png), (PngVisitor){ignore_size, ignore_pixels}, error)) {
        map_destroy(map);
        return false;
    }
    map->art = *png;
    *png = (Buffer){0};
    return true;
}

bool picture_map_read_folder(const char *folder, Map *map, Error *error)
{
    char art_path[MAX_PATH_LENGTH];
    char mask_path[MAX_PATH_LENGTH];
    bool has_art = folder_find(folder, "map.png", art_path);
    bool has_mask = folder_find(folder, "mask.png", mask_path);
    if (!has_art && !has_mask)
        return error_set(error, "%s: a map's folder must hold map.png, mask.png or both", folder);

    Buffer art = {0};
    Buffer mask = {0};
    bool is_read =
        (!has_art || file_read(art_path, MAX_ART_BYTES, &art, error)) &&
        (!has_mask || (file_read(mask_path, MAX_ART_BYTES, &mask, error) &&
                       (trace(buffer_bytes(&mask), true, map, error) || error_locate(error, "%s", mask_path)))) &&
        (!has_art || (has_mask ? add_art : picture_map_parse)(&art, map, error) || error_locate(error, "%s", art_path));
    buffer_destroy(&art);
    buffer_destroy(&mask);
    return is_read;
}
