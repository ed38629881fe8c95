/* Every client ends up with the server's land, whatever the link does. */
#include "sim/unit.h"
#include "support/sandbox.h"
#include "terrain/sculpt.h"

static int64_t total_repairs(const Sandbox *sandbox)
{
    int64_t repairs = 0;
    for (int i = 0; i < sandbox->count; i++)
        repairs += sandbox->players[i].client->mirror.counts.repairs;
    return repairs;
}

static void play_to_the_end(int players, Impairment impairment)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("turns");
    rules.units = 2;
    rules.sudden_death_round = 4;
    rules.health_drain = 15;
    sandbox_play(sandbox, &rules, players, impairment);
    RUN_UNTIL(sandbox, sandbox_match(sandbox)->phase == PHASE_OVER, 900000);
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(total_repairs(sandbox), 0);

    for (int i = 0; i < players; i++) {
        const Player *player = &sandbox->players[i];
        const Mirror *mirror = &player->client->mirror;
        RelayTraffic traffic = relay_traffic(player->relay);
        assert_between(sandbox_match(sandbox)->standings[i].attacks, 1, 100);
        assert_int_equal(view_status(&client_scene(player->client)->view)->winner, sandbox_match(sandbox)->winner);
        assert_between(mirror->counts.hashes_matched, 5, 1000);
        assert_between(traffic.largest, 1000, 1200);
        assert_between(100.0 * (double)traffic.dropped / (double)traffic.datagrams, impairment.loss_percent * 0.8,
                       impairment.loss_percent * 1.2);
    }
    assert_contains(sandbox_log(sandbox), "match_ended room=test");
    sandbox_destroy(sandbox);
}

TEST(a_match_on_a_clean_link_ends_with_the_same_land_everywhere)
{
    play_to_the_end(3, (Impairment){0});
}

TEST(so_does_one_with_250_ms_latency_jitter_and_25_percent_loss)
{
    play_to_the_end(3, (Impairment){.latency_ms = 250, .jitter_ms = 60, .loss_percent = 25});
}

TEST(so_does_one_with_1000_ms_latency_25_percent_loss_and_10_percent_duplicates)
{
    play_to_the_end(2, (Impairment){.latency_ms = 1000, .loss_percent = 25, .duplicate_percent = 10});
}

TEST(land_that_has_gone_wrong_is_noticed_and_repaired)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("realtime");
    sandbox_play(sandbox, &rules, 2, (Impairment){.latency_ms = 100});
    sandbox_run(sandbox, 6000);
    Stamp speck = stamp_fill(shape_circle((Point){5, 5}, 0), MATERIAL_LAND);
    stamp_apply(sandbox->players[1].client->mirror.map.terrain, &speck);
    sandbox_run(sandbox, 8000);
    assert_int_equal(sandbox->players[1].client->mirror.counts.repairs, 1);
    assert_int_equal(sandbox->players[0].client->mirror.counts.repairs, 0);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

TEST(a_late_joiner_is_playing_on_the_servers_land_within_a_second_after_any_number_of_craters)
{
    for (int craters = 10; craters <= 10000; craters *= 1000) {
        Sandbox *sandbox = sandbox_create();
        sandbox->keeps_schedule = true;
        GamePlan plan = {.setup = {preset("turns"), "island", .takes_late_teams = true}, .players = 1};
        sandbox_play_plan(sandbox, &plan, (Impairment){0});
        Terrain *terrain = sandbox_room(sandbox)->game->map.terrain;
        Random random = {1};
        for (int i = 0; i < craters; i++) {
            Stamp crater = stamp_erase(shape_circle(sculpt_random_point(&random, terrain_bounds(terrain)), 5));
            stamp_apply(terrain, &crater);
        }
        sandbox_drop(sandbox, sandbox->players[0].client);

        Client *late = sandbox_add(sandbox, (ClientConfig){.name = "Late", .room = "test"}, NULL)->client;
        RUN_UNTIL(sandbox, client_is_live(late) && client_teams(late), 1000);
        assert_same_land(late->mirror.map.terrain, terrain);
        sandbox_destroy(sandbox);
    }
}

TEST(stamps_made_while_a_keyframe_is_on_its_way_are_not_lost)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    GamePlan plan = {.setup = {preset("realtime"), "island:8192x4096"}, .players = 6};
    sandbox_play_plan(sandbox, &plan, (Impairment){0});
    sandbox_run(sandbox, 6000);
    Client *late =
        sandbox_add(sandbox, (ClientConfig){.room = "test"}, &(Impairment){.latency_ms = 600, .loss_percent = 10})
            ->client;
    RUN_UNTIL(sandbox, late->mirror.early_events.size > 0, 20000);
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(total_repairs(sandbox), 0);
    sandbox_destroy(sandbox);
}

TEST(a_client_gets_the_rooms_rules_and_its_uploaded_map)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    GamePlan plan = {.setup = {preset("turns"), "mine.txt"}, flat_map(), .players = 2};
    plan.setup.rules.physics.gravity = FIXED(0.123);
    sandbox_play_plan(sandbox, &plan, (Impairment){.latency_ms = 80, .loss_percent = 10});
    const Mirror *guest = &sandbox->players[1].client->mirror;
    assert_int_equal(guest->rules.physics.gravity, FIXED(0.123));
    assert_same_land(guest->map.terrain, plan.map.terrain);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

typedef struct Landing {
    bool has_seen_rocket;
    Spot last_rocket;
    int craters;
} Landing;

static void watch_landing(Sandbox *sandbox, void *context)
{
    Landing *landing = context;
    const Scene *scene = client_scene(sandbox->players[1].client);
    for (int i = 0; i < scene->event_count; i++) {
        if (scene->events[i].event.kind != EVENT_STAMP)
            continue;
        assert_true(landing->has_seen_rocket);
        assert_between(spot_length(spot_sub(landing->last_rocket, spot_of(scene->events[i].event.stamp.shape.from))), 0,
                       25);
        landing->craters++;
    }
    if (slots_have(&scene->view.present, SLOT_BODIES)) {
        landing->has_seen_rocket = true;
        landing->last_rocket = scene->spots[SLOT_BODIES];
    }
}

TEST(a_crater_opens_when_the_rocket_is_seen_to_land)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    GamePlan plan = {.setup = {rules_default(), "flat"}, flat_map(), .players = 2};
    plan.setup.rules.gust = plan.setup.rules.mines = plan.setup.rules.barrels = plan.setup.rules.crate_percent = 0;
    memset(plan.setup.rules.ammo + 1, 0, MAX_WEAPONS - 1);
    sandbox_play_plan(sandbox, &plan, (Impairment){.latency_ms = 150, .jitter_ms = 60});
    Landing landing = {0};
    sandbox->after_step = watch_landing;
    sandbox->context = &landing;
    RUN_UNTIL(sandbox, landing.craters == 4, 60000);
    game_plan_destroy(&plan);
    sandbox_destroy(sandbox);
}

TEST(a_rematch_follows_when_the_players_ask)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    Client *first = sandbox->players[0].client;
    uint64_t first_land = terrain_hash(first->mirror.map.terrain);
    FOR_EACH_UNIT (unit, &sandbox_match(sandbox)->world)
        unit_hurt(unit, unit->team ? MAX_HEALTH : 0, NONE);
    RUN_UNTIL(sandbox, client_roster(first)->room.phase == ROOM_RESULTS, 5000);
    sandbox_run(sandbox, 30000);
    assert_int_equal(client_roster(first)->room.phase, ROOM_RESULTS);
    assert_true(first->mirror.charts[1].values[0] == 400 &&
                first->mirror.charts[1].values[first->mirror.charts[1].count - 1] == 0);

    /* One is enough, after a wait for the other. */
    client_request(first, REQUEST_READY, NONE, 1);
    sandbox_run(sandbox, 5000);
    assert_int_equal(client_roster(first)->room.phase, ROOM_RESULTS);
    RUN_UNTIL(sandbox, client_is_live(first) && view_status(client_view(first))->phase == PHASE_PLAY, 9000);
    assert_int_equal(view_team(client_view(first), 1)->health, 400);
    assert_int_not_equal(terrain_hash(first->mirror.map.terrain), first_land);
    assert_all_have_the_servers_land(sandbox);
    sandbox_destroy(sandbox);
}

/* Of UDP payload to a player, each second. */
static double bytes_down(Sandbox *sandbox, int index, Millis duration)
{
    uint64_t before = relay_traffic(sandbox->players[index].relay).bytes_down;
    sandbox_run(sandbox, duration);
    return (double)(relay_traffic(sandbox->players[index].relay).bytes_down - before) * 1000 / (double)duration;
}

TEST(a_world_at_rest_sends_next_to_nothing_and_aiming_little_more)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("turns");
    sandbox_play(sandbox, &rules, 2, (Impairment){0});
    sandbox->players[0].is_passive = true;
    client_set_controls(sandbox->players[0].client, &(Input){0});
    sandbox_run(sandbox, 2000);
    double resting = bytes_down(sandbox, 1, 10000);
    double aiming = 0;
    for (int step = 0; step < 500; step++) {
        client_set_controls(sandbox->players[0].client, &(Input){.elevation = step % 100 * DEGREES(0.8)});
        aiming += bytes_down(sandbox, 1, 20) / 500;
    }
    print_message("bytes a second: %.0f at rest, %.0f while another aims\n", resting, aiming);
    assert_between(resting, 1, 150);
    assert_between(aiming, 300, 1000);
    sandbox_destroy(sandbox);
}

TEST(eight_busy_players_cost_under_2200_bytes_a_second_and_keep_land_for_ten_minutes)
{
    Sandbox *sandbox = sandbox_create();
    sandbox->keeps_schedule = true;
    Rules rules = preset("realtime");
    rules.score_limit = 0;
    sandbox_play(sandbox, &rules, 8, (Impairment){0});
    const Terrain *terrain = sandbox_room(sandbox)->game->map.terrain;
    int64_t first_land = land_pixels(terrain);
    sandbox_run(sandbox, 599000);
    double land_share = (double)land_pixels(terrain) / (double)first_land;
    assert_between(land_share, 0.6, 1.1); /* craters grow back over caves too */
    assert_between(sandbox->players[0].client->mirror.counts.explosions, 8 * 600 * 0.4, 8 * 600);
    for (int i = 0; i < 8; i++) {
        double bytes = (double)relay_traffic(sandbox->players[i].relay).bytes_down / 599;
        print_message("player %d: %.0f bytes a second; %.0f%% of the land is left\n", i, bytes, 100 * land_share);
        assert_between(bytes, 500, 2200);
    }
    assert_all_have_the_servers_land(sandbox);
    assert_int_equal(total_repairs(sandbox), 0);
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_match_on_a_clean_link_ends_with_the_same_land_everywhere),
          CASE(so_does_one_with_250_ms_latency_jitter_and_25_percent_loss),
          CASE(so_does_one_with_1000_ms_latency_25_percent_loss_and_10_percent_duplicates),
          CASE(land_that_has_gone_wrong_is_noticed_and_repaired),
          CASE(a_late_joiner_is_playing_on_the_servers_land_within_a_second_after_any_number_of_craters),
          CASE(stamps_made_while_a_keyframe_is_on_its_way_are_not_lost),
          CASE(a_client_gets_the_rooms_rules_and_its_uploaded_map),
          CASE(a_crater_opens_when_the_rocket_is_seen_to_land), CASE(a_rematch_follows_when_the_players_ask),
          CASE(a_world_at_rest_sends_next_to_nothing_and_aiming_little_more),
          CASE(eight_busy_players_cost_under_2200_bytes_a_second_and_keep_land_for_ten_minutes))
