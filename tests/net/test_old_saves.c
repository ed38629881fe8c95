/* An upgrade must not cost a match. The fixtures were written by the real server: add to them, and never remake one. */
#include "server/admission.h"
#include "support/kept.h"
#include "support/scratch.h"

/* Six bots with every weapon, stopped by SIGTERM with fire spreading and a missile being steered. */
static Sandbox *with_lively_match(void)
{
    Sandbox *sandbox = sandbox_keeping();
    assert_int_equal(
        shell("mkdir -p data/matches && cp '%s/tests/fixtures/lively-0.1.0.cfmatch' data/matches", SOURCES)->status, 0);
    return sandbox;
}

TEST(a_save_of_0_1_0_holds_what_it_held)
{
    static const int healths[] = {100, 41, 7, 55, 56, 65};
    Sandbox *sandbox = with_lively_match();
    SavedMatch *saved = saved_match_in(sandbox->config.matches_folder);
    const World *world = &saved->match.world;
    assert_true(!saved->is_damaged && saved->ticks_missed == 0 && saved->match.rules.mode == MODE_REALTIME);
    assert_int_equal(world->tick, 948);
    assert_int_equal(world->unit_count, COUNT_OF(healths));
    for (int i = 0; i < COUNT_OF(healths); i++)
        assert_int_equal(world->units[i].health, healths[i]);
    assert_int_equal(world->units[5].arm.weapon, weapon_named("steered_missile"));
    assert_int_equal(live_bodies(world), 52);
    assert_int_equal(saved->match.crater_count, 60);
    assert_int_equal(saved->match.standings[2].score, 1);
    assert_int_equal(land_pixels(saved->map.terrain), 364331);
    assert_int_equal(roster_connected_count(&saved->room.roster), COUNT_OF(healths));
    saved_match_free(saved);
    sandbox_destroy(sandbox);
}

TEST(a_save_of_0_1_0_is_played_to_its_end)
{
    Sandbox *sandbox = with_lively_match();
    assert_int_equal(sandbox_resume(sandbox), 1);
    const Game *game = server_find_room(sandbox->server, "lively")->game;
    int attacks = game->match.standings[0].attacks;
    Client *client = sandbox_add(sandbox, (ClientConfig){.room = "lively", .is_watching = true}, NULL)->client;
    RUN_UNTIL(sandbox, client_roster(client)->room.phase == ROOM_RESULTS, 60000);
    assert_true(game->match.standings[0].attacks > attacks);
    assert_true(client->mirror.counts.hashes_matched > 10 && client->mirror.counts.repairs == 0);
    assert_lacks(sandbox_log(sandbox), "disk_error");
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(a_save_of_0_1_0_holds_what_it_held), CASE(a_save_of_0_1_0_is_played_to_its_end))
