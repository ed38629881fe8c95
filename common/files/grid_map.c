#include "files/grid_map.h"

#include "base/memory.h"
#include "base/text.h"
#include "terrain/stamp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GRID_SIDE = MAX_TERRAIN_SIDE / GRID_TILE
};

static const char TILES[] = "#X!. SCG<>^V*";
static const char ZONE_TILES[] = ">V<^*CG"; /* the arrows in order of their heading */

typedef struct Grid {
    const char *source;
    int first_line; /* of the file, at row 0 */
    int width, height;
    char *rows[MAX_GRID_SIDE];
    int lengths[MAX_GRID_SIDE];
} Grid;

/* Rows may be ragged: what is missing is air. */
static char tile_at(const Grid *grid, int column, int row)
{
    if (row >= grid->height || column >= grid->lengths[row])
        return '.';
    return grid->rows[row][column];
}

static bool locate(const Grid *grid, int column, int row, Error *error)
{
    return error_locate(error, "%s:%d:%d", grid->source, grid->first_line + row, column + 1);
}

static bool check_row(const Grid *grid, char *line, int length, int row, Error *error)
{
    for (int column = 0; column < length; column++) {
        char typed = line[column];
        line[column] = (char)toupper((uint8_t)typed);
        if (column >= MAX_GRID_SIDE || row >= MAX_GRID_SIDE)
            error_set(error, "a grid is at most %d tiles a side", MAX_GRID_SIDE);
        else if (typed == '\t')
            error_set(error, "a tab has no fixed width; use spaces or dots for air");
        else if (!strchr(TILES, line[column]))
            error_set(error, "'%c' is not a tile; the tiles are # X ! . S C G < > ^ v * and space",
                      isgraph((uint8_t)typed) ? typed : '?');
        else
            continue;
        return locate(grid, column, row, error);
    }
    return true;
}

/* Blank lines before and after the grid, and blanks at the end of a row, are no part of it. */
static bool read_rows(Grid *grid, char *text, Error *error)
{
    grid->first_line = 1;
    int row = 0;
    for (char *line; (line = text_next_line(&text));) {
        int length = (int)strlen(line);
        while (length > 0 && isspace((uint8_t)line[length - 1]))
            length--;
        if (length == 0) {
            *(grid->height ? &row : &grid->first_line) += 1;
            continue;
        }
        if (!check_row(grid, line, length, row, error))
            return false;
        grid->rows[row] = line;
        grid->lengths[row] = length;
        grid->width = max_int(grid->width, length);
        grid->height = ++row;
    }
    if (grid->height == 0)
        return error_set(error, "%s:1:1: the grid is empty", grid->source);
    return terrain_check_size((int64_t)grid->width * GRID_TILE, (int64_t)grid->height * GRID_TILE, error) ||
           locate(grid, grid->width - 1, grid->height - 1, error);
}

static bool row_is_all(const Grid *grid, Rect tiles, int row, char tile)
{
    for (int column = tiles.x; column < tiles.x + tiles.width; column++)
        if (tile_at(grid, column, row) != tile)
            return false;
    return true;
}

/* Takes out of the grid the block of like tiles that starts here, and returns it in pixels. */
static Rect take_block(Grid *grid, int column, int row)
{
    char tile = tile_at(grid, column, row);
    Rect tiles = {column, row, 1, 1};
    while (tile_at(grid, column + tiles.width, row) == tile)
        tiles.width++;
    while (row_is_all(grid, tiles, row + tiles.height, tile))
        tiles.height++;
    for (int y = row; y < row + tiles.height; y++)
        memset(grid->rows[y] + column, '.', (size_t)tiles.width);
    return (Rect){column * GRID_TILE, row * GRID_TILE, tiles.width * GRID_TILE, tiles.height * GRID_TILE};
}

static Zone zone_for(char tile, Rect area)
{
    if (tile == '*')
        return (Zone){.kind = ZONE_SPEED, .area = area, .min_speed = DEFAULT_GATE_SPEED};
    if (tile == 'C' || tile == 'G')
        return (Zone){.kind = tile == 'C' ? ZONE_CHECKPOINT : ZONE_GOAL, .area = area};
    Angle heading = (Angle)(strchr(ZONE_TILES, tile) - ZONE_TILES) * ANGLE_QUARTER;
    return zone_one_way(area, heading - ANGLE_QUARTER, heading + ANGLE_QUARTER);
}

static bool build_tile(Grid *grid, int column, int row, Map *map, Error *error)
{
    char tile = tile_at(grid, column, row);
    if (tile == '.' || tile == ' ')
        return true;
    if (tile == 'S')
        return layout_add_spawn(&map->layout,
                                (Point){column * GRID_TILE + GRID_TILE / 2, row * GRID_TILE + GRID_TILE / 2}, error);
    Rect area = take_block(grid, column, row);
    if (strchr(ZONE_TILES, tile))
        return layout_add_zone(&map->layout, zone_for(tile, area), error);
    Stamp stamp = stamp_fill(shape_rect(area), tile == '#'   ? MATERIAL_LAND
                                               : tile == 'X' ? MATERIAL_ROCK
                                                             : MATERIAL_DEADLY);
    stamp_apply(map->terrain, &stamp);
    return true;
}

static bool build_map(Grid *grid, Map *map, Error *error)
{
    *map = (Map){.terrain = terrain_create(grid->width * GRID_TILE, grid->height * GRID_TILE)};
    map->layout.water_level = map->terrain->height;
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->lengths[row]; column++) {
            if (!build_tile(grid, column, row, map, error)) {
                map_destroy(map);
                return locate(grid, column, row, error);
            }
        }
    }
    map_set_backing(map);
    return true;
}

bool grid_map_parse(const char *source, const char *text, Map *map, Error *error)
{
    Buffer copy = {0};
    buffer_append(&copy, text, strlen(text) + 1);
    Grid *grid = NEW(Grid);
    grid->source = source;
    bool is_made = read_rows(grid, (char *)copy.data, error) && build_map(grid, map, error);
    free(grid);
    buffer_destroy(&copy);
    return is_made;
}
