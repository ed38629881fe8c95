#include "server/game.h"

#include "base/memory.h"
#include "files/map_file.h"
#include "proto/keyframe.h"
#include "proto/secrets.h"

#include <stdlib.h>

typedef struct PackJob {
    Job job;
    Rules rules;
    Map map;
    Parcel *parcel;
} PackJob;

static void prepare(Game *game, uint64_t bot_seed)
{
    game->bots = bots_create(&game->match, &game->map, bot_seed);
    Buffer packed = {0};
    keyframe_pack(&game->match.rules, &game->map, &packed);
    game->keyframe = parcel_wrap(&packed);
    game->keyframe_revision = game->map.terrain->revision;
    terrain_hash(game->map.terrain); /* only the first time costs the whole map */
}

Game *game_create(const Setup *setup, Bytes land, const Lineup *lineup, uint64_t match_seed, Error *error)
{
    Game *game = NEW(Game);
    game->id = seed_random() << 32 | seed_random();
    Rules unused;
    bool has_map = setup->upload_bytes ? keyframe_unpack(land, &unused, &game->map, error)
                                       : map_from_builtin(setup->map, setup->seed, &game->map, error);
    if (!has_map || !match_start(&game->match, &game->map, &setup->rules, lineup, match_seed, error)) {
        game_destroy(game);
        return NULL;
    }
    prepare(game, match_seed);
    return game;
}

Game *game_resume(uint64_t id, const Match *match, Map *map)
{
    Game *game = NEW(Game);
    game->id = id;
    game->map = *map;
    *map = (Map){0};
    match_copy(&game->match, match);
    prepare(game, id + (uint64_t)match->world.tick);
    return game;
}

void game_destroy(Game *game)
{
    if (!game)
        return;
    bots_destroy(game->bots);
    parcel_release(&game->keyframe);
    buffer_destroy(&game->news);
    map_destroy(&game->map);
    free(game);
}

void game_step(Game *game, const Inputs *inputs, Events *events)
{
    match_step(&game->match, &game->map, inputs, events);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        News news = {*event, game->match.world.tick, event_seen_by(&game->match, event)};
        buffer_append(&game->news, &news, sizeof news);
    }
}

void game_capture(Game *game)
{
    view_capture(&game->view, &game->match);
    history_remember(&game->history, &game->view.view);
}

static void pack(Job *job)
{
    PackJob *packing = (PackJob *)job;
    keyframe_pack(&packing->rules, &packing->map, &packing->parcel->bytes);
    map_destroy(&packing->map);
}

static void finish_packing(Job *job)
{
    PackJob *packing = (PackJob *)job;
    packing->parcel->is_ready = true;
    parcel_release(&packing->parcel);
    free(packing);
}

Parcel *game_keyframe(Game *game, Worker *worker)
{
    if (game->keyframe_revision == game->map.terrain->revision)
        return game->keyframe;
    if (!game->keyframe->is_ready)
        return NULL;
    parcel_release(&game->keyframe);
    game->keyframe = parcel_wrap(&(Buffer){0});
    game->keyframe->is_ready = false;
    game->keyframe_revision = game->map.terrain->revision;

    PackJob *packing = NEW(PackJob);
    *packing = (PackJob){
        {.run = pack, .finish = finish_packing}, game->match.rules, map_copy(&game->map), parcel_hold(game->keyframe)};
    worker_submit(worker, &packing->job);
    return game->keyframe;
}
