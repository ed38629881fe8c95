/* A room loads its map for the lobby to look at, and again to play on. */
#include "base/text.h"
#include "server/admission.h"
#include "server/room.h"
#include "support/rogue.h"

#define SMALL_MAP "island:1024x512"

static Sandbox *with_small_maps(void)
{
    Sandbox *sandbox = sandbox_prepare();
    TEXT_COPY(sandbox->config.policy.rules.map, SMALL_MAP);
    sandbox->config.policy.rules.units = 1;
    sandbox_start(sandbox);
    return sandbox;
}

static Setup small_setup(const Sandbox *sandbox, uint64_t seed)
{
    return (Setup){sandbox->config.policy.rules, SMALL_MAP, .seed = seed};
}

/* Returns the warning that the owner gets, or "". */
static const char *answer_to(Sandbox *sandbox, Client *owner, const Setup *setup, const Map *map)
{
    int lines = owner->room.chat.total;
    client_offer_setup(owner, setup, map);
    sandbox_run(sandbox, 400);
    return owner->room.chat.total > lines ? chat_log_line(&owner->room.chat, 0)->text : "";
}

TEST(the_lobbys_picture_follows_the_choice_of_map)
{
    Sandbox *sandbox = with_small_maps();
    Client *owner = sandbox_join(sandbox, "A", "test");
    RUN_UNTIL(sandbox, owner->mirror.state == MIRROR_PREVIEW, 1000);
    Setup setup = small_setup(sandbox, 7);
    TEXT_COPY(setup.map, "island:1280x512");
    assert_string_equal(answer_to(sandbox, owner, &setup, NULL), "");
    assert_int_equal(owner->mirror.state, MIRROR_PREVIEW);
    assert_int_equal(owner->mirror.map.terrain->width, 1280);
    sandbox_destroy(sandbox);
}

TEST(a_run_of_changes_makes_a_picture_every_150_ms_at_most)
{
    Sandbox *sandbox = with_small_maps();
    Rogue *owner = rogue_connect(sandbox, "test");
    rogue_run(owner, 200);
    owner->heard[MESSAGE_SYNC] = 0;
    for (int change = 0; change < 15; change++) {
        rogue_send(owner, &(Message){MESSAGE_SETUP, .setup = small_setup(sandbox, 7)});
        rogue_run(owner, 40);
    }
    assert_between(owner->heard[MESSAGE_SYNC], 2, 5);
    rogue_destroy(owner);
    sandbox_destroy(sandbox);
}

TEST(a_room_gives_the_worker_one_map_at_a_time)
{
    Sandbox *sandbox = with_small_maps();
    const Client *owner = sandbox_join(sandbox, "A", "test");
    Room *room = sandbox_room(sandbox);
    for (int start = 0; start < 3; start++) {
        room_start_match(room);
        room_update(room);
    }
    assert_int_equal(worker_load(sandbox->server->worker), 1);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    assert_int_equal(sandbox->server->counts.matches, 1);
    sandbox_destroy(sandbox);
}

TEST(a_lobby_is_warned_if_its_teams_do_not_fit_the_map_or_if_none_would)
{
    Sandbox *sandbox = with_small_maps();
    Client *owner = sandbox_join(sandbox, "A", "test");
    Setup setup = {preset("realtime"), "cell"};
    Map solid = {terrain_create(40, 40), {NO_WATER}};
    Map ledge = map_copy(&solid);
    Stamp floor = stamp_fill(shape_rect((Rect){14, 30, UNIT_WIDTH, 10}), MATERIAL_ROCK);
    stamp_apply(ledge.terrain, &floor);
    Stamp rock = stamp_fill(shape_rect(terrain_bounds(solid.terrain)), MATERIAL_ROCK);
    stamp_apply(solid.terrain, &rock);

    assert_string_equal(answer_to(sandbox, owner, &setup, &ledge), "");
    client_request(owner, REQUEST_ADD_BOT, NONE, BOT_EASY);
    assert_contains(answer_to(sandbox, owner, &setup, &ledge), "room for only 1 of the 2 units");
    client_request(owner, REQUEST_REMOVE_TEAM, 1, 0);
    client_request(owner, REQUEST_WATCH, NONE, 0);
    assert_contains(answer_to(sandbox, owner, &setup, &solid), "room for only 0 of the 1 units");
    map_destroy(&solid);
    map_destroy(&ledge);
    sandbox_destroy(sandbox);
}

TEST(an_unplayable_map_is_reported_once_a_try_and_only_a_failed_start_makes_anyone_unready)
{
    Sandbox *sandbox = with_small_maps();
    Client *owner = sandbox_join(sandbox, "A", "test");
    sandbox_join(sandbox, "B", "test");
    const MemberInfo *info = &client_roster(owner)->members[owner->room.member];
    client_offer_setup(owner, &(Setup){preset("race"), SMALL_MAP}, NULL);
    client_request(owner, REQUEST_READY, NONE, true);
    sandbox_run(sandbox, 500);
    assert_int_equal(occurrences(heard_by(owner), "cannot be played"), 1);
    assert_true(info->is_ready);

    client_request(owner, REQUEST_START, NONE, 0);
    sandbox_run(sandbox, 500);
    assert_int_equal(occurrences(heard_by(owner), "cannot be played"), 2);
    assert_false(info->is_ready);
    sandbox_destroy(sandbox);
}

TEST(on_a_repeatable_server_a_match_follows_from_its_setup)
{
    Sandbox *sandbox = with_small_maps();
    Client *owner = sandbox_join(sandbox, "A", "test");
    Room *room = sandbox_room(sandbox);
    Setup setup = small_setup(sandbox, 7);
    answer_to(sandbox, owner, &setup, NULL);
    uint64_t states[2];
    for (int i = 0; i < COUNT_OF(states); i++) {
        room_start_match(room);
        room_update(room);
        worker_drain(sandbox->server->worker);
        states[i] = sandbox_match(sandbox)->world.random.state;
    }
    assert_int_equal(states[0], states[1]);
    sandbox_destroy(sandbox);
}

/* A paused match whose land counts as four planes of 8 MiB. Nothing reads it, so it costs next to nothing. */
static Room *room_holding_32_mib(Sandbox *sandbox, const char *name)
{
    Client *owner = sandbox_join(sandbox, "A", name);
    Setup setup = small_setup(sandbox, 7);
    client_offer_setup(owner, &setup, NULL);
    client_request(owner, REQUEST_START, NONE, 0);
    RUN_UNTIL(sandbox, client_is_live(owner), 1000);
    sandbox_drop(sandbox, owner);
    Room *room = server_find_room(sandbox->server, name);
    terrain_destroy(room->game->map.terrain);
    room->game->map.terrain = terrain_create(8192, 8192);
    for (int plane = 0; plane < 4; plane++)
        terrain_set_bit(room->game->map.terrain, plane, 0, 0);
    return room;
}

TEST(an_address_may_hold_8_mib_of_land_for_each_of_its_players_and_64_at_least)
{
    Sandbox *sandbox = with_small_maps();
    Room *first = room_holding_32_mib(sandbox, "first");
    room_holding_32_mib(sandbox, "second");
    Client *owner = sandbox_join(sandbox, "B", "test");
    Setup setup = small_setup(sandbox, 7);
    Policy *policy = &sandbox->server->config.policy;

    policy->max_per_address = 9;
    assert_string_equal(answer_to(sandbox, owner, &setup, NULL), "");
    policy->max_per_address = 3;
    assert_contains(answer_to(sandbox, owner, &setup, NULL), "may hold 64 MiB of land");
    first->creator_host++;
    assert_string_equal(answer_to(sandbox, owner, &setup, NULL), "");
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(the_lobbys_picture_follows_the_choice_of_map),
          CASE(a_run_of_changes_makes_a_picture_every_150_ms_at_most), CASE(a_room_gives_the_worker_one_map_at_a_time),
          CASE(a_lobby_is_warned_if_its_teams_do_not_fit_the_map_or_if_none_would),
          CASE(an_unplayable_map_is_reported_once_a_try_and_only_a_failed_start_makes_anyone_unready),
          CASE(on_a_repeatable_server_a_match_follows_from_its_setup),
          CASE(an_address_may_hold_8_mib_of_land_for_each_of_its_players_and_64_at_least))
