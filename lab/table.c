#include "lab/table.h"

#include "base/text.h"

#include <string.h>

bool table_plan(GamePlan *plan, const GameWish *wish, int players, Error *error)
{
    if (!game_plan_load(plan, wish, error))
        return false;
    plan->players = players;
    plan->bots = 0;
    plan->setup.rules.score_limit = 0;
    plan->setup.takes_late_teams = true;
    return true;
}

bool table_add_player(Table *table, Millis now, Error *error)
{
    ClientConfig config = table->config;
    TEXT_FORMAT(config.name, "Lab %d", table->count + 1);
    bool is_impaired = memcmp(&table->impairment, &(Impairment){0}, sizeof(Impairment)) != 0;
    uint64_t seed = table->plan.setup.seed * MAX_MEMBERS + (uint64_t)table->count;
    if (!player_start(&table->players[table->count], config,
                      is_impaired || table->is_metered ? &table->impairment : NULL, seed, now, error))
        return false;
    table->count++;
    return true;
}

bool table_open(Table *table, const GamePlan *plan, const ClientConfig *config, Impairment impairment, Millis now,
                Error *error)
{
    table->plan = *plan;
    table->config = *config;
    table->impairment = impairment;
    if (!*config->room)
        TEXT_FORMAT(table->config.room, "lab-%u", (unsigned)seed_random());
    return table_add_player(table, now, error);
}

void table_close(Table *table)
{
    while (table->count)
        player_destroy(&table->players[--table->count]);
}

bool table_update(Table *table, Millis now, Error *error)
{
    for (int i = 0; i < table->count; i++)
        player_update(&table->players[i], now);
    for (int i = 0; i < table->count; i++)
        if (table->players[i].client->state == CLIENT_ENDED)
            return error_set(error, "player %d: %s", i + 1, table->players[i].client->error.message);

    Client *first = table->players[0].client;
    while (client_is_in_room(first) && table->count < table->plan.players)
        if (!table_add_player(table, now, error))
            return false;
    return game_plan_follow(&table->plan, first, error);
}

bool table_is_live(const Table *table)
{
    for (int i = 0; i < table->count; i++)
        if (!client_is_live(table->players[i].client))
            return false;
    return table->count >= table->plan.players;
}
