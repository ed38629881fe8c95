#include "terrain/sculpt.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    CELL = 8,
    MAX_DEPTH = FIXED(200),
    SMALLEST_PIECE = 40, /* samples */
};

typedef struct Grid {
    int width, height;
    Fixed *depths;
} Grid;

/* Gathers the samples of land that are joined to the first one in `piece`, and returns how many there are. */
static int gather_piece(const Grid *grid, bool *seen, int32_t *piece)
{
    int count = 1;
    seen[piece[0]] = true;
    for (int done = 0; done < count; done++) {
        int at = piece[done];
        int x = at % grid->width;
        int neighbours[] = {x > 0 ? at - 1 : at, x + 1 < grid->width ? at + 1 : at, at - grid->width, at + grid->width};
        for (int i = 0; i < COUNT_OF(neighbours); i++) {
            int next = neighbours[i];
            if (next >= 0 && next < grid->width * grid->height && !seen[next] && grid->depths[next] > 0) {
                seen[next] = true;
                piece[count++] = next;
            }
        }
    }
    return count;
}

static void drop_crumbs(Grid *grid)
{
    int total = grid->width * grid->height;
    bool *seen = NEW_ARRAY(bool, total);
    int32_t *piece = NEW_ARRAY(int32_t, total);
    for (int at = 0; at < total; at++) {
        if (seen[at] || grid->depths[at] <= 0)
            continue;
        piece[0] = at;
        int count = gather_piece(grid, seen, piece);
        for (int i = 0; count < SMALLEST_PIECE && i < count; i++)
            grid->depths[piece[i]] = -FIXED_ONE;
    }
    free(piece);
    free(seen);
}

/* The pixels of one row of a cell, given the depth at its two ends. */
static uint64_t cell_row(Fixed left, Fixed right)
{
    if ((left > 0) == (right > 0))
        return left > 0 ? (1U << CELL) - 1 : 0;
    uint64_t bits = 0;
    for (int x = 0; x < CELL; x++)
        bits |= (uint64_t)(left * (CELL - x) + right * x > 0) << x;
    return bits;
}

static void fill_cell(Terrain *terrain, const Grid *grid, int column, int row)
{
    const Fixed *top = &grid->depths[row * grid->width + column];
    const Fixed *bottom = top + grid->width;
    if (top[0] <= 0 && top[1] <= 0 && bottom[0] <= 0 && bottom[1] <= 0)
        return;
    int x = column * CELL;
    uint64_t inside = span_mask(x / 64, 0, terrain->width - 1);
    for (int y = 0; y < CELL && row * CELL + y < terrain->height; y++) {
        uint64_t bits = cell_row(top[0] * (CELL - y) + bottom[0] * y, top[1] * (CELL - y) + bottom[1] * y);
        *terrain_word(terrain, PLANE_LAND, x / 64, row * CELL + y) |= bits << (x % 64) & inside;
    }
}

void sculpt_land(Terrain *terrain, Depth *depth, const void *context)
{
    Grid grid = {(terrain->width + CELL - 1) / CELL + 1, (terrain->height + CELL - 1) / CELL + 1, NULL};
    grid.depths = NEW_ARRAY(Fixed, grid.width * grid.height);
    for (int row = 0; row < grid.height; row++)
        for (int column = 0; column < grid.width; column++)
            grid.depths[row * grid.width + column] =
                clamp_int(depth(context, (Point){column * CELL, row * CELL}), -MAX_DEPTH, MAX_DEPTH);
    drop_crumbs(&grid);

    terrain_will_change(terrain, terrain_bounds(terrain));
    for (int row = 0; row + 1 < grid.height; row++)
        for (int column = 0; column + 1 < grid.width; column++)
            fill_cell(terrain, &grid, column, row);
    free(grid.depths);
}

Point sculpt_random_point(Random *random, Rect area)
{
    int x = random_between(random, area.x, area.x + area.width - 1);
    return (Point){x, random_between(random, area.y, area.y + area.height - 1)};
}
