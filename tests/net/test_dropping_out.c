/* A match goes on when players leave, vanish or fall silent. */
#include "server/admission.h"
#include "support/sandbox.h"

static Sandbox *playing(const char *rules_name, int players)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset(rules_name);
    rules.score_limit = 0;
    sandbox_play(sandbox, &rules, players, (Impairment){.latency_ms = 40});
    return sandbox;
}

static bool is_bot_playing(Sandbox *sandbox, int seat)
{
    return sandbox_room(sandbox)->roster.seats[seat].is_bot_playing;
}

TEST(when_the_acting_player_quits_or_vanishes_a_bot_acts_within_5_seconds)
{
    for (int vanishes = 0; vanishes <= 1; vanishes++) {
        Sandbox *sandbox = playing("turns", 2);
        const Unit *unit = &sandbox_match(sandbox)->world.units[0];
        sandbox->is_frozen[0] = true;
        if (!vanishes)
            sandbox_drop(sandbox, sandbox->players[0].client);
        RUN_UNTIL(sandbox, is_bot_playing(sandbox, 0) && unit->input.buttons & ~BUTTON_CANCEL, 5000);
        RUN_UNTIL(sandbox, sandbox_match(sandbox)->standings[0].attacks == 1, 20000);
        assert_true(client_roster(sandbox->players[1].client)->seats[0].is_bot_playing);
        sandbox_destroy(sandbox);
    }
}

TEST(when_the_owner_leaves_the_match_goes_on_and_another_owns_the_room)
{
    Sandbox *sandbox = playing("turns", 2);
    const Client *heir = sandbox->players[1].client;
    sandbox_drop(sandbox, sandbox->players[0].client);
    int tick = sandbox_match(sandbox)->world.tick;
    sandbox_run(sandbox, 1000);
    assert_int_equal(client_roster(heir)->room.owner, heir->room.member);
    assert_int_equal(sandbox_match(sandbox)->world.tick, tick + TICKS_PER_SECOND);
    assert_contains(heard_by(heir), "P0 has gone. A bot keeps the seat.");
    sandbox_destroy(sandbox);
}

TEST(a_token_brings_a_restarted_client_back_to_its_seat_and_nobody_else_gets_it)
{
    Sandbox *sandbox = playing("turns", 2);
    Key token = sandbox->players[1].client->config.token;
    sandbox_drop(sandbox, sandbox->players[1].client);
    assert_int_equal(client_teams(sandbox_join(sandbox, "P1", "test")), 0);
    Client *forger = sandbox_add(sandbox, (ClientConfig){.room = "test", .token = key_random()}, NULL)->client;
    Client *back = sandbox_add(sandbox, (ClientConfig){.token = token}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(back) && client_is_live(forger) && !is_bot_playing(sandbox, 1), 1000);
    assert_true(client_teams(back) == team_set(1) && client_teams(forger) == 0);

    Client *twin = sandbox_add(sandbox, (ClientConfig){.token = token}, NULL)->client;
    RUN_UNTIL(sandbox, back->state == CLIENT_ENDED, 1000);
    assert_true(back->farewell == FAREWELL_REPLACED && client_teams(twin) == team_set(1));
    sandbox_destroy(sandbox);
}

static void assert_all_is_well_again(Sandbox *sandbox)
{
    const Client *client = sandbox->players[0].client;
    RUN_UNTIL(sandbox, client_is_live(client) && !is_bot_playing(sandbox, 0), 6000);
    sandbox_run(sandbox, 2000);
    int attacks = sandbox_match(sandbox)->standings[0].attacks;
    /* It fires once a second, but not while it is thrown or dead. */
    const Unit *unit = &sandbox_match(sandbox)->world.units[sandbox_match(sandbox)->standings[0].unit];
    RUN_UNTIL(sandbox,
              sandbox_match(sandbox)->standings[0].attacks > attacks ||
                  (unit_is_alive(unit) && !unit->motion.is_tumbling),
              8000);
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->standings[0].attacks > attacks, 5000);
    assert_true(client_is_live(client) && client_teams(client) == team_set(0) && !is_bot_playing(sandbox, 0));
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(client->mirror.counts.repairs, 0);
}

TEST(a_match_survives_total_loss_for_1_10_or_40_seconds)
{
    static const Millis outages[] = {1000, 10000, 40000};
    for (int i = 0; i < COUNT_OF(outages); i++) {
        Sandbox *sandbox = playing("realtime", 3);
        Player *player = &sandbox->players[0];
        sandbox_run(sandbox, 6000);
        relay_impair(player->relay, (Impairment){.loss_percent = 100});
        sandbox_run(sandbox, outages[i]);
        assert_int_equal(player->client->state, outages[i] > 2000 ? CLIENT_RECONNECTING : CLIENT_JOINED);
        relay_impair(player->relay, (Impairment){.latency_ms = 40});
        assert_all_is_well_again(sandbox);
        sandbox_destroy(sandbox);
    }
}

TEST(a_match_survives_a_change_of_the_clients_port)
{
    Sandbox *sandbox = playing("realtime", 3);
    sandbox_run(sandbox, 6000);
    relay_change_ports(sandbox->players[0].relay);
    RUN_UNTIL(sandbox, sandbox->players[0].client->reconnects == 1, 3000);
    assert_all_is_well_again(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_client_gives_up_after_five_minutes_and_says_so)
{
    Sandbox *sandbox = playing("turns", 1);
    const Client *client = sandbox->players[0].client;
    relay_impair(sandbox->players[0].relay, (Impairment){.loss_percent = 100});
    sandbox_run(sandbox, 295000);
    assert_int_equal(client->state, CLIENT_RECONNECTING);
    RUN_UNTIL(sandbox, client->state == CLIENT_ENDED, 10000);
    assert_contains(client->error.message, "connection was lost");
    sandbox_destroy(sandbox);
}

TEST(a_deserted_match_is_paused_and_kept_for_five_minutes)
{
    Sandbox *sandbox = playing("turns", 1);
    Key token = sandbox->players[0].client->config.token;
    sandbox_drop(sandbox, sandbox->players[0].client);
    int tick = sandbox_match(sandbox)->world.tick;
    sandbox_run(sandbox, 295000);
    assert_int_equal(sandbox_match(sandbox)->world.tick, tick);

    Client *back = sandbox_add(sandbox, (ClientConfig){.token = token}, NULL)->client;
    RUN_UNTIL(sandbox, client_is_live(back), 1000);
    assert_between(client_view(back)->tick, tick, tick + TICKS_PER_SECOND);
    sandbox_drop(sandbox, back);
    sandbox_run(sandbox, 301000);
    assert_null(server_find_room(sandbox->server, "test"));
    assert_true(server_update(sandbox->server, sandbox->now) == NEVER);
    sandbox_destroy(sandbox);
}

TEST(after_two_turns_with_no_input_a_bot_plays_until_a_key_is_pressed)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("turns");
    rules.turn_ticks = 10 * TICKS_PER_SECOND;
    rules.physics.damage = rules.physics.knock_back = rules.physics.crater_size = 0;
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox->players[1].is_passive = true;
    const Match *match = sandbox_match(sandbox);
    RUN_UNTIL(sandbox, match->turn == 4, 60000);
    sandbox_run(sandbox, 9000);
    assert_false(is_bot_playing(sandbox, 1));
    RUN_UNTIL(sandbox, match->standings[1].attacks > 0, 60000);
    assert_true(match->turn == 6 && is_bot_playing(sandbox, 1) && !is_bot_playing(sandbox, 0));

    client_set_controls(sandbox->players[1].client, &(Input){BUTTON_LEFT});
    RUN_UNTIL(sandbox, !is_bot_playing(sandbox, 1), 300);
    sandbox_destroy(sandbox);
}

typedef struct Strain {
    size_t worst_backlog;
    Millis last_snapshot_ms, worst_gap_ms;
    int64_t snapshots;
} Strain;

static void measure_strain(Sandbox *sandbox, void *context)
{
    Strain *strain = context;
    /* With no news there would rightly be no snapshot. */
    World *world = &sandbox_match(sandbox)->world;
    world->gust = world->tick % 8 * FIXED(0.001);
    const Session *deaf = sandbox_room(sandbox)->members[0].session;
    if (deaf && peer_backlog(deaf->peer) > strain->worst_backlog)
        strain->worst_backlog = peer_backlog(deaf->peer);
    if (sandbox->players[1].client->mirror.counts.snapshots != strain->snapshots)
        strain->last_snapshot_ms = sandbox->now;
    strain->snapshots = sandbox->players[1].client->mirror.counts.snapshots;
    strain->worst_gap_ms = max_int64(strain->worst_gap_ms, sandbox->now - strain->last_snapshot_ms);
}

TEST(a_client_that_stops_reading_holds_nobody_up_and_is_let_go)
{
    Sandbox *sandbox = playing("realtime", 8);
    sandbox_run(sandbox, 5000);
    Strain strain = {0};
    sandbox->after_step = measure_strain;
    sandbox->context = &strain;
    sandbox->is_frozen[0] = true;
    RUN_UNTIL(sandbox, !sandbox_room(sandbox)->members[0].session, LINK_TIMEOUT_MS + 1000);
    assert_between(strain.worst_gap_ms, 0, 50);
    assert_between(strain.worst_backlog, 1, 64 << 10);
    assert_int_equal(sandbox->server->session_count, 7);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(when_the_acting_player_quits_or_vanishes_a_bot_acts_within_5_seconds),
          CASE(when_the_owner_leaves_the_match_goes_on_and_another_owns_the_room),
          CASE(a_token_brings_a_restarted_client_back_to_its_seat_and_nobody_else_gets_it),
          CASE(a_match_survives_total_loss_for_1_10_or_40_seconds), CASE(a_match_survives_a_change_of_the_clients_port),
          CASE(a_client_gives_up_after_five_minutes_and_says_so),
          CASE(a_deserted_match_is_paused_and_kept_for_five_minutes),
          CASE(after_two_turns_with_no_input_a_bot_plays_until_a_key_is_pressed),
          CASE(a_client_that_stops_reading_holds_nobody_up_and_is_let_go))
