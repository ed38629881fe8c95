#include "sim/body.h"

#include "sim/effect.h"
#include "sim/hazard.h"
#include "sim/rolling.h"

int shell_body_count(int shell)
{
    return 1 + effect_body_count(&shell_get(shell)->effect);
}

bool world_has_room_for(const World *world, int body_count)
{
    return world->body_claims + body_count <= MAX_BODIES;
}

Body *body_add(Sim *sim, int shell, int owner, Vec position, Vec velocity)
{
    World *world = sim->world;
    if (!world_has_room_for(world, shell_body_count(shell)))
        return NULL;
    world->body_claims += shell_body_count(shell);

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
    };
    return body;
}

static void remove_body(World *world, Body *body)
{
    body->is_live = false;
    world->body_claims -= shell_body_count(body->shell);
}

void body_fizzle(Sim *sim, Body *body)
{
    sim_tell(sim, (Event){.kind = EVENT_FIZZLE, .at = body_centre(body)});
    remove_body(sim->world, body);
}

void body_wake(Body *body)
{
    body->is_asleep = false;
    body->still_contacts = 0;
}

static void set_off(Sim *sim, Body *body)
{
    /* Removed first, which hands its claim on to what it spawns. */
    Site site = {.at = body_centre(body), .heading = vec_angle(body->velocity), .owner = body->owner};
    const Shell *shell = shell_get(body->shell);
    remove_body(sim->world, body);
    effect_apply(sim, &shell->effect, &site);
}

/* Returns whether the body is still in the world. */
static bool meet_hazards(Sim *sim, Body *body, Rect before, Vec velocity)
{
    Point centre = body_centre(body);
    const Terrain *terrain = sim->map->terrain;
    Cause cause = CAUSE_WOUNDS;
    if (gates_bar(&sim->map->layout, before, body_box(body), velocity, &cause)) {
        body_fizzle(sim, body);
    } else if (centre.y > sim->world->water_level) {
        sim_tell(sim, (Event){.kind = EVENT_SPLASH, .at = {centre.x, sim->world->water_level}});
        remove_body(sim->world, body);
    } else if (centre.x < -SIDE_MARGIN || centre.x > terrain->width + SIDE_MARGIN || centre.y < -SKY_HEIGHT ||
               centre.y > terrain->height + SIDE_MARGIN) {
        remove_body(sim->world, body);
    }
    return body->is_live;
}

void body_step(Sim *sim, Body *body)
{
    const Shell *shell = shell_get(body->shell);
    bool is_triggered = shell->triggers & TRIGGER_FUSE && --body->fuse_ticks <= 0;
    if (!body->is_asleep) {
        Rect before = body_box(body);
        Vec acceleration = {fixed_mul(sim_wind(sim), shell->wind), sim->physics->gravity};
        Contact contact = rolling_step(sim, body, acceleration, shell->triggers & TRIGGER_IMPACT);
        if (!meet_hazards(sim, body, before, contact.velocity))
            return;
        is_triggered |= shell->triggers & TRIGGER_IMPACT && (contact.hit_land || contact.hit_unit);
    }
    if (is_triggered)
        set_off(sim, body);
}

bool body_is_quiet(const Body *body)
{
    const Shell *shell = shell_get(body->shell);
    return !body->is_live || shell->is_harmless || (body->is_asleep && !(shell->triggers & TRIGGER_FUSE));
}
