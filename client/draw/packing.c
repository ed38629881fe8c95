#include "draw/packing.h"

#include <stddef.h>

enum {
    ROW_STEP = 8 /* rectangles of about the same height share a row */
};

/* The shortest row with room for the size, of those that are no taller than `tallest`. NULL if there is none. */
static PackedRow *find_row(Packing *packing, Point size, int tallest)
{
    PackedRow *best = NULL;
    for (PackedRow *row = packing->rows; row < packing->rows + packing->count; row++) {
        if (row->height >= size.y && row->height <= tallest && row->used + size.x <= packing->side) {
            best = row;
            tallest = row->height - 1;
        }
    }
    return best;
}

int packing_height(const Packing *packing)
{
    const PackedRow *end = packing->rows + packing->count;
    return packing->count ? end[-1].y + end[-1].height : 0;
}

/* A row that is much too tall is the last resort. */
bool packing_place(Packing *packing, Point size, Point *corner)
{
    PackedRow next = {packing_height(packing), (size.y + ROW_STEP - 1) / ROW_STEP * ROW_STEP};
    bool can_add = packing->count < MAX_PACKED_ROWS && size.x <= packing->side && next.y + next.height <= packing->side;
    PackedRow *row = find_row(packing, size, can_add ? next.height + next.height / 4 : packing->side);
    if (!row && !can_add)
        return false;
    if (!row) {
        row = &packing->rows[packing->count++];
        *row = next;
    }
    *corner = (Point){row->used, row->y};
    row->used += size.x;
    return true;
}
