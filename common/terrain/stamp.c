#include "terrain/stamp.h"

enum {
    BAND_ROWS = 128
};

static void erase_span(Terrain *terrain, int y, Span span)
{
    FOR_EACH_COLUMN (column, span)
        *terrain_word(terrain, PLANE_LAND, column, y) &= ~span_mask(column, span.left, span.right);
}

/* Sets one plane's bits of the span, or clears them, but for those that are rock. Words that would not change are not
 * written, which leaves the blank pages of a sparse plane untouched. */
static void paint_span(Terrain *terrain, int plane, int y, Span span, bool set)
{
    FOR_EACH_COLUMN (column, span) {
        uint64_t *word = terrain_word(terrain, plane, column, y);
        uint64_t rock = *terrain_word(terrain, MATERIAL_ROCK, column, y);
        uint64_t change = span_mask(column, span.left, span.right) & ~rock & (set ? ~*word : *word);
        if (change)
            *word ^= change;
    }
}

static void paint_band(Terrain *terrain, int plane, bool set, Rect band, const Span *spans)
{
    bool is_plain_erase = !set && plane == PLANE_LAND && !terrain_uses(terrain, MATERIAL_ROCK);
    for (int i = 0; i < band.height; i++) {
        if (is_plain_erase)
            erase_span(terrain, band.y + i, spans[i]);
        else
            paint_span(terrain, plane, band.y + i, spans[i], set);
    }
}

static void regrow_band(Terrain *terrain, Rect band, const Span *spans)
{
    for (int i = 0, y = band.y; i < band.height; i++, y++)
        FOR_EACH_COLUMN (column, spans[i])
            *terrain_word(terrain, PLANE_LAND, column, y) |=
                *terrain_word(terrain, PLANE_BACKING, column, y) & span_mask(column, spans[i].left, spans[i].right);
}

Rect stamp_apply(Terrain *terrain, const Stamp *stamp)
{
    Rect area = rect_intersection(shape_bounds(&stamp->shape), terrain_bounds(terrain));
    if (rect_is_empty(area))
        return (Rect){0};
    terrain_will_change(terrain, area);

    uint32_t set_planes = stamp->action == STAMP_FILL ? 1U << PLANE_LAND | 1U << stamp->material : 0;
    terrain->used_planes |= set_planes;
    for (int top = 0; top < area.height; top += BAND_ROWS) {
        Rect band = {area.x, area.y + top, area.width, min_int(BAND_ROWS, area.height - top)};
        Span spans[BAND_ROWS];
        shape_spans(&stamp->shape, band, spans);
        if (stamp->action == STAMP_REGROW) {
            regrow_band(terrain, band, spans);
            continue;
        }
        for (int plane = 0; plane < MATERIAL_COUNT; plane++)
            if (plane != MATERIAL_ROCK && terrain_uses(terrain, plane))
                paint_band(terrain, plane, set_planes >> plane & 1, band, spans);
        /* Last, since the other planes are painted round the rock that was there before. */
        if (set_planes >> MATERIAL_ROCK & 1)
            paint_band(terrain, MATERIAL_ROCK, true, band, spans);
    }
    return area;
}
