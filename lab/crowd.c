#include "lab/crowd.h"

#include "base/memory.h"
#include "sim/body.h"
#include "sim/unit.h"
#include "terrain/generator.h"

#include <stdlib.h>

Crowd *crowd_create(uint64_t seed)
{
    Crowd *crowd = NEW(Crowd);
    crowd->map = generator_run(GENERATORS, seed, 2 * DEFAULT_MAP_WIDTH, 2 * DEFAULT_MAP_HEIGHT);
    Rules rules = rules_default();
    rules.units = MAX_TEAM_UNITS;
    rules.mines = rules.barrels = 0;
    rules.physics.damage = rules.physics.fall_damage = rules.physics.crater_size = 0;
    Lineup lineup = lineup_of_rivals(MAX_TEAMS);
    Error error;
    if (!match_start(&crowd->match, &crowd->map, &rules, &lineup, seed, &error))
        abort(); /* generated maps are always playable */
    crowd->match.rules.physics.respawn = true;
    return crowd;
}

void crowd_destroy(Crowd *crowd)
{
    map_destroy(&crowd->map);
    free(crowd);
}

static Vec random_throw(Random *random, Fixed speed)
{
    Angle angle = random_between(random, DEGREES(235), DEGREES(305));
    return vec_from_angle(angle, random_between(random, speed / 2, speed));
}

void crowd_step(Crowd *crowd)
{
    World *world = &crowd->match.world;
    Sim sim = {world, &crowd->map, &crowd->match.rules.physics, &crowd->events};
    FOR_EACH_UNIT (unit, world)
        if (unit->motion.footing != FOOTING_AIR)
            unit_throw(unit, random_throw(&world->random, FIXED(7)));
    while (world->body_claims < CROWD_SHELLS) {
        int owner = random_between(&world->random, 0, world->unit_count - 1);
        body_add(&sim, WEAPONS[0].shell, owner, vec_from_point(motion_centre(&world->units[owner].motion)),
                 random_throw(&world->random, FIXED(20)));
    }
    crowd->events.count = 0;
    world_step(&sim);
}
