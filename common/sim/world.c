#include "sim/world.h"

#include "sim/body.h"
#include "sim/push_out.h"
#include "sim/unit.h"

#include <string.h>

void world_step(Sim *sim)
{
    World *world = sim->world;
    world->tick++;
    world->low_gravity_ticks -= world->low_gravity_ticks > 0;
    push_out_buried(sim);

    FOR_EACH_UNIT (unit, world)
        if (!unit->is_asleep)
            unit_step(sim, unit);
    FOR_EACH_BODY (body, world)
        if (body->is_live)
            body_step(sim, body);
    push_out_buried(sim);

    world->is_quiet = true;
    FOR_EACH_UNIT (unit, world)
        world->is_quiet &= unit_finish_tick(sim, unit);
    FOR_EACH_BODY (body, world)
        world->is_quiet &= body_is_quiet(body);
}

void world_copy(World *copy, const World *world)
{
    memcpy(copy, world, offsetof(World, teams));
    memcpy(copy->teams, world->teams, (size_t)world->team_count * sizeof(Team));
    memcpy(copy->units, world->units, (size_t)world->unit_count * sizeof(Unit));
    memcpy(copy->bodies, world->bodies, (size_t)world->body_count * sizeof(Body));
}

bool world_has_unit_near(const World *world, const Shape *shape, int margin)
{
    FOR_EACH_UNIT (unit, world)
        if (!unit->is_gone && shape_overlaps_rect(shape, rect_grow(motion_box(&unit->motion), margin)))
            return true;
    return false;
}

void sim_stamp(Sim *sim, Stamp stamp)
{
    /* A stamp that clients could not be told of must not happen. */
    if (!rect_overlaps(shape_bounds(&stamp.shape), terrain_bounds(sim->map->terrain)) ||
        !events_add(sim->events, &(Event){.kind = EVENT_STAMP, .stamp = stamp}))
        return;
    Rect disturbed = rect_grow(stamp_apply(sim->map->terrain, &stamp), 3);
    sim->world->has_new_land |= stamp.action != STAMP_ERASE;

    FOR_EACH_UNIT (unit, sim->world)
        if (rect_overlaps(disturbed, motion_box(&unit->motion)))
            unit->is_asleep = false;
    FOR_EACH_BODY (body, sim->world)
        if (rect_overlaps(disturbed, body_box(body)))
            body_wake(body);
}
