#include "support/sandbox.h"

#include "base/memory.h"
#include "base/text.h"
#include "server/admission.h"
#include "sim/arm.h"
#include "sim/body.h"

enum {
    START_MS = 100000
};

static void write_log(void *context, const char *event, const LogField *fields)
{
    Buffer *log = context;
    char line[1024];
    TEXT_COPY(line, event);
    for (const LogField *field = fields; field->key; field++) {
        if (field->text)
            TEXT_APPEND(line, " %s=%s", field->key, field->text);
        else
            TEXT_APPEND(line, " %s=%lld", field->key, (long long)field->number);
    }
    TEXT_APPEND(line, "\n");
    buffer_append(log, line, strlen(line) + 1);
    log->size--;
}

Sandbox *sandbox_prepare(void)
{
    Sandbox *sandbox = NEW(Sandbox);
    sandbox->now = START_MS;
    sandbox->config = server_default_config();
    sandbox->config.is_repeatable = true;
    sandbox->config.worker_kind = WORKER_INLINE;
    sandbox->config.log = (Log){write_log, &sandbox->log};
    *buffer_reserve(&sandbox->log, 1) = '\0';
    return sandbox;
}

void sandbox_start(Sandbox *sandbox)
{
    Error error;
    sandbox->server = server_create(&sandbox->config, &error);
    assert_ok(sandbox->server);
    sandbox->config.address = sandbox->address = address_loopback(server_port(sandbox->server));
}

Sandbox *sandbox_create(void)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox_start(sandbox);
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox)
{
    for (int i = 0; i < sandbox->count; i++)
        player_destroy(&sandbox->players[i]);
    server_destroy(sandbox->server);
    buffer_destroy(&sandbox->log);
    free(sandbox);
}

void sandbox_run(Sandbox *sandbox, Millis duration)
{
    for (Millis end = sandbox->now + duration; sandbox->now < end;) {
        sandbox->now += STEP_MS;
        if (sandbox->server &&
            (!sandbox->keeps_schedule || !server_is_ticking(sandbox->server) || sandbox->now >= sandbox->server_due_ms))
            sandbox->server_due_ms = server_update(sandbox->server, sandbox->now);
        for (int i = 0; i < sandbox->count; i++)
            if (sandbox->players[i].client && !sandbox->is_frozen[i])
                player_update(&sandbox->players[i], sandbox->now);
        if (sandbox->after_step)
            sandbox->after_step(sandbox, sandbox->context);
    }
}

Player *sandbox_add(Sandbox *sandbox, ClientConfig config, const Impairment *impairment)
{
    int index = 0;
    while (index < sandbox->count && sandbox->players[index].client)
        index++;
    assert_true(index < MAX_GUESTS);
    sandbox->count = max_int(sandbox->count, index + 1);
    sandbox->is_frozen[index] = false;
    Player *player = &sandbox->players[index];
    Error error;
    config.address = sandbox->address;
    assert_ok(player_start(player, config, impairment, (uint64_t)index + 1, sandbox->now, &error));
    player->is_passive = true;
    return player;
}

Client *sandbox_join(Sandbox *sandbox, const char *name, const char *room)
{
    ClientConfig config = {0};
    TEXT_COPY(config.name, name);
    TEXT_COPY(config.room, room);
    Client *client = sandbox_add(sandbox, config, NULL)->client;
    RUN_UNTIL(sandbox, client_is_in_room(client), 1000);
    return client;
}

Farewell sandbox_refusal(Sandbox *sandbox, ClientConfig config)
{
    Player *player = sandbox_add(sandbox, config, NULL);
    RUN_UNTIL(sandbox, player->client->state == CLIENT_ENDED, 5000);
    Farewell farewell = player->client->farewell;
    assert_between(strlen(player->client->error.message), 20, 500);
    player_destroy(player);
    return farewell;
}

Player *sandbox_player(Sandbox *sandbox, const Client *client)
{
    Player *player = sandbox->players;
    while (player->client != client)
        player++;
    return player;
}

void sandbox_drop(Sandbox *sandbox, const Client *client)
{
    player_destroy(sandbox_player(sandbox, client));
    sandbox_run(sandbox, 100);
}

static bool follow_plan(GamePlan *plan, Client *client)
{
    Error error;
    assert_ok(game_plan_follow(plan, client, &error));
    return plan->step == PLAN_DONE;
}

void sandbox_play_plan(Sandbox *sandbox, GamePlan *plan, Impairment impairment)
{
    for (int i = 0; i < plan->players; i++) {
        ClientConfig config = {.room = "test"};
        TEXT_FORMAT(config.name, "P%d", i);
        Player *player = sandbox_add(sandbox, config, &impairment);
        player->is_passive = false;
        RUN_UNTIL(sandbox, client_is_in_room(player->client), 40000);
    }
    RUN_UNTIL(sandbox, follow_plan(plan, sandbox->players[0].client), 60000);
    for (int i = 0; i < plan->players; i++)
        RUN_UNTIL(sandbox, client_is_live(sandbox->players[i].client), 60000);
}

void sandbox_play(Sandbox *sandbox, const Rules *rules, int players, Impairment impairment)
{
    GamePlan plan = {.setup = setup_for_rules(rules), .players = players};
    plan.setup.seed = 7;
    sandbox_play_plan(sandbox, &plan, impairment);
}

Room *sandbox_room(Sandbox *sandbox)
{
    Room *room = server_find_room(sandbox->server, "test");
    assert_non_null(room);
    return room;
}

Match *sandbox_match(Sandbox *sandbox)
{
    assert_non_null(sandbox_room(sandbox)->game);
    return &sandbox_room(sandbox)->game->match;
}

static bool has_caught_up(const Client *client, int tick)
{
    return !client || client->state == CLIENT_ENDED ||
           (client_is_live(client) && client->mirror.whole_tick >= tick && client_scene(client)->tick >= tick);
}

void assert_all_have_the_servers_land(Sandbox *sandbox)
{
    /* Ending the match, and taking its shells and half-made shots away, is the one sure way to keep the land still. */
    Game *game = sandbox_room(sandbox)->game;
    game->match.phase = PHASE_OVER;
    FOR_EACH_BODY (body, &game->match.world)
        if (body->is_live)
            body_remove(&game->match.world, body);
    FOR_EACH_UNIT (unit, &game->match.world)
        arm_stand_down(&unit->arm);
    int tick = game->match.world.tick + 20;
    for (int i = 0; i < sandbox->count; i++) {
        const Client *client = sandbox->players[i].client;
        RUN_UNTIL(sandbox, has_caught_up(client, tick), 30000);
        if (!client || client->state == CLIENT_ENDED)
            continue;
        assert_same_land(client->mirror.map.terrain, game->map.terrain);
        assert_same_land(client_scene(client)->map.terrain, game->map.terrain);
    }
}

const char *heard_by(const Client *client)
{
    static char heard[CHAT_LOG_LINES * sizeof(ChatLine)];
    heard[0] = '\0';
    for (int age = min_int(client->room.chat.total, CHAT_LOG_LINES) - 1; age >= 0; age--) {
        const ChatLine *line = chat_log_line(&client->room.chat, age);
        TEXT_APPEND(heard, "%s%s%s\n", line->speaker, *line->speaker ? ": " : "", line->text);
    }
    return heard;
}

const char *sandbox_log(const Sandbox *sandbox)
{
    return (const char *)sandbox->log.data;
}

Sandbox *sandbox_in_lobby(int players)
{
    Sandbox *sandbox = sandbox_create();
    for (int i = 0; i < players; i++)
        sandbox_join(sandbox, "P", "test");
    return sandbox;
}

Sandbox *sandbox_in_match(const char *rules_name, int players)
{
    Sandbox *sandbox = sandbox_create();
    Rules rules = preset(rules_name);
    sandbox_play(sandbox, &rules, players, (Impairment){0});
    return sandbox;
}

void assert_answer(Sandbox *sandbox, Client *client, Request request, const char *words)
{
    assert_lacks(heard_by(client), words);
    client_send(client, &(Message){MESSAGE_REQUEST, .request = request});
    sandbox_run(sandbox, 100);
    assert_contains(heard_by(client), words);
}
