/* The shape of a patch of land as smooth fields, from which edges can be drawn sharply at any zoom. */
#pragma once

#include "terrain/terrain.h"

enum {
    RELIEF_MARGIN = 14
}; /* how far from an edge the fields still feel it */

/* Four values that are blended together between pixels. */
typedef float Cell __attribute__((vector_size(16)));

enum {
    CELL_DEPTH,   /* pixels inside the land's edge; negative in the air */
    CELL_RIM,     /* pixels below a surface that is open to the sky */
    CELL_SHADE,   /* multiplies the colour: undersides, scorch marks and shadows on the backing */
    CELL_BACKING, /* above 0 inside the backing, and near its edge the distance in pixels */
};

typedef struct Relief {
    Rect area;
    size_t capacity;
    Cell *cells;
    bool has_specials;
    float *special_cover; /* above a half where the land is a special material */
    uint8_t *materials;   /* the special material at or near each pixel */

    uint8_t *bits, *scratch;
    float *land_cover, *backing_cover, *distances;
} Relief;

/* Reuses the relief's memory. */
void relief_build(Relief *relief, const Terrain *terrain, Rect area);
void relief_destroy(Relief *relief);
