/* The same seed and inputs give the same match. */
#include "base/text.h"
#include "lab/bot_match.h"
#include "support/arena.h"

#include <inttypes.h>

/* Every compiler, optimisation level and processor must give these. They change when the physics, a generator, a preset
 * or the bots do: check that the change was meant, then copy the new ones from the failure. */
static const struct {
    const char *rules;
    int teams, ticks;
    uint64_t hash;
} GOLDEN[] = {
    {"turns", 2, 6000, 0xffa837e669f8aad4},
    {"night", 2, 3000, 0xb97721e89a59f34a},
    {"realtime", 4, 2000, 0xdfdb46ac8810dd39},
    {"race", 2, 1000, 0x91cbe0f31a0232c2},
};

static BotMatch *start(const char *rules, int teams, uint64_t seed)
{
    GameWish wish = {0};
    GamePlan plan;
    Error error;
    TEXT_COPY(wish.rules, rules);
    assert_ok(game_plan_load(&plan, &wish, &error));
    BotMatch *game =
        bot_match_create(&plan, seed, (BotLevel[]){BOT_NORMAL, BOT_EASY, BOT_NORMAL, BOT_EASY}, teams, &error);
    assert_ok(game);
    return game;
}

TEST(matches_between_bots_give_the_golden_hashes)
{
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(GOLDEN); i++) {
        BotMatch *game = start(GOLDEN[i].rules, GOLDEN[i].teams, 11);
        for (int tick = 0; tick < GOLDEN[i].ticks; tick++)
            bot_match_step(game);
        uint64_t hash = match_hash(&game->match, game->map.terrain);
        if (hash != GOLDEN[i].hash)
            print_error("{\"%s\", %d, %d, 0x%016" PRIx64 "},\n", GOLDEN[i].rules, GOLDEN[i].teams, GOLDEN[i].ticks,
                        hash);
        wrong += hash != GOLDEN[i].hash;
        bot_match_destroy(game);
    }
    assert_int_equal(wrong, 0);
}

TEST(bots_touch_a_match_only_through_their_inputs)
{
    BotMatch *played = start("turns", 2, 5);
    BotMatch *replayed = start("turns", 2, 5);
    uint64_t first_hash = match_hash(&played->match, played->map.terrain);
    for (int tick = 0; tick < 3000; tick++) {
        bot_match_step(played);
        replayed->events.count = 0;
        match_step(&replayed->match, &replayed->map, &played->inputs, &replayed->events);
    }
    assert_true(played->match.standings[0].damage_dealt > 0);
    assert_same_land(played->map.terrain, replayed->map.terrain);
    assert_int_equal(match_hash(&played->match, played->map.terrain),
                     match_hash(&replayed->match, replayed->map.terrain));
    assert_int_not_equal(match_hash(&played->match, played->map.terrain), first_hash);
    bot_match_destroy(played);
    bot_match_destroy(replayed);
}

RUN_TESTS(CASE(matches_between_bots_give_the_golden_hashes), CASE(bots_touch_a_match_only_through_their_inputs))
