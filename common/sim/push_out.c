#include "sim/push_out.h"

#include "sim/body.h"
#include "sim/unit.h"
#include "terrain/probe.h"

enum {
    FARTHEST_PUSH = 40
};

static bool fits(const Terrain *terrain, Shape shape, Point offset)
{
    shape.from = point_add(shape.from, offset);
    shape.to = point_add(shape.to, offset);
    return shape.kind == SHAPE_CIRCLE ? !probe_circle(terrain, shape.from, shape.radius)
                                      : !probe_rect(terrain, shape_bounds(&shape));
}

/* Searches square rings outward, top row first so that a tie goes upward. */
static bool find_free_offset(const Terrain *terrain, Shape shape, Point *best)
{
    int best_squared = FARTHEST_PUSH * FARTHEST_PUSH + 1;
    for (int ring = 1; ring * ring < best_squared; ring++) {
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                if (x * x + y * y < best_squared && fits(terrain, shape, (Point){x, y})) {
                    best_squared = x * x + y * y;
                    *best = (Point){x, y};
                }
            }
        }
    }
    return best_squared <= FARTHEST_PUSH * FARTHEST_PUSH;
}

/* Returns false if rock leaves no way to make room. */
static bool make_room(Sim *sim, Shape shape, Vec *position)
{
    Point offset = {0};
    if (fits(sim->map->terrain, shape, offset))
        return true;
    if (find_free_offset(sim->map->terrain, shape, &offset)) {
        *position = vec_from_point(point_add(vec_round(*position), offset));
        return true;
    }
    Rect box = shape_bounds(&shape);
    sim_stamp(sim, stamp_erase(shape_circle(rect_centre(box), box.height * 2 / 3 + 2)));
    return fits(sim->map->terrain, shape, offset);
}

void push_out_buried(Sim *sim)
{
    if (!sim->world->has_new_land)
        return;
    sim->world->has_new_land = false;
    FOR_EACH_UNIT (unit, sim->world)
        if (!unit->is_gone && !make_room(sim, shape_rect(motion_box(&unit->motion)), &unit->motion.position))
            unit_kill(sim, unit, CAUSE_WALL);
    FOR_EACH_BODY (body, sim->world)
        if (body->is_live && !make_room(sim, shape_circle(body_centre(body), body->radius), &body->position))
            body_fizzle(sim, body);
}
