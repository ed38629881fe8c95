/* Packs rectangles into a square, in rows. */
#pragma once

#include "base/geometry.h"

enum {
    MAX_PACKED_ROWS = 256
};

typedef struct PackedRow {
    int y, height, used;
} PackedRow;

typedef struct Packing {
    int side;
    int count;
    PackedRow rows[MAX_PACKED_ROWS];
} Packing;

/* Of the rows so far. */
int packing_height(const Packing *packing);

/* Returns false if there is no room for the size. */
bool packing_place(Packing *packing, Point size, Point *corner);
