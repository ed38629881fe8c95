/* What a stopping server tells whom. */
#include "server/admin.h"
#include "support/kept.h"
#include "support/rogue.h"

static Rogue *playing_in(Sandbox *sandbox, const char *room)
{
    Rogue *rogue = rogue_connect(sandbox, room);
    rogue_send(rogue, &(Message){MESSAGE_REQUEST, .request = {REQUEST_START, NONE}});
    rogue_run(rogue, 300);
    assert_int_equal(rogue->last[MESSAGE_ROOM].room.phase, ROOM_PLAYING);
    return rogue;
}

static void assert_told_and_destroy(Rogue *rogue, Farewell farewell)
{
    assert_int_equal(rogue_fate(rogue), farewell);
    rogue_destroy(rogue);
}

TEST(only_those_who_may_have_a_saved_match_are_told_to_call_again)
{
    for (int is_saving = 0; is_saving <= 1; is_saving++) {
        Sandbox *sandbox = is_saving ? sandbox_keeping() : sandbox_prepare();
        sandbox_start(sandbox);
        Rogue *player = playing_in(sandbox, "match");
        Rogue *waiting = rogue_connect(sandbox, "lobby");
        Rogue *stranger = rogue_connect(sandbox, NULL);
        Farewell parting = is_saving ? FAREWELL_RESTARTING : FAREWELL_STOPPING;
        assert_int_equal(server_stop(sandbox->server), 2);
        assert_told_and_destroy(player, parting);
        assert_told_and_destroy(waiting, FAREWELL_STOPPING);
        assert_told_and_destroy(stranger, parting);
        assert_int_equal(sandbox_refusal(sandbox, (ClientConfig){0}), parting);
        sandbox_destroy(sandbox);
    }
}

TEST(a_server_that_is_destroyed_says_goodbye_without_another_update)
{
    Sandbox *sandbox = sandbox_create();
    Rogue *rogue = rogue_connect(sandbox, "test");
    rogue_run(rogue, 300);
    sandbox_stop(sandbox);
    assert_told_and_destroy(rogue, FAREWELL_STOPPING);
    sandbox_destroy(sandbox);
}

TEST(the_state_goes_from_serving_through_draining_to_stopping)
{
    Sandbox *sandbox = sandbox_create();
    assert_string_equal(admin_state_name(sandbox->server), "serving");
    admin_drain(sandbox->server);
    assert_string_equal(admin_state_name(sandbox->server), "draining");
    server_stop(sandbox->server);
    assert_string_equal(admin_state_name(sandbox->server), "stopping");
    sandbox_destroy(sandbox);
}

RUN_TESTS(CASE(only_those_who_may_have_a_saved_match_are_told_to_call_again),
          CASE(a_server_that_is_destroyed_says_goodbye_without_another_update),
          CASE(the_state_goes_from_serving_through_draining_to_stopping))
