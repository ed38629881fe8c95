/* The land, as planes of one bit a pixel. Bit i of a word is the pixel i to the right of the word's first.
 * The words lie tile by tile, so that the land round a body is in a few cache lines, not one for each row. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"

enum {
    TILE_SIZE = 64, /* a tile is one word wide */
    MAX_TERRAIN_SIDE = 32000,
    MAX_TERRAIN_PIXELS = 64 << 20,
};

typedef enum Material {
    MATERIAL_LAND,
    MATERIAL_ROCK,   /* never erased */
    MATERIAL_GIRDER, /* land that was built, and looks it */
    MATERIAL_ICE,
    MATERIAL_BOUNCY,
    MATERIAL_DEADLY,
    MATERIAL_COUNT,
} Material;

/* Plane 0 holds all land. Each other material has the plane of its own number, a subset of that. */
enum {
    PLANE_LAND = MATERIAL_LAND,
    PLANE_BACKING = MATERIAL_COUNT, /* the wall behind craters and caves; it never changes */
    PLANE_COUNT,
};

typedef struct Trial Trial;

typedef struct Terrain {
    int32_t width, height;
    int32_t columns, rows;         /* in tiles; `columns` is also the words in a row of pixels */
    bool is_walled;                /* all that is outside the map counts as rock */
    uint64_t *planes[PLANE_COUNT]; /* padded with zeros to whole tiles */
    uint32_t used_planes;          /* a bit for each plane that may hold a pixel */
    uint32_t revision;             /* goes up whenever the land may have changed */

    uint64_t hash;
    uint64_t *tile_hashes;
    bool *tile_is_hashed;
    Trial *trial;
} Terrain;

const char *material_name(int material);

bool terrain_check_size(int64_t width, int64_t height, Error *error);

/* Empty. The size must have passed terrain_check_size. */
Terrain *terrain_create(int width, int height);
Terrain *terrain_copy(const Terrain *terrain);
void terrain_destroy(Terrain *terrain);

/* For stamps and map makers: call before changing the pixels of an area that lies inside the map. */
void terrain_will_change(Terrain *terrain, Rect area);

/* Covers the land and its materials. Costs only the tiles that changed since the last call. */
uint64_t terrain_hash(Terrain *terrain);

/* Between these two the land can be changed freely, but not hashed. Undoing costs only the tiles that were touched. */
void terrain_begin_trial(Terrain *terrain);
void terrain_undo_trial(Terrain *terrain);

static inline Rect terrain_bounds(const Terrain *terrain)
{
    return (Rect){0, 0, terrain->width, terrain->height};
}

static inline size_t terrain_plane_words(const Terrain *terrain)
{
    return (size_t)terrain->columns * (size_t)terrain->rows * TILE_SIZE;
}

/* The rest of its tile follows it, downwards. */
static inline uint64_t *terrain_word(const Terrain *terrain, int plane, int column, int y)
{
    return terrain->planes[plane] + ((ptrdiff_t)(y >> 6) * terrain->columns + column) * TILE_SIZE + (y & 63);
}

static inline bool terrain_uses(const Terrain *terrain, int plane)
{
    return terrain->used_planes >> plane & 1;
}

/* For map makers: sets one pixel inside the map. */
static inline void terrain_set_bit(Terrain *terrain, int plane, int x, int y)
{
    *terrain_word(terrain, plane, x / 64, y) |= UINT64_C(1) << (x % 64);
    terrain->used_planes |= 1U << plane;
}

/* The bits of word `column` that lie between pixels `left` and `right`, both included. */
static inline uint64_t span_mask(int column, int left, int right)
{
    uint64_t mask = ~UINT64_C(0);
    if (column == left >> 6)
        mask <<= left & 63;
    if (column == right >> 6)
        mask &= ~UINT64_C(0) >> (63 - (right & 63));
    return mask;
}
