#include "rules/battlefield.h"

#include "rules/spawn.h"
#include "sim/body.h"
#include "terrain/probe.h"

enum {
    SAFE_DISTANCE = 60, /* from any unit */
    DROP_HEIGHT = 160,
    MAX_CRATES = 10,
};

/* On the ground, or as far above it, up to `height`, as there is room. */
static Body *put_down(Sim *sim, int shell, int height)
{
    const Terrain *terrain = sim->map->terrain;
    int radius = shell_get(shell)->radius;
    Point corner;
    if (!spawn_find_ground(sim, SAFE_DISTANCE, &corner))
        return NULL;
    Point at = rect_centre(unit_box_at(corner));
    if (probe_circle(terrain, at, radius))
        return NULL;
    int step = height ? -1 : 1;
    int limit = height ? at.y - height : at.y + UNIT_HEIGHT;
    while (at.y != limit && !probe_circle(terrain, (Point){at.x, at.y + step}, radius))
        at.y += step;
    return body_add(sim, shell, NONE, vec_from_point(at), (Vec){0});
}

void battlefield_furnish(const Match *match, Sim *sim)
{
    for (int i = 0; i < match->rules.barrels + match->rules.mines; i++) {
        Body *body = put_down(sim, i < match->rules.barrels ? BARREL_SHELL : MINE_SHELL, 0);
        if (body) {
            body->is_asleep = true;
            body->age_ticks = MINE_ARMING_TICKS + 1;
        }
    }
}

void battlefield_maybe_drop_crate(const Match *match, Sim *sim)
{
    static const Gift gifts[] = {GIFT_WEAPON, GIFT_WEAPON, GIFT_WEAPON, GIFT_HEALTH, GIFT_HEALTH, GIFT_TOOL};
    if (!random_chance(&sim->world->random, match->rules.crate_percent))
        return;
    Body *oldest = NULL;
    int crates = 0;
    FOR_EACH_BODY (body, sim->world) {
        if (body->is_live && shell_get(body->shell)->gift) {
            crates++;
            oldest = !oldest || body->age_ticks > oldest->age_ticks ? body : oldest;
        }
    }
    if (crates >= MAX_CRATES)
        body_fizzle(sim, oldest);
    const Body *crate =
        put_down(sim, shell_with_gift(gifts[random_between(&sim->world->random, 0, COUNT_OF(gifts) - 1)]), DROP_HEIGHT);
    if (crate)
        sim_tell(sim, (Event){.kind = EVENT_TELEPORT, .at = body_centre(crate)});
}
