#include "view/relief.h"

#include "base/memory.h"
#include "draw/colour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What each pixel is, as bits of a byte. */
enum {
    IS_LAND = 1 << 0,
    IS_BACKED = 1 << 1,
    IS_SPECIAL = 1 << 2,
};

static const float FAR = RELIEF_MARGIN;
static const float BACKING_INSET = RELIEF_MARGIN - 4;
static const float COVER_SLOPE = 0.42F; /* of the blurred land across its edge, for each pixel */

/* fminf is a call, for the sake of NaNs, and keeps a loop from being vectorised. */
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static void reserve(Relief *relief, size_t count)
{
    if (count <= relief->capacity)
        return;
    relief_destroy(relief);
    relief->capacity = count;
    relief->cells = memory_new(count, sizeof(Cell));
    relief->materials = memory_new(count, 3);
    relief->bits = relief->materials + count;
    relief->scratch = relief->bits + count;
    relief->land_cover = memory_new(count, 4 * sizeof(float));
    relief->backing_cover = relief->land_cover + count;
    relief->special_cover = relief->backing_cover + count;
    relief->distances = relief->special_cover + count;
}

void relief_destroy(Relief *relief)
{
    free(relief->cells);
    free(relief->materials);
    free(relief->land_cover);
    *relief = (Relief){0};
}

/* Sets `bit` in the byte for each of the word's bits that is set. */
static void add_bits(uint8_t *bytes, uint64_t word, uint8_t bit)
{
    for (; word; word &= word - 1)
        bytes[__builtin_ctzll(word)] |= bit;
}

/* Below the map its last row goes on, so that land has no edge where it runs into the water. */
static bool read_plane(Relief *relief, const Terrain *terrain, int plane, uint8_t bit)
{
    Rect area = relief->area;
    int left = max_int(area.x, 0);
    int right = min_int(area.x + area.width, terrain->width);
    bool found = false;
    for (int y = max_int(area.y, 0); y < area.y + area.height && terrain_uses(terrain, plane); y++) {
        int row = min_int(y, terrain->height - 1);
        ptrdiff_t start = (ptrdiff_t)(y - area.y) * area.width - area.x;
        for (int x = left; x < right; x = (x | 63) + 1) {
            int count = min_int((x | 63) + 1, right) - x;
            uint64_t word = *terrain_word(terrain, plane, x >> 6, row) >> (x & 63) & UINT64_MAX >> (64 - count);
            add_bits(relief->bits + start + x, word, bit);
            if (bit == IS_SPECIAL)
                for (uint64_t rest = word; rest; rest &= rest - 1)
                    relief->materials[start + x + __builtin_ctzll(rest)] = (uint8_t)plane;
            found |= word != 0;
        }
    }
    return found;
}

/* Mostly a blur, which rounds the pixels' steps off, with enough of the pixel itself that a thin wall still shows. */
static void blur(Relief *relief, int bit, float *cover)
{
    int width = relief->area.width;
    int count = width * relief->area.height;
    const uint8_t *bits = relief->bits;
    uint8_t *across = relief->scratch;
    int shift = __builtin_ctz((unsigned)bit);
    memset(across, 0, (size_t)count);
    memset(cover, 0, (size_t)count * sizeof *cover);
    for (int i = 2; i < count - 2; i++)
        across[i] = (uint8_t)(((bits[i - 2] & bit) + 4 * (bits[i - 1] & bit) + 6 * (bits[i] & bit) +
                               4 * (bits[i + 1] & bit) + (bits[i + 2] & bit)) >>
                              shift);
    for (int i = 2 * width; i < count - 2 * width; i++) {
        int sum = across[i - 2 * width] + 4 * across[i - width] + 6 * across[i] + 4 * across[i + width] +
                  across[i + 2 * width];
        cover[i] = (float)(sum * 4 + ((bits[i] & bit) >> shift) * 256) / 1280;
    }
}

/* It keeps the least of a distance less its place, so that no step has to wait for the sum of the one before. */
static void spread_along(float *row, int width, int step)
{
    float least = FAR;
    for (int place = 0, x = step > 0 ? 0 : width - 1; place < width; place++, x += step) {
        float own = row[x] - (float)place;
        least = lesser(least, own);
        row[x] = least + (float)place;
    }
}

/* Turns starting distances into the distance to the nearest start, in two sweeps. */
static void spread(float *distances, int width, int height)
{
    const float diagonal = 1.41F;
    for (int pass = 0, down = 1; pass < 2; pass++, down = -1) {
        for (int y = pass ? height - 2 : 1; y >= 0 && y < height; y += down) {
            float *row = distances + (ptrdiff_t)y * width;
            const float *before = row - (ptrdiff_t)down * width;
            for (int x = 1; x < width - 1; x++) {
                float slanted = lesser(before[x - 1], before[x + 1]) + diagonal;
                row[x] = lesser(lesser(before[x] + 1, slanted), row[x]);
            }
            spread_along(row, width, down);
        }
    }
}

static void measure_depths(Relief *relief, int count)
{
    for (int i = 0; i < count; i++) {
        float off_edge = fabsf(relief->land_cover[i] - 0.5F);
        relief->distances[i] = off_edge < 0.44F ? off_edge / COVER_SLOPE : FAR;
    }
    spread(relief->distances, relief->area.width, relief->area.height);
    for (int i = 0; i < count; i++) {
        float depth = relief->land_cover[i] > 0.5F ? relief->distances[i] : -relief->distances[i];
        float lit = depth > 0 ? 0.86F + 0.14F * lesser(depth / 7, 1) : 0.7F + 0.3F * lesser(-depth / (FAR - 3), 1);
        relief->cells[i] = (Cell){depth, FAR, lit, -BACKING_INSET};
    }
}

/* The backing stands back from the land's first outline, so that a crater bites into the skyline. */
static void measure_backing(Relief *relief, int count)
{
    for (int i = 0; i < count; i++) {
        float cover = relief->backing_cover[i];
        relief->distances[i] = cover < 0.94F ? clamp_float(cover - 0.5F, 0, 1) / COVER_SLOPE : FAR;
    }
    spread(relief->distances, relief->area.width, relief->area.height);
    for (int i = 0; i < count; i++)
        relief->cells[i][CELL_BACKING] = relief->distances[i] - BACKING_INSET;
}

static bool is_dug(uint8_t bits)
{
    return (bits & (IS_LAND | IS_BACKED)) == IS_BACKED;
}

static bool is_any_dug(const uint8_t *bits, int count)
{
    int dug = 0;
    for (int i = 0; i < count; i++)
        dug += is_dug(bits[i]);
    return dug > 0;
}

static void add_scorch_marks(Relief *relief, int count)
{
    for (int i = 0; i < count; i++)
        relief->distances[i] = is_dug(relief->bits[i]) ? 0 : FAR;
    spread(relief->distances, relief->area.width, relief->area.height);
    for (int i = 0; i < count; i++) {
        float nearness = 1 - lesser(relief->distances[i] / 10, 1);
        if (relief->cells[i][CELL_DEPTH] > -1 && !(relief->bits[i] & IS_SPECIAL))
            relief->cells[i][CELL_SHADE] *= 1 - 0.55F * nearness * nearness * (3 - 2 * nearness);
    }
}

/* Down each column for the rim, which grows only where nothing has been dug, and up it for the dark underside. */
static void add_rims(Relief *relief)
{
    int width = relief->area.width;
    int count = width * relief->area.height;
    Cell *cells = relief->cells;
    for (int i = 3 * width; i < count; i++) {
        float depth = cells[i][CELL_DEPTH];
        float above = cells[i - width][CELL_DEPTH];
        bool is_open = !(relief->bits[i - 2 * width] & IS_BACKED) && !(relief->bits[i] & IS_SPECIAL);
        if (depth > 0 && above <= 0 && is_open) {
            cells[i][CELL_RIM] = depth / (depth - above);
            cells[i - width][CELL_RIM] = cells[i - 2 * width][CELL_RIM] = 0;
        } else if (depth > 0) {
            cells[i][CELL_RIM] = lesser(cells[i - width][CELL_RIM] + 1, FAR);
        }
    }
    float *height_above_air = relief->distances;
    for (int i = count - 1; i >= 0; i--) {
        bool is_near_border = i >= count - 3 * width;
        height_above_air[i] = is_near_border ? FAR : cells[i][CELL_DEPTH] > 0 ? height_above_air[i + width] + 1 : 0;
        if (cells[i][CELL_DEPTH] > 0)
            cells[i][CELL_SHADE] *= 0.7F + 0.3F * lesser(height_above_air[i] / 10, 1);
    }
}

/* A smooth edge can lie a little outside the pixels that it stands for. */
static void widen_materials(Relief *relief, int count)
{
    int width = relief->area.width;
    for (int pass = 0; pass < 2; pass++) {
        memcpy(relief->scratch, relief->materials, (size_t)count);
        const uint8_t *near = relief->scratch;
        for (int i = width; i < count - width; i++)
            if (!near[i])
                relief->materials[i] =
                    (uint8_t)max_int(max_int(near[i - 1], near[i + 1]), max_int(near[i - width], near[i + width]));
    }
}

void relief_build(Relief *relief, const Terrain *terrain, Rect area)
{
    int count = area.width * area.height;
    reserve(relief, (size_t)count);
    relief->area = area;
    memset(relief->bits, 0, (size_t)count);
    memset(relief->materials, 0, (size_t)count);
    read_plane(relief, terrain, PLANE_LAND, IS_LAND);
    read_plane(relief, terrain, PLANE_BACKING, IS_BACKED);
    relief->has_specials = false;
    for (int material = MATERIAL_LAND + 1; material < MATERIAL_COUNT; material++)
        relief->has_specials |= read_plane(relief, terrain, material, IS_SPECIAL);

    blur(relief, IS_LAND, relief->land_cover);
    measure_depths(relief, count);
    /* Until something is dug, the land hides all of the backing. */
    if (is_any_dug(relief->bits, count)) {
        blur(relief, IS_BACKED, relief->backing_cover);
        measure_backing(relief, count);
        add_scorch_marks(relief, count);
    } else {
        memset(relief->backing_cover, 0, (size_t)count * sizeof(float));
    }
    add_rims(relief);
    if (relief->has_specials) {
        blur(relief, IS_SPECIAL, relief->special_cover);
        widen_materials(relief, count);
    }
}
