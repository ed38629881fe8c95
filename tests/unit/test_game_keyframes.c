/* What a game has ready for those who join it, and when it packs its land anew. */
#include "proto/keyframe.h"
#include "server/game.h"
#include "support/arena.h"

static Game *resume_game(uint64_t id)
{
    Arena *arena = arena_create(preset("turns"), 2);
    Game *game = game_resume(id, &arena->match, &arena->map);
    arena_destroy(arena);
    return game;
}

static void dig(Game *game, int x)
{
    Stamp crater = stamp_erase(shape_circle((Point){x, ARENA_FLOOR}, 20));
    stamp_apply(game->map.terrain, &crater);
}

static void assert_shows_the_land(const Parcel *keyframe, const Game *game)
{
    Error error;
    Rules rules;
    Map map;
    assert_true(keyframe->is_ready);
    assert_ok(keyframe_unpack(parcel_bytes(keyframe), &rules, &map, &error));
    assert_same_land(map.terrain, game->map.terrain);
    map_destroy(&map);
}

TEST(a_resumed_game_keeps_its_id_and_has_its_land_packed_and_hashed_before_its_first_tick)
{
    Game *game = resume_game(77);
    assert_int_equal(game->id, 77);
    assert_shows_the_land(game->keyframe, game);
    const Terrain *terrain = game->map.terrain;
    for (int tile = 0; tile < terrain->columns * terrain->rows; tile++)
        assert_true(terrain->tile_is_hashed[tile]);
    game_destroy(game);
}

TEST(land_is_packed_once_however_many_ask_and_never_twice_at_a_time)
{
    Worker *worker = worker_create(WORKER_INLINE);
    Game *game = resume_game(1);
    dig(game, 1000);
    const Parcel *first = game_keyframe(game, worker);
    assert_false(first->is_ready);
    assert_ptr_equal(game_keyframe(game, worker), first);

    dig(game, 1200);
    assert_null(game_keyframe(game, worker));
    assert_int_equal(worker_load(worker), 1);
    worker_drain(worker);
    const Parcel *second = game_keyframe(game, worker);
    worker_drain(worker);
    assert_ptr_equal(game_keyframe(game, worker), second);
    assert_int_equal(worker_load(worker), 0);
    assert_shows_the_land(second, game);
    game_destroy(game);
    worker_destroy(worker);
}

RUN_TESTS(CASE(a_resumed_game_keeps_its_id_and_has_its_land_packed_and_hashed_before_its_first_tick),
          CASE(land_is_packed_once_however_many_ask_and_never_twice_at_a_time))
