#include "rules/regrowth.h"

#include "sim/push_out.h"

#include <string.h>

enum {
    ELBOW_ROOM = 8
};

static Crater take_oldest(Match *match)
{
    Crater oldest = match->craters[0];
    memmove(match->craters, match->craters + 1, (size_t)--match->crater_count * sizeof(Crater));
    return oldest;
}

static void regrow(Sim *sim, Shape shape)
{
    sim_stamp(sim, (Stamp){.action = STAMP_REGROW, .shape = shape});
}

static void remember(Match *match, Sim *sim, Shape shape)
{
    if (match->crater_count == MAX_CRATERS)
        regrow(sim, take_oldest(match).shape);
    match->craters[match->crater_count++] = (Crater){shape, match->world.tick + match->rules.regrow_ticks};
}

void regrowth_step(Match *match, Sim *sim, int first_event)
{
    if (match->rules.regrow_ticks == 0)
        return;
    for (int i = first_event, count = sim->events->count; i < count; i++)
        if (sim->events->items[i].kind == EVENT_STAMP && sim->events->items[i].stamp.action == STAMP_ERASE)
            remember(match, sim, sim->events->items[i].stamp.shape);

    while (match->crater_count && match->craters[0].regrow_tick <= match->world.tick) {
        Shape shape = take_oldest(match).shape;
        if (world_has_unit_near(&match->world, &shape, ELBOW_ROOM))
            remember(match, sim, shape);
        else
            regrow(sim, shape);
    }
    /* So that no tick ends with anything inside the land. */
    push_out_buried(sim);
}
