#include "view/land_paint.h"

#include "base/text.h"
#include "draw/picture.h"
#include "draw/svg.h"
#include "terrain/probe.h"

static const float LARGEST_PATTERN_SCALE = 4;
static const float OUTLINE_WIDTH = 1.25F;
static const float RIM_DEPTH = 6;

/* A colour whose channels can be worked on together, in the order blue, green, red, alpha. */
typedef float Paint __attribute__((vector_size(16)));
typedef int32_t PixelInts __attribute__((vector_size(16)));

/* What is the same for a whole column of a tile. */
typedef struct Column {
    int cell;
    float share; /* of the way to the next cell */
    float rim_depth;
} Column;

typedef struct Brush {
    LandPainter *painter;
    Point corner; /* of the tile, in scaled world pixels */
    float outline_width;
    Paint outline, rim_light, rim, rim_shade, backing_tint;
    const uint32_t *art; /* the map's own, for each pixel of the tile; NULL if the tile has none */
} Brush;

static Paint paint_of(Colour colour)
{
    return (Paint){colour.b, colour.g, colour.r, colour.a};
}

static uint32_t paint_pixel(Paint paint, float opacity)
{
    PixelInts channels = __builtin_convertvector(paint, PixelInts);
    return (uint32_t)(opacity * 255) << 24 | (uint32_t)(channels[2] << 16 | channels[1] << 8 | channels[0]);
}

/* How much of a canvas pixel lies past an edge, given how many world pixels past it its centre is. */
static float cover(const Brush *brush, float distance)
{
    return clamp_float(distance * brush->painter->scale + 0.5F, 0, 1);
}

static Paint mix(Paint from, Paint to, float share)
{
    return from + (to - from) * share;
}

void land_painter_set_style(LandPainter *painter, const Theme *theme, float scale)
{
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        SDL_FreeSurface(painter->patterns[material]);
        painter->patterns[material] = NULL;
    }
    painter->theme = *theme;
    painter->scale = scale;
}

void land_painter_destroy(LandPainter *painter)
{
    land_painter_set_style(painter, &(Theme){0}, 0);
    relief_destroy(&painter->relief);
}

static const SDL_Surface *pattern_of(LandPainter *painter, int material)
{
    if (!painter->patterns[material]) {
        char name[64];
        TEXT_FORMAT(name, "%s/%s", material == MATERIAL_LAND ? painter->theme.folder : "art/material",
                    material_name(material));
        painter->patterns[material] =
            svg_render(name, (SvgStyle){.scale = fminf(painter->scale, LARGEST_PATTERN_SCALE)});
    }
    return painter->patterns[material];
}

/* Which of a pattern's rows or columns a scaled world coordinate falls on. */
static int pattern_place(const LandPainter *painter, int coordinate, int size)
{
    if (painter->scale > LARGEST_PATTERN_SCALE)
        coordinate = (int)floorf((float)coordinate * LARGEST_PATTERN_SCALE / painter->scale);
    return (coordinate % size + size) % size;
}

static void lay_pattern(const Brush *brush, uint32_t *pixels)
{
    const SDL_Surface *pattern = pattern_of(brush->painter, MATERIAL_LAND);
    int columns[LAND_TILE];
    for (int x = 0; x < LAND_TILE; x++)
        columns[x] = pattern_place(brush->painter, brush->corner.x + x, pattern->w);
    for (int y = 0; y < LAND_TILE; y++) {
        const uint32_t *row = surface_row(pattern, pattern_place(brush->painter, brush->corner.y + y, pattern->h));
        for (int x = 0; x < LAND_TILE; x++)
            pixels[y * LAND_TILE + x] = row[columns[x]];
    }
}

static Paint add_rim(const Brush *brush, Paint soil, float below_top, float rim_depth)
{
    Paint rim = mix(brush->rim_light, brush->rim, cover(brush, below_top - 3));
    rim = mix(rim, brush->rim_shade, cover(brush, below_top - rim_depth + 1.3F));
    Paint shaded = soil * (0.72F + 0.28F * cover(brush, below_top - rim_depth - 2));
    return mix(rim, shaded, cover(brush, below_top - rim_depth));
}

static Paint add_special(const Brush *brush, Paint soil, float shade, int cell, Spot share, Point pixel)
{
    const Relief *relief = &brush->painter->relief;
    int material = relief->materials[cell];
    if (!material)
        return soil;
    const float *top = &relief->special_cover[cell];
    const float *bottom = top + relief->area.width;
    const float *land = &relief->land_cover[cell];
    float special = (top[0] + (top[1] - top[0]) * share.x) * (1 - share.y) +
                    (bottom[0] + (bottom[1] - bottom[0]) * share.x) * share.y;
    /* Where it meets the air it has no edge of its own, only the land's. */
    float depth = *top >= *land && *land < 1 ? 2 : (special - 0.5F) / 0.42F;

    const SDL_Surface *pattern = pattern_of(brush->painter, material);
    uint32_t texel =
        surface_row(pattern, pattern_place(brush->painter, pixel.y,
                                           pattern->h))[pattern_place(brush->painter, pixel.x, pattern->w)];
    Paint inner = mix(brush->outline, paint_of(pixel_colour(texel)) * shade, cover(brush, depth - 0.45F));
    return mix(soil, inner, cover(brush, depth + 0.45F));
}

static float cover_of_land(const Brush *brush, Cell cell)
{
    return cover(brush, cell[CELL_DEPTH] + 0.3F);
}

static float cover_of_backing(const Brush *brush, Cell cell)
{
    return cover(brush, cell[CELL_BACKING] - 0.2F);
}

static bool is_open_air(const Brush *brush, Cell cell)
{
    return cover_of_land(brush, cell) == 0 && cover_of_backing(brush, cell) == 0;
}

static uint32_t paint_edge(const Brush *brush, Paint land, Paint texel, Cell cell)
{
    float land_cover = cover_of_land(brush, cell);
    float backing_cover = cover_of_backing(brush, cell) * (1 - land_cover);
    land = mix(brush->outline, land, cover(brush, cell[CELL_DEPTH] + 0.3F - brush->outline_width));
    Paint backing = (texel * 0.4F + brush->backing_tint) * cell[CELL_SHADE];
    float opacity = land_cover + backing_cover;
    return opacity > 0 ? paint_pixel(mix(backing, land, land_cover / opacity), opacity) : 0;
}

/* The art stands as it was painted, but for where it has been dug into or built over. */
static uint32_t paint_art(const Brush *brush, uint32_t art, Cell cell, int index, Spot share, Point pixel)
{
    const Relief *relief = &brush->painter->relief;
    Paint texel = paint_of(pixel_colour(art));
    Paint land = texel * (cell[CELL_DEPTH] > -1 ? fminf(cell[CELL_SHADE] * 1.25F, 1) : 1);
    bool is_built = relief->has_specials && relief->materials[index] == MATERIAL_GIRDER;
    if (is_built)
        land = add_special(brush, land, cell[CELL_SHADE], index, share, pixel);
    if (is_built || relief->backing_cover[index] - relief->land_cover[index] > 0.02F)
        return paint_edge(brush, land, texel, cell);
    return paint_pixel(land, cell[CELL_DEPTH] > 2 ? 1 : texel[3] / 255);
}

/* Returns whether the whole row is opaque. */
static bool paint_row(const Brush *brush, const Column *columns, int y, uint32_t *pixels)
{
    const Relief *relief = &brush->painter->relief;
    float row = ((float)(brush->corner.y + y) + 0.5F) / brush->painter->scale - 0.5F - (float)relief->area.y;
    float down = row - floorf(row);
    int first = (int)row * relief->area.width;
    uint32_t all = UINT32_MAX;
    for (int x = 0; x < LAND_TILE; x++) {
        const Column *column = &columns[x];
        const Cell *top = &relief->cells[first + column->cell];
        const Cell *bottom = top + relief->area.width;
        Cell cell = mix(mix(top[0], top[1], column->share), mix(bottom[0], bottom[1], column->share), down);
        uint32_t art = brush->art ? brush->art[y * LAND_TILE + x] : 0;
        if (art >> 24) {
            pixels[x] = paint_art(brush, art, cell, first + column->cell, (Spot){column->share, down},
                                  point_add(brush->corner, (Point){x, y}));
            all &= pixels[x];
            continue;
        }
        if (is_open_air(brush, cell)) {
            all = pixels[x] = 0;
            continue;
        }
        Paint texel = paint_of(pixel_colour(pixels[x]));
        Paint land = texel * cell[CELL_SHADE];
        if (cell[CELL_RIM] < column->rim_depth + 3)
            land = add_rim(brush, land, cell[CELL_RIM], column->rim_depth);
        if (relief->has_specials)
            land = add_special(brush, land, cell[CELL_SHADE], first + column->cell, (Spot){column->share, down},
                               point_add(brush->corner, (Point){x, y}));
        pixels[x] =
            cell[CELL_DEPTH] > brush->outline_width + 2 ? paint_pixel(land, 1) : paint_edge(brush, land, texel, cell);
        all &= pixels[x];
    }
    return all >> 24 == 255;
}

Rect land_tile_area(float scale, Point tile)
{
    int size = (int)ceilf(LAND_TILE / scale) + 1;
    return rect_grow((Rect){(int)floorf((float)(tile.x * LAND_TILE) / scale),
                            (int)floorf((float)(tile.y * LAND_TILE) / scale), size, size},
                     RELIEF_MARGIN);
}

static bool is_plain_soil(const Terrain *terrain, Rect area)
{
    for (int material = MATERIAL_LAND + 1; material < MATERIAL_COUNT; material++)
        if (terrain_uses(terrain, material) && probe_plane_rect(terrain, material, area))
            return false;
    Shape shape = shape_rect(area);
    return probe_count(terrain, &shape) == (int64_t)area.width * area.height;
}

TileCover land_paint_tile(LandPainter *painter, const Scene *scene, Point tile, uint32_t pixels[LAND_TILE * LAND_TILE])
{
    const Terrain *terrain = scene->map.terrain;
    const Theme *theme = &painter->theme;
    Rect area = land_tile_area(painter->scale, tile);
    Rect near = rect_grow(area, 2 - RELIEF_MARGIN);
    near.y = min_int(near.y, terrain->height - 1);
    Rect square = {tile.x * LAND_TILE, tile.y * LAND_TILE, LAND_TILE, LAND_TILE};
    uint32_t art[LAND_TILE * LAND_TILE];
    bool has_art = scene->picture && picture_scale(scene->picture, painter->scale, square, art);
    if (!has_art && !probe_plane_rect(terrain, PLANE_LAND, near) && !probe_plane_rect(terrain, PLANE_BACKING, near))
        return TILE_CLEAR;

    Brush brush = {painter,
                   {square.x, square.y},
                   fmaxf(OUTLINE_WIDTH, 1.1F / painter->scale),
                   paint_of(theme->outline),
                   paint_of(theme->rim_light),
                   paint_of(theme->rim),
                   paint_of(theme->rim_shade),
                   paint_of(theme->soil) * 0.08F + paint_of(theme->outline) * 0.3F,
                   has_art ? art : NULL};
    lay_pattern(&brush, pixels);
    if (is_plain_soil(terrain, area)) {
        for (int i = 0; has_art && i < LAND_TILE * LAND_TILE; i++)
            pixels[i] = art[i] >> 24 ? art[i] | UINT32_C(255) << 24 : pixels[i];
        return TILE_OPAQUE;
    }

    relief_build(&painter->relief, terrain, area);
    Column columns[LAND_TILE];
    for (int x = 0; x < LAND_TILE; x++) {
        float world_x = ((float)(brush.corner.x + x) + 0.5F) / painter->scale - 0.5F;
        float scallop = fabsf(sinf(world_x * 0.42F + 1.3F * sinf(world_x * 0.11F)));
        columns[x] = (Column){(int)floorf(world_x) - area.x, world_x - floorf(world_x), RIM_DEPTH + 2.2F * scallop};
    }
    bool is_opaque = true;
    for (int y = 0; y < LAND_TILE; y++)
        is_opaque &= paint_row(&brush, columns, y, pixels + (ptrdiff_t)y * LAND_TILE);
    return is_opaque ? TILE_OPAQUE : TILE_PARTIAL;
}
