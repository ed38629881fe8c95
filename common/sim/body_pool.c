#include "sim/body_pool.h"

#include "terrain/probe.h"

#include <string.h>

int shell_body_count(int shell)
{
    return 1 + effect_body_count(&shell_get(shell)->effect);
}

bool world_has_room_for(const World *world, int body_count)
{
    return world->body_claims + body_count <= MAX_BODIES;
}

static uint64_t *solid_word(World *world, const Body *body)
{
    return &world->solids[(body - world->bodies) / 64];
}

static uint64_t solid_bit(const World *world, const Body *body)
{
    return UINT64_C(1) << (body - world->bodies) % 64;
}

static void count_in(World *world, const Body *body)
{
    const Shell *shell = shell_get(body->shell);
    world->body_claims += shell_body_count(body->shell);
    if (shell->health || shell->barrier_half)
        *solid_word(world, body) |= solid_bit(world, body);
}

Body *body_add(Sim *sim, int shell, int owner, Vec position, Vec velocity)
{
    World *world = sim->world;
    if (!world_has_room_for(world, shell_body_count(shell)))
        return NULL;

    Body *body = world->bodies;
    while (body < world->bodies + world->body_count && body->is_live)
        body++;
    int generation = body == world->bodies + world->body_count ? 0 : body->generation + 1;
    world->body_count = max_int(world->body_count, (int)(body - world->bodies) + 1);

    const Shell *kind = shell_get(shell);
    *body = (Body){
        .is_live = true,
        .generation = generation % GENERATIONS,
        .shell = shell,
        .owner = owner,
        .position = position,
        .velocity = speed_limited(velocity),
        .radius = kind->radius,
        .bounce = kind->bounce,
        .fuse_ticks = kind->fuse_ticks,
        .carrier = NONE,
    };
    count_in(world, body);
    world->has_new_land |= probe_circle(sim->map->terrain, body_centre(body), body->radius);
    return body;
}

void body_remove(World *world, Body *body)
{
    body->is_live = false;
    *solid_word(world, body) &= ~solid_bit(world, body);
    world->body_claims -= shell_body_count(body->shell);
}

void body_fizzle(Sim *sim, Body *body)
{
    sim_tell(sim, (Event){.kind = EVENT_FIZZLE, .at = body_centre(body)});
    body_remove(sim->world, body);
}

void world_recount_bodies(World *world)
{
    world->body_claims = 0;
    memset(world->solids, 0, sizeof world->solids);
    FOR_EACH_BODY (body, world)
        if (body->is_live)
            count_in(world, body);
}
