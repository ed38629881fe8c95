/* craterfall-lab sim: bots against bots, at full speed. */
#include "base/field_text.h"
#include "base/text.h"
#include "lab/bot_match.h"
#include "lab/lab.h"

#include <stdlib.h>
#include <string.h>

typedef struct SimOptions {
    char bots[256];
    int32_t matches;
    GameWish wish;
} SimOptions;

static const Command COMMAND = {
    "craterfall-lab sim",
    "Usage: craterfall-lab sim --bots LEVEL,LEVEL [OPTION]...\n"
    "Lets bots play each other with no network, at full speed. Prints a line for each match, then the totals.\n",
    (const Field[]){
        {AT(SimOptions, bots), TEXT, .initial = "normal,normal",
         .about = "a level for each team: easy, normal or hard"},
        {AT(SimOptions, matches), RANGE(1, 1000000), .initial = "1",
         .about = "each has the next seed, and the next bot goes first"},
        WISH_FLAGS(SimOptions, "1"),
        {0},
    },
    0,
};

/* Of one bot on the command line, over all matches. */
typedef struct Entrant {
    BotLevel level;
    int64_t wins, attacks, hits;
    int64_t uses[MAX_WEAPONS];
} Entrant;

typedef struct Tournament {
    int count;
    Entrant entrants[MAX_TEAMS];
    int64_t draws, ticks;
    uint64_t hash;
} Tournament;

static bool read_levels(char *list, Tournament *tournament, Error *error)
{
    static const Field level_field = {AT(Entrant, level), CHOICE(BOT_LEVEL_COUNT, bot_level_name)};
    for (char *word; (word = strsep(&list, ","));) {
        if (tournament->count == MAX_TEAMS)
            return error_set(error, "--bots: a match has at most %d teams", MAX_TEAMS);
        text_clean(word, strlen(word) + 1, word);
        if (!field_parse(&level_field, &tournament->entrants[tournament->count++], word, error))
            return error_locate(error, "--bots");
    }
    return true;
}

static int entrant_of(const Tournament *tournament, int number, int team)
{
    return (team + number) % tournament->count;
}

static void play(Tournament *tournament, BotMatch *game, int number)
{
    for (bool goes_on = true; goes_on;) {
        goes_on = bot_match_step(game);
        for (const Event *event = game->events.items; event < game->events.items + game->events.count; event++)
            if (event->kind == EVENT_FIRED && (event->amount || !weapon_does_harm(weapon_get(event->weapon))))
                tournament->entrants[entrant_of(tournament, number, game->match.world.units[event->unit].team)]
                    .uses[event->weapon]++;
    }
}

static void record(Tournament *tournament, BotMatch *game, int number, uint64_t seed)
{
    const Match *match = &game->match;
    int winner = match_winning_team(match);
    uint64_t hash = match_hash(match, game->map.terrain);
    for (int team = 0; team < tournament->count; team++) {
        Entrant *entrant = &tournament->entrants[entrant_of(tournament, number, team)];
        entrant->wins += team == winner;
        entrant->attacks += match->standings[team].attacks;
        entrant->hits += match->standings[team].hits;
    }
    tournament->draws += winner == NONE;
    tournament->ticks += match->world.tick;
    tournament->hash = random_mix(tournament->hash ^ hash);
    lab_print(json_pack("{s:i, s:I, s:o, s:i, s:o}", "match", number + 1, "seed", (json_int_t)seed, "winner",
                        winner == NONE ? json_null() : json_integer(entrant_of(tournament, number, winner)), "ticks",
                        match->world.tick, "hash", json_hash(hash)));
}

static json_t *describe_entrant(const Entrant *entrant)
{
    json_t *uses = json_object();
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        if (entrant->uses[weapon])
            json_object_set_new(uses, weapon_key(weapon), json_integer(entrant->uses[weapon]));
    return json_pack("{s:s, s:I, s:I, s:o}", "level", bot_level_name((int)entrant->level), "attacks",
                     (json_int_t)entrant->attacks, "hits", (json_int_t)entrant->hits, "weapons", uses);
}

static void report(const Tournament *tournament)
{
    json_t *wins = json_array();
    json_t *bots = json_array();
    Entrant all = {0};
    for (const Entrant *entrant = tournament->entrants; entrant < tournament->entrants + tournament->count; entrant++) {
        json_array_append_new(wins, json_integer(entrant->wins));
        json_array_append_new(bots, describe_entrant(entrant));
        all.attacks += entrant->attacks;
        all.hits += entrant->hits;
        for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
            all.uses[weapon] += entrant->uses[weapon];
    }
    int weapons_used = 0;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++)
        weapons_used += all.uses[weapon] > 0;
    lab_print(json_pack("{s:o, s:I, s:I, s:o, s:I, s:I, s:i, s:o}", "wins", wins, "draws",
                        (json_int_t)tournament->draws, "ticks", (json_int_t)tournament->ticks, "hash",
                        json_hash(tournament->hash), "attacks", (json_int_t)all.attacks, "hits", (json_int_t)all.hits,
                        "weapons_used", weapons_used, "bots", bots));
}

static bool run(Tournament *tournament, const GamePlan *plan, int matches, Error *error)
{
    for (int number = 0; number < matches; number++) {
        BotLevel levels[MAX_TEAMS];
        for (int team = 0; team < tournament->count; team++)
            levels[team] = tournament->entrants[entrant_of(tournament, number, team)].level;
        uint64_t seed = plan->setup.seed + (uint64_t)number;
        BotMatch *game = bot_match_create(plan, seed, levels, tournament->count, error);
        if (!game)
            return error_locate(error, "%s cannot be played", plan->setup.map);
        play(tournament, game, number);
        record(tournament, game, number, seed);
        bot_match_destroy(game);
    }
    report(tournament);
    return true;
}

int lab_sim(int argc, char **argv)
{
    SimOptions options = {0};
    int status = lab_parse(&COMMAND, argc, argv, &options, &(Operands){0});
    if (status != KEEP_GOING)
        return status;
    Tournament tournament = {0};
    Error error;
    if (!read_levels(options.bots, &tournament, &error))
        return command_misused(&COMMAND, &error);

    GamePlan plan = {0};
    bool has_run = game_plan_load(&plan, &options.wish, &error) && run(&tournament, &plan, options.matches, &error);
    game_plan_destroy(&plan);
    return has_run ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}
