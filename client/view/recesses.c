#include "view/recesses.h"

#include "draw/sprite.h"
#include "files/grid_map.h"
#include "terrain/probe.h"

static Point centre_of(Point tile)
{
    return (Point){tile.x * GRID_TILE + GRID_TILE / 2, tile.y * GRID_TILE + GRID_TILE / 2};
}

/* Land that begins exactly at that side of the tile, as it does only in a course that was made of tiles. */
static bool has_wall(const Terrain *terrain, Point tile, Point side)
{
    Point last = {tile.x * GRID_TILE + (side.x > 0 ? GRID_TILE - 1 : 0),
                  tile.y * GRID_TILE + (side.y > 0 ? GRID_TILE - 1 : 0)};
    Point along = {side.y ? GRID_TILE - 1 : 0, side.x ? GRID_TILE - 1 : 0};
    Point ends[] = {last, point_add(last, along)};
    for (int i = 0; i < COUNT_OF(ends); i++)
        if (probe_pixel(terrain, ends[i]) || !probe_pixel(terrain, point_add(ends[i], side)))
            return false;
    return true;
}

static void draw_tile(const Frame *frame, Point tile)
{
    static const Point sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}; /* clockwise */
    unsigned walls = 0;
    for (int side = 0; side < COUNT_OF(sides); side++)
        walls |= (unsigned)has_wall(frame->scene->map.terrain, tile, sides[side]) << side;
    for (int turn = 0; turn < COUNT_OF(sides); turn++)
        if (walls == (1U << turn | 1U << (turn + 1) % 4))
            draw_sprite(frame->canvas,
                        (Sprite){"art/course", "recess", frame->camera->scale, TURN * (float)turn / 4,
                                 .tint = colour_between(frame->theme->soil, frame->theme->outline, 0.62F)},
                        frame_place(frame, spot_of(centre_of(tile))));
}

void recesses_draw(const Frame *frame)
{
    if (!layout_find_zone(&frame->scene->map.layout, ZONE_GOAL))
        return;
    Point first = spot_round(camera_to_world(frame->camera, (Spot){0}));
    Point last =
        spot_round(camera_to_world(frame->camera, spot_of((Point){frame->canvas->width, frame->canvas->height})));
    for (int y = first.y / GRID_TILE; y <= last.y / GRID_TILE; y++)
        for (int x = first.x / GRID_TILE; x <= last.x / GRID_TILE; x++)
            draw_tile(frame, (Point){x, y});
}
