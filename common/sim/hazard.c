#include "sim/hazard.h"

#include "terrain/probe.h"

bool path_touches(Rect from, Rect to, Rect area)
{
    if (!rect_overlaps(rect_union(from, to), area))
        return false;
    /* The box's corner must pass through the area grown by the box, so that cannot lie all on one side of the path. */
    int64_t dx = to.x - from.x;
    int64_t dy = to.y - from.y;
    int sides = 0;
    for (int i = 0; i < 4; i++) {
        int64_t x = (i & 1 ? area.x + area.width - 1 : area.x - from.width + 1) - from.x;
        int64_t y = (i & 2 ? area.y + area.height - 1 : area.y - from.height + 1) - from.y;
        sides += (dx * y > dy * x) - (dx * y < dy * x);
    }
    return sides != 4 && sides != -4;
}

static bool allows_heading(const Zone *gate, Vec velocity)
{
    return vec_is_zero(velocity) || angle_wrap(vec_angle(velocity) - gate->from) <= gate->arc;
}

bool gates_bar(const Layout *layout, Rect from, Rect to, Vec velocity, Cause *cause)
{
    for (const Zone *zone = layout->zones; zone < layout->zones + layout->zone_count; zone++) {
        if (!path_touches(from, to, zone->area))
            continue;
        *cause = zone->kind == ZONE_SPEED ? CAUSE_TOO_SLOW : CAUSE_WRONG_WAY;
        if (zone->kind == ZONE_ONE_WAY && !allows_heading(zone, velocity))
            return true;
        if (zone->kind == ZONE_SPEED && vec_length(velocity) < zone->min_speed)
            return true;
    }
    return false;
}

bool hazard_kills_unit(const Map *map, const Physics *physics, Rect from, Rect to, const MoveReport *move, Cause *cause)
{
    if (gates_bar(&map->layout, from, to, move->velocity, cause))
        return true;
    *cause = CAUSE_WALL;
    return move->hit_deadly_land || (physics->walls_kill && move->hit_land) ||
           probe_material(map->terrain, rect_grow(to, 1)) == MATERIAL_DEADLY;
}
