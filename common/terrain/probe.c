#include "terrain/probe.h"

#include <stdlib.h>

bool probe_plane_rect(const Terrain *terrain, int plane, Rect rect)
{
    Rect area = rect_intersection(rect, terrain_bounds(terrain));
    if (rect_is_empty(area))
        return false;
    int right = area.x + area.width - 1;
    int bottom = area.y + area.height;
    for (int column = area.x >> 6; column <= right >> 6; column++) {
        uint64_t any = 0;
        for (int top = area.y; top < bottom; top = (top | 63) + 1) {
            const uint64_t *words = terrain_word(terrain, plane, column, top);
            for (int i = min_int(bottom - 1, top | 63) - top; i >= 0; i--)
                any |= words[i];
        }
        if (any & span_mask(column, area.x, right))
            return true;
    }
    return false;
}

uint64_t probe_rows(const Terrain *terrain, Rect area)
{
    int right = area.x + area.width - 1;
    uint64_t rows = 0;
    for (int column = area.x >> 6; column <= right >> 6; column++) {
        const uint64_t *words = terrain_word(terrain, PLANE_LAND, column, area.y);
        uint64_t mask = span_mask(column, area.x, right);
        for (int i = 0; i < area.height; i++)
            rows |= (uint64_t)((words[i] & mask) != 0) << i;
    }
    return rows;
}

static bool meets_wall(const Terrain *terrain, Rect rect)
{
    return terrain->is_walled &&
           (rect.x < 0 || rect.y < 0 || rect.x + rect.width > terrain->width || rect.y + rect.height > terrain->height);
}

bool probe_rect(const Terrain *terrain, Rect rect)
{
    return meets_wall(terrain, rect) || probe_plane_rect(terrain, PLANE_LAND, rect);
}

int64_t probe_count(const Terrain *terrain, const Shape *shape)
{
    enum {
        BAND_ROWS = 64
    };
    Rect area = rect_intersection(shape_bounds(shape), terrain_bounds(terrain));
    int64_t count = 0;
    for (int top = 0; top < area.height && area.width > 0; top += BAND_ROWS) {
        Rect band = {area.x, area.y + top, area.width, min_int(BAND_ROWS, area.height - top)};
        Span spans[BAND_ROWS];
        shape_spans(shape, band, spans);
        for (int i = 0; i < band.height; i++)
            FOR_EACH_COLUMN (column, spans[i])
                count += __builtin_popcountll(*terrain_word(terrain, PLANE_LAND, column, band.y + i) &
                                              span_mask(column, spans[i].left, spans[i].right));
    }
    return count;
}

bool probe_shape(const Terrain *terrain, const Shape *shape)
{
    return meets_wall(terrain, shape_bounds(shape)) || probe_count(terrain, shape) > 0;
}

/* A circle is the union of the rectangles that have their corners on its rim. */
bool probe_circle(const Terrain *terrain, Point centre, int radius)
{
    if (!probe_rect(terrain, rect_around(centre, radius)))
        return false;
    int last_half = -1;
    for (int rise = radius, half = 0; rise >= 0; rise--) {
        while ((half + 1) * (half + 1) + rise * rise <= radius * radius)
            half++;
        if (half > last_half &&
            probe_rect(terrain, (Rect){centre.x - half, centre.y - rise, 2 * half + 1, 2 * rise + 1}))
            return true;
        last_half = half;
    }
    return false;
}

Material probe_material(const Terrain *terrain, Rect rect)
{
    static const Material by_weight[] = {MATERIAL_DEADLY, MATERIAL_BOUNCY, MATERIAL_ICE};
    for (int i = 0; i < COUNT_OF(by_weight); i++)
        if (terrain_uses(terrain, (int)by_weight[i]) && probe_plane_rect(terrain, (int)by_weight[i], rect))
            return by_weight[i];
    return MATERIAL_LAND;
}

Vec probe_normal(const Terrain *terrain, Point centre, int radius)
{
    Point sum = {0};
    for (int dy = -radius; dy <= radius; dy++) {
        if (!probe_rect(terrain, (Rect){centre.x - radius, centre.y + dy, 2 * radius + 1, 1}))
            continue;
        for (int dx = -radius; dx <= radius; dx++)
            if (dx * dx + dy * dy <= radius * radius && probe_pixel(terrain, (Point){centre.x + dx, centre.y + dy}))
                sum = point_add(sum, (Point){dx, dy});
    }
    /* Scaled up first, so that a small sum still has a precise length. */
    int scale = FIXED_ONE / (1 + (abs(sum.x) + abs(sum.y)) / 1024);
    return vec_with_length((Vec){-sum.x * scale, -sum.y * scale}, FIXED_ONE);
}

bool probe_line(const Terrain *terrain, Point from, Point to, Point *end)
{
    int64_t width = abs(to.x - from.x);
    int64_t height = abs(to.y - from.y);
    Point step = {sign_int(to.x - from.x), sign_int(to.y - from.y)};
    *end = from;
    for (int64_t across = 0, down = 0; across < width || down < height;) {
        Point next = *end;
        if ((2 * across + 1) * height < (2 * down + 1) * width) {
            next.x += step.x;
            across++;
        } else {
            next.y += step.y;
            down++;
        }
        if (probe_pixel(terrain, next))
            return true;
        *end = next;
    }
    return false;
}
