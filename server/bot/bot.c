#include "bot/bot.h"

#include "base/memory.h"
#include "bot/fighter.h"
#include "bot/racer.h"
#include "rules/mode.h"

#include <stdlib.h>

enum {
    GLANCE_TICKS = 10
};

typedef struct Bot {
    int last_tick;
    Mind mind;
    Racer racer;
    Fighter fighter;
} Bot;

struct Bots {
    const Match *match;
    Map *map;
    uint64_t seed;
    Course *course;
    Bot *teams[MAX_TEAMS]; /* each is made when it is first needed */
};

Bots *bots_create(const Match *match, Map *map, uint64_t seed)
{
    Bots *bots = NEW(Bots);
    *bots = (Bots){match, map, seed, mode_get(match->rules.mode)->is_race ? course_create(map) : NULL};
    return bots;
}

void bots_destroy(Bots *bots)
{
    if (!bots)
        return;
    for (int team = 0; team < MAX_TEAMS; team++)
        free(bots->teams[team]);
    course_destroy(bots->course);
    free(bots);
}

static Bot *bot_of(Bots *bots, int team)
{
    if (!bots->teams[team]) {
        bots->teams[team] = NEW(Bot);
        bots->teams[team]->mind =
            (Mind){bots->match, bots->map, team, .random = {random_mix(~bots->seed - (uint64_t)team)}};
    }
    return bots->teams[team];
}

Input bots_play(Bots *bots, int team, BotLevel level, Workbench *workbench)
{
    const Match *match = bots->match;
    Bot *bot = bot_of(bots, team);
    bot->mind.skill = skill_of(level);
    bot->mind.workbench = workbench;
    if (match->rules.physics.darkness != DARKNESS_OFF && match->world.tick % GLANCE_TICKS == 0)
        mind_look(&bot->mind);
    if (bot->last_tick != match->world.tick - 1)
        fighter_interrupt(&bot->fighter);
    bot->last_tick = match->world.tick;
    if (!match_allowed_buttons(match, team))
        return (Input){0};

    return bots->course ? racer_play(&bot->racer, &bot->mind, bots->course) : fighter_play(&bot->fighter, &bot->mind);
}
