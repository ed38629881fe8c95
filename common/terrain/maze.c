/* A maze of round tunnels for racing, from the top left to the bottom right, with checkpoints and gates on the way. */
#include "terrain/generator.h"

#include "base/memory.h"
#include "terrain/stamp.h"

#include <stdlib.h>

enum {
    CELL = 224,
    TUNNEL_RADIUS = 72,
    GATE_EVERY = 3, /* cells; every other one is a checkpoint */
    GATE_THICKNESS = 24,
};

_Static_assert((MAX_GENERATED_WIDTH / CELL) * (MAX_GENERATED_HEIGHT / CELL) / GATE_EVERY < MAX_ZONES,
               "a layout holds the gates of a route through every cell");

typedef struct Maze {
    Map *map;
    int width, height;
    Point margin;
    int32_t *came_from; /* for each cell; NONE until it is reached */
} Maze;

static Point centre_of(const Maze *maze, int cell)
{
    return (Point){maze->margin.x + cell % maze->width * CELL + CELL / 2,
                   maze->margin.y + cell / maze->width * CELL + CELL / 2};
}

static int unreached_neighbour(const Maze *maze, int cell, Random *random)
{
    static const Point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int chosen = NONE;
    for (int i = 0, found = 0; i < COUNT_OF(steps); i++) {
        Point at = point_add((Point){cell % maze->width, cell / maze->width}, steps[i]);
        int next = at.y * maze->width + at.x;
        if (rect_contains((Rect){0, 0, maze->width, maze->height}, at) && maze->came_from[next] == NONE &&
            random_between(random, 0, found++) == 0)
            chosen = next;
    }
    return chosen;
}

/* Walks at random, and back again from each dead end, until every cell is reached. */
static void dig(Maze *maze, Random *random)
{
    maze->came_from[0] = 0;
    for (int cell = 0, next; (next = unreached_neighbour(maze, cell, random)) != NONE || cell != 0;) {
        if (next == NONE) {
            cell = maze->came_from[cell];
            continue;
        }
        maze->came_from[next] = cell;
        Stamp tunnel = stamp_erase(
            shape_capsule(centre_of(maze, cell), centre_of(maze, next), TUNNEL_RADIUS + random_between(random, -4, 8)));
        stamp_apply(maze->map->terrain, &tunnel);
        cell = next;
    }
}

/* Across the tunnel between two cells. */
static Rect doorway(Point from, Point to)
{
    Rect middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, 0, 0};
    int half_width = from.x == to.x ? TUNNEL_RADIUS + 10 : GATE_THICKNESS / 2;
    int half_height = from.x == to.x ? GATE_THICKNESS / 2 : TUNNEL_RADIUS + 10;
    return (Rect){middle.x - half_width, middle.y - half_height, 2 * half_width, 2 * half_height};
}

/* The gates point the way, and keep a lost racer from going far back. */
static void mark_route(const Maze *maze)
{
    Layout *layout = &maze->map->layout;
    int goal = maze->width * maze->height - 1;
    Error unused;
    layout_add_spawn(layout, centre_of(maze, 0), &unused);
    layout_add_zone(layout, (Zone){ZONE_GOAL, rect_around(centre_of(maze, goal), 47)}, &unused);
    for (int cell = goal, step = 1; cell != 0; cell = maze->came_from[cell], step++) {
        Point from = centre_of(maze, maze->came_from[cell]);
        Point to = centre_of(maze, cell);
        Angle heading = point_bearing(from, to);
        if (step % (2 * GATE_EVERY) == 0)
            layout_add_zone(layout, (Zone){ZONE_CHECKPOINT, doorway(from, to)}, &unused);
        else if (step % GATE_EVERY == 0)
            layout_add_zone(layout, zone_one_way(doorway(from, to), heading - ANGLE_QUARTER, heading + ANGLE_QUARTER),
                            &unused);
    }
}

void maze_shape(Map *map, Random *random)
{
    Terrain *terrain = map->terrain;
    Maze maze = {
        map, terrain->width / CELL, terrain->height / CELL, {terrain->width % CELL / 2, terrain->height % CELL / 2}};
    maze.came_from = NEW_ARRAY(int32_t, maze.width * maze.height);
    for (int cell = 0; cell < maze.width * maze.height; cell++)
        maze.came_from[cell] = NONE;

    Stamp solid = stamp_fill(shape_rect(terrain_bounds(terrain)), MATERIAL_LAND);
    stamp_apply(terrain, &solid);
    dig(&maze, random);
    map_set_backing(map);
    mark_route(&maze);
    map->layout.water_level = terrain->height;
    free(maze.came_from);
}
