#include "core/game_plan.h"

#include "base/text.h"
#include "files/map_file.h"
#include "files/rules_file.h"

#include <string.h>

bool setup_choose_map(Setup *setup, const char *name_or_path, Map *map, Error *error)
{
    bool is_builtin = map_name_is_builtin(name_or_path, error);
    if (!is_builtin && !map_load(name_or_path, 0, map, error))
        return false;
    Key digest = map->art.size ? bytes_digest(buffer_bytes(&map->art)) : (Key){0};
    memcpy(map->layout.art_digest, &digest, sizeof digest);

    /* Others see only the last part of a path. */
    char label[MAX_PATH_LENGTH];
    TEXT_COPY(label, name_or_path);
    path_trim(label);
    TEXT_COPY(setup->map, path_name(label));
    setup->upload_bytes = setup->art_bytes = 0;
    return true;
}

bool game_plan_load(GamePlan *plan, const GameWish *wish, Error *error)
{
    Rules rules;
    if (!rules_load(*wish->rules ? wish->rules : DEFAULT_PRESET, &rules, error))
        return false;
    *plan = (GamePlan){
        .setup = setup_for_rules(&rules), .players = 1, .bots = rules.quick_teams - 1, .bot_level = BOT_NORMAL};
    if (*wish->map && !text_same_name(wish->map, rules.map))
        plan->setup.seed = seed_random();
    if (wish->seed != NONE)
        plan->setup.seed = (uint64_t)wish->seed;
    return setup_choose_map(&plan->setup, *wish->map ? wish->map : rules.map, &plan->map, error);
}

void game_plan_destroy(GamePlan *plan)
{
    map_destroy(&plan->map);
}

static bool is_ready_to_start(const GamePlan *plan, const Roster *roster)
{
    Setup wanted = plan->setup;
    setup_clean(&wanted);
    return roster->setup.seed == wanted.seed && strcmp(roster->setup.map, wanted.map) == 0 &&
           roster_connected_count(roster) >= plan->players;
}

bool game_plan_follow(GamePlan *plan, Client *client, Error *error)
{
    const Roster *roster = client_roster(client);
    if (plan->step == PLAN_DONE || !client_is_in_room(client))
        return true;
    if (roster->room.phase >= ROOM_PLAYING || roster->room.owner != client->room.member) {
        plan->step = PLAN_DONE;
    } else if (plan->step == PLAN_JOINING) {
        client_offer_setup(client, &plan->setup, plan->map.terrain ? &plan->map : NULL);
        plan->step = PLAN_GATHERING;
    } else if (plan->step == PLAN_GATHERING && is_ready_to_start(plan, roster)) {
        /* Only now, so that the people come first in the order of turns. */
        for (int bot = 0; bot < plan->bots; bot++)
            client_request(client, REQUEST_ADD_BOT, NONE, (int)plan->bot_level);
        client_request(client, REQUEST_START, NONE, 0);
        plan->step = PLAN_STARTING;
    }
    const ChatLine *line;
    for (int age = 0; (line = chat_log_line(&client->room.chat, age)); age++)
        if (line->kind == LINE_PROBLEM)
            return error_set(error, "%s", line->text);
    return true;
}
