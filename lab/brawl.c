#include "lab/brawl.h"

#include "base/memory.h"
#include "files/map_file.h"
#include "files/rules_file.h"

#include <stdlib.h>
#include <string.h>

Brawl *brawl_create(const char *preset, const char *map, int teams, uint64_t seed)
{
    Brawl *brawl = NEW(Brawl);
    Lineup lineup = lineup_of_rivals(teams);
    Rules rules;
    Error error;
    if (!rules_from_preset(preset, &rules, &error) || !map_from_builtin(map, seed, &brawl->map, &error))
        abort();
    rules.score_limit = 0;
    rules.time_limit_ticks = 86400 * TICKS_PER_SECOND;
    memset(rules.ammo, ENDLESS_AMMO, sizeof rules.ammo);
    if (!match_start(&brawl->match, &brawl->map, &rules, &lineup, seed, &error))
        abort();
    brawl->weapon = NONE;
    brawl->random = (Random){seed};
    return brawl;
}

void brawl_destroy(Brawl *brawl)
{
    map_destroy(&brawl->map);
    free(brawl);
}

static Input random_input(Brawl *brawl)
{
    Random *random = &brawl->random;
    Input input = {.buttons = random_between(random, 0, BUTTONS_MOVE) | BUTTON_FIRE};
    input.elevation = random_between(random, 0, DEGREES(80));
    input.weapon = brawl->weapon == NONE ? random_between(random, 0, WEAPON_COUNT - 1) : brawl->weapon;
    input.target.x = random_between(random, 0, brawl->map.terrain->width);
    input.target.y = random_between(random, 0, brawl->map.terrain->height);
    return input;
}

void brawl_step(Brawl *brawl)
{
    for (int team = 0; team < brawl->match.world.team_count; team++) {
        int beat = (brawl->match.world.tick + 7 * team) % TICKS_PER_SECOND;
        if (beat == 0)
            brawl->inputs.teams[team] = random_input(brawl);
        if (beat == TICKS_PER_SECOND / 2)
            brawl->inputs.teams[team].buttons &= ~BUTTON_FIRE;
    }
    brawl->events.count = 0;
    match_step(&brawl->match, &brawl->map, &brawl->inputs, &brawl->events);
}
