/* How long a player may be idle or silent before a bot stands in, and what starts the count again. */
#include "server/room.h"
#include "server/seats.h"
#include "support/rogue.h"
#include "support/saving.h"

#define IS_BOT_PLAYING(seat) (sandbox_room(sandbox)->roster.seats[seat].is_bot_playing)

enum {
    TURN_TICKS = TICKS_PER_SECOND,
    SILENCE_MS = 3000,
};

/* Two players who touch nothing, and whom nothing can hurt. */
static Sandbox *idling_on(Sandbox *sandbox, const char *rules_name, int turn_ticks)
{
    sandbox_start(sandbox);
    GamePlan plan = {.setup = {preset(rules_name), "island:1024x512", .seed = 7}, .players = 2};
    Rules *rules = &plan.setup.rules;
    rules->units = 1;
    rules->turn_ticks = turn_ticks;
    rules->physics.damage = rules->physics.knock_back = rules->physics.crater_size = 0;
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    for (int i = 0; i < plan.players; i++) {
        sandbox->players[i].is_passive = true;
        client_set_controls(sandbox->players[i].client, &(Input){0});
    }
    return sandbox;
}

static Sandbox *idling(const char *rules_name)
{
    return idling_on(sandbox_prepare(), rules_name, TURN_TICKS);
}

static void run_to_turn(Sandbox *sandbox, int turn)
{
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->turn == turn, 60000);
    sandbox_run(sandbox, 100);
}

TEST(only_the_turns_since_a_player_last_acted_count_as_let_go_by)
{
    Sandbox *sandbox = idling("turns");
    client_set_controls(sandbox->players[0].client, &(Input){.elevation = 512});
    run_to_turn(sandbox, 5);
    assert_false(IS_BOT_PLAYING(0));
    run_to_turn(sandbox, 6);
    assert_true(IS_BOT_PLAYING(0));
    sandbox_destroy(sandbox);
}

TEST(in_real_time_a_bot_stands_in_after_two_turns_time_to_the_tick)
{
    Sandbox *sandbox = idling("realtime");
    Room *room = sandbox_room(sandbox);
    assert_int_not_equal(room->game->match.phase, PHASE_PLAY);
    room->game->match.phase = PHASE_PLAY;
    sandbox_run(sandbox, 500);
    client_set_controls(sandbox->players[0].client, &(Input){.elevation = 512});
    RUN_UNTIL(sandbox, room->members[0].last_input.elevation == 512, 500);

    Inputs inputs;
    while (room->members[0].idle_ticks < 2 * TURN_TICKS) {
        assert_false(IS_BOT_PLAYING(0));
        seats_take_inputs(room, &inputs);
    }
    assert_true(IS_BOT_PLAYING(0));
    sandbox_destroy(sandbox);
}

TEST(nobody_begins_a_match_as_idle)
{
    Sandbox *sandbox = idling("realtime");
    Room *room = sandbox_room(sandbox);
    RUN_UNTIL(sandbox, IS_BOT_PLAYING(0) && IS_BOT_PLAYING(1), 10000);
    assert_true(room->has_bots_playing);
    room_start_match(room);
    sandbox_run(sandbox, 500);
    assert_false(IS_BOT_PLAYING(0) || IS_BOT_PLAYING(1));
    assert_false(room->has_bots_playing);
    sandbox_destroy(sandbox);
}

TEST(silence_in_the_lobby_does_not_count_in_the_match)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *player = rogue_connect(sandbox, "test");
    rogue_run(player, SILENCE_MS + 1000);
    room_start_match(sandbox_room(sandbox));
    rogue_run(player, SILENCE_MS - 100);
    assert_false(IS_BOT_PLAYING(0));
    rogue_run(player, 300);
    assert_true(IS_BOT_PLAYING(0));
    rogue_destroy(player);
    sandbox_destroy(sandbox);
}

TEST(silence_while_a_resumed_match_waits_for_others_does_not_count)
{
    Sandbox *sandbox = idling_on(sandbox_keeping(), "turns", 45 * TICKS_PER_SECOND);
    Message join = {MESSAGE_JOIN, .join = {.token = sandbox->players[0].client->config.token}};
    sandbox_stop(sandbox);
    player_destroy(&sandbox->players[0]);
    player_destroy(&sandbox->players[1]);
    sandbox_resume(sandbox);
    Rogue *player = rogue_connect(sandbox, NULL);
    rogue_send(player, &join);
    rogue_run(player, SILENCE_MS + 2000);
    assert_true(IS_BOT_PLAYING(1));
    assert_false(IS_BOT_PLAYING(0));
    rogue_destroy(player);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(only_the_turns_since_a_player_last_acted_count_as_let_go_by),
          CASE(in_real_time_a_bot_stands_in_after_two_turns_time_to_the_tick), CASE(nobody_begins_a_match_as_idle),
          CASE(silence_in_the_lobby_does_not_count_in_the_match),
          CASE(silence_while_a_resumed_match_waits_for_others_does_not_count))
