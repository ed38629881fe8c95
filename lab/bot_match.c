#include "lab/bot_match.h"

#include "base/memory.h"
#include "files/map_file.h"

#include <stdlib.h>
#include <string.h>

BotMatch *bot_match_create(const GamePlan *plan, uint64_t seed, const BotLevel *levels, int team_count, Error *error)
{
    BotMatch *game = NEW(BotMatch);
    Lineup lineup = lineup_of_rivals(team_count);
    if (plan->map.terrain)
        game->map = map_copy(&plan->map);
    if ((!game->map.terrain && !map_from_builtin(plan->setup.map, seed, &game->map, error)) ||
        !match_start(&game->match, &game->map, &plan->setup.rules, &lineup, seed, error)) {
        bot_match_destroy(game);
        return NULL;
    }
    memcpy(game->levels, levels, (size_t)team_count * sizeof *levels);
    game->bots = bots_create(&game->match, &game->map, seed);
    game->workbench = workbench_create();
    return game;
}

void bot_match_destroy(BotMatch *game)
{
    workbench_destroy(game->workbench);
    bots_destroy(game->bots);
    map_destroy(&game->map);
    free(game);
}

bool bot_match_step(BotMatch *game)
{
    workbench_begin_ticks(game->workbench, 1);
    for (int team = 0; team < game->match.world.team_count; team++)
        game->inputs.teams[team] = bots_play(game->bots, team, game->levels[team], game->workbench);
    game->events.count = 0;
    match_step(&game->match, &game->map, &game->inputs, &game->events);
    return game->match.phase != PHASE_OVER;
}
