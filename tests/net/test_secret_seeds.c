/* How much chance goes into a match. One draw of seed_random has 30 bits, few enough to try them all. */
#include "server/room.h"
#include "support/sandbox.h"

#include <sodium.h>

static int draws;
static int odd_draw = NONE;

/* In place of libsodium's: every draw is the same, but for the odd one. */
uint32_t randombytes_uniform(const uint32_t upper_bound)
{
    return upper_bound / (draws++ == odd_draw ? 3 : 2);
}

typedef struct Start {
    uint64_t id, hash;
    int draws;
} Start;

static Start start_with_odd_draw(int draw)
{
    odd_draw = NONE;
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.is_repeatable = false;
    sandbox_start(sandbox);
    sandbox_join(sandbox, "A", "test");
    Room *room = sandbox_room(sandbox);
    RUN_UNTIL(sandbox, room->preview, 1000);
    draws = 0;
    odd_draw = draw;
    room_start_match(room);
    RUN_UNTIL(sandbox, room->game, 1000);
    Start start = {room->game->id, match_hash(&room->game->match, room->game->map.terrain), draws};
    sandbox_destroy(sandbox);
    return start;
}

TEST(a_matchs_secret_and_its_id_each_take_two_draws_and_share_none)
{
    Start usual = start_with_odd_draw(NONE);
    int in_secret = 0;
    int in_id = 0;
    for (int draw = 0; draw < usual.draws; draw++) {
        Start odd = start_with_odd_draw(draw);
        in_secret += odd.hash != usual.hash;
        in_id += odd.id != usual.id;
        /* Players are told the id. */
        assert_true(odd.hash == usual.hash || odd.id == usual.id);
    }
    assert_true(in_secret >= 2);
    assert_true(in_id >= 2);
}

RUN_TESTS(CASE(a_matchs_secret_and_its_id_each_take_two_draws_and_share_none))
