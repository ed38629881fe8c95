#include "view/thumbnail.h"

#include "base/memory.h"
#include "draw/picture.h"
#include "terrain/probe.h"

#include <stdlib.h>

enum {
    SAMPLES = 3
}; /* across each pixel, for smooth edges */

void thumbnail_disturb(Thumbnail *thumbnail, Rect world)
{
    thumbnail->stale = rect_is_empty(thumbnail->stale) ? world : rect_union(thumbnail->stale, world);
}

Box thumbnail_fit(const Scene *scene, Box room)
{
    Spot size = spot_of((Point){scene->map.terrain->width, scene->map.terrain->height});
    float scale = fminf(room.width / size.x, room.height / size.y);
    return box_around(box_centre(room), fmaxf(roundf(size.x * scale), 2), fmaxf(roundf(size.y * scale), 2));
}

static Colour land_colour(const Map *map, const Theme *theme, Point at, int pixel_size)
{
    const Colour specials[MATERIAL_COUNT] = {{0},           RGB(0x8a8fa3), RGB(0xe0603a),
                                             RGB(0xbfe8ff), RGB(0x5fd66a), RGB(0xf03048)};
    for (int material = MATERIAL_LAND + 1; material < MATERIAL_COUNT; material++)
        if (terrain_uses(map->terrain, material) && probe_plane_pixel(map->terrain, material, at))
            return specials[material];
    Point above = {at.x, at.y - pixel_size * 3 / 2};
    return probe_plane_pixel(map->terrain, PLANE_BACKING, above) || probe_pixel(map->terrain, above) ? theme->soil
                                                                                                     : theme->rim;
}

static Colour colour_at(const Thumbnail *thumbnail, const Scene *scene, const Theme *theme, Point at)
{
    const Map *map = &scene->map;
    const Picture *picture = scene->picture;
    Colour art = pixel_colour(picture ? picture_pixel(picture, at.x >> picture->shift, at.y >> picture->shift) : 0);
    bool has_art = art.a >= 128;
    art.a = 255;
    const Terrain *terrain = map->terrain;
    Colour colour =
        colour_darker(colour_between(theme->sky_top, theme->sky_bottom, (float)at.y / (float)terrain->height), 0.1F);
    if (probe_pixel(terrain, at))
        colour = has_art ? art : land_colour(map, theme, at, terrain->height / thumbnail->height + 1);
    else if (probe_plane_pixel(terrain, PLANE_BACKING, at))
        colour = colour_darker(has_art ? art : theme->soil, 0.55F);
    else if (has_art)
        colour = art;
    return at.y > thumbnail->water_level ? colour_between(colour, theme->water, 0.85F) : colour;
}

static void paint(Thumbnail *thumbnail, const Scene *scene)
{
    const Map *map = &scene->map;
    const Terrain *terrain = map->terrain;
    Theme theme = theme_for(&map->layout);
    Rect stale = rect_intersection(thumbnail->stale, terrain_bounds(terrain));
    Rect area = {stale.x * thumbnail->width / terrain->width, stale.y * thumbnail->height / terrain->height,
                 stale.width * thumbnail->width / terrain->width, stale.height * thumbnail->height / terrain->height};
    area = rect_intersection(rect_grow(area, 2), (Rect){0, 0, thumbnail->width, thumbnail->height});
    thumbnail->stale = (Rect){0};
    if (rect_is_empty(area) || rect_is_empty(stale))
        return;

    uint32_t *pixels = NEW_ARRAY(uint32_t, area.width * area.height);
    for (int i = 0; i < area.width * area.height; i++) {
        Colour mean = {0};
        for (int sample = 0; sample < SAMPLES; sample++) {
            Point fine = {(area.x + i % area.width) * SAMPLES + sample,
                          (area.y + i / area.width) * SAMPLES + (2 * sample + 1) % SAMPLES};
            Point at = {scale_int(fine.x, terrain->width, thumbnail->width * SAMPLES),
                        scale_int(fine.y, terrain->height, thumbnail->height * SAMPLES)};
            mean = colour_between(mean, colour_at(thumbnail, scene, &theme, at), 1 / (float)(sample + 1));
        }
        pixels[i] = colour_pixel(mean);
    }
    SDL_UpdateTexture(thumbnail->texture, &(SDL_Rect){area.x, area.y, area.width, area.height}, pixels,
                      area.width * (int)sizeof *pixels);
    free(pixels);
}

void thumbnail_draw(Thumbnail *thumbnail, Canvas *canvas, const Scene *scene, int water_level, Box box)
{
    SDL_Rect place = {(int)lroundf(box.x), (int)lroundf(box.y), (int)box.width, (int)box.height};
    if (place.w != thumbnail->width || place.h != thumbnail->height ||
        thumbnail->texture_serial != canvas->texture_serial) {
        thumbnail_destroy(thumbnail);
        *thumbnail = (Thumbnail){canvas_texture(canvas, place.w, place.h, SDL_BLENDMODE_NONE), place.w, place.h,
                                 .map_serial = NONE, .texture_serial = canvas->texture_serial};
    }
    if (thumbnail->map_serial != scene->map_serial || thumbnail->water_level != water_level)
        thumbnail->stale = terrain_bounds(scene->map.terrain);
    thumbnail->map_serial = scene->map_serial;
    thumbnail->water_level = water_level;
    if (!rect_is_empty(thumbnail->stale))
        paint(thumbnail, scene);
    SDL_RenderCopy(canvas->renderer, thumbnail->texture, NULL, &place);
}

void thumbnail_destroy(Thumbnail *thumbnail)
{
    if (thumbnail->texture)
        SDL_DestroyTexture(thumbnail->texture);
    *thumbnail = (Thumbnail){0};
}
