#include "sim/box.h"

#include "terrain/probe.h"

#include <stdlib.h>

bool box_is_supported(const Terrain *terrain, Point corner)
{
    return probe_rect(terrain, box_footprint(corner));
}

static bool has_headroom(const Terrain *terrain, Point corner)
{
    return !probe_rect(terrain, (Rect){corner.x, corner.y - 1, UNIT_WIDTH, 1});
}

static bool side_is_free(const Terrain *terrain, Point corner, int direction)
{
    return !probe_rect(terrain, (Rect){direction < 0 ? corner.x - 1 : corner.x + UNIT_WIDTH, corner.y, 1, UNIT_HEIGHT});
}

bool box_step(const Terrain *terrain, Point *corner, int direction, int step_height)
{
    Point raised = *corner;
    while (!side_is_free(terrain, raised, direction)) {
        if (corner->y - raised.y == step_height || !has_headroom(terrain, raised))
            return false;
        raised.y--;
    }
    *corner = (Point){raised.x + direction, raised.y};
    return true;
}

bool box_settle(const Terrain *terrain, Point *corner, int depth)
{
    for (Point lowered = *corner; lowered.y <= corner->y + depth; lowered.y++) {
        if (box_is_supported(terrain, lowered)) {
            *corner = lowered;
            return true;
        }
    }
    return false;
}

static void sweep_across(const Terrain *terrain, Point *corner, int direction, int step_height, Sweep *sweep)
{
    int y = corner->y;
    sweep->hit_side = !box_step(terrain, corner, direction, step_height);
    sweep->climbed += y - corner->y;
}

static bool can_move_down(const Terrain *terrain, Point corner, int direction, Sweep *sweep)
{
    sweep->hit_floor = direction > 0 && box_is_supported(terrain, corner);
    sweep->hit_ceiling = direction < 0 && !has_headroom(terrain, corner);
    return !sweep->hit_floor && !sweep->hit_ceiling;
}

Sweep box_sweep(const Terrain *terrain, Vec *position, Vec offset, int step_height)
{
    Sweep sweep = {0};
    Vec goal = vec_add(*position, offset);
    Point corner = vec_round(*position);
    Point end = vec_round(goal);
    if (!probe_rect(terrain, rect_grow(rect_union(unit_box_at(corner), unit_box_at(end)), 1))) {
        *position = goal;
        return sweep;
    }

    Point direction = {sign_int(offset.x), sign_int(offset.y)};
    Point length = {abs(end.x - corner.x), abs(end.y - corner.y)};
    bool fell_short = false;
    for (Point done = {0}; done.x < length.x || done.y < length.y;) {
        if ((2 * done.x + 1) * length.y < (2 * done.y + 1) * length.x) {
            done.x++;
            if (!sweep.hit_side)
                sweep_across(terrain, &corner, direction.x, step_height, &sweep);
        } else {
            done.y++;
            fell_short = fell_short || !can_move_down(terrain, corner, direction.y, &sweep);
            corner.y += fell_short ? 0 : direction.y;
        }
        sweep.touched_deadly_land |= terrain_uses(terrain, MATERIAL_DEADLY) &&
                                     probe_plane_rect(terrain, MATERIAL_DEADLY, rect_grow(unit_box_at(corner), 1));
    }

    /* Ending flush against land counts as meeting it, or the box would lean into it by a fraction of a pixel. */
    Point ahead = corner;
    sweep.hit_side = sweep.hit_side || (direction.x != 0 && !box_step(terrain, &ahead, direction.x, step_height));
    if (!fell_short)
        fell_short = !can_move_down(terrain, corner, direction.y, &sweep);
    position->x = sweep.hit_side ? fixed_from_int(corner.x) : goal.x;
    position->y = fell_short ? fixed_from_int(corner.y) : goal.y - fixed_from_int(sweep.climbed);
    return sweep;
}
