/* One running match, with what the server keeps beside it. */
#pragma once

#include "base/worker.h"
#include "bot/bot.h"
#include "proto/roster.h"
#include "proto/snapshot.h"
#include "server/parcel.h"

/* An event that is waiting to be sent. */
typedef struct News {
    Event event;
    int32_t tick;
    TeamSet seen_by;
} News;

typedef struct Game {
    uint64_t id;  /* tells clients whether they have seen this match before */
    bool is_kept; /* its replay and its save have begun */
    Map map;
    Bots *bots;
    Buffer news; /* since the last snapshot */
    Parcel *keyframe;
    uint32_t keyframe_revision; /* of the terrain */
    Match match;
    FullView view;
    History history;
} Game;

/* Slow: for a worker. `land` is the uploaded map, if the setup does not name a built-in one. */
Game *game_create(const Setup *setup, Bytes land, const Lineup *lineup, uint64_t match_seed, Error *error);
/* Takes the map over. */
Game *game_resume(uint64_t id, const Match *match, Map *map);
void game_destroy(Game *game);

/* `events` is scratch space, and may already hold events of this tick. */
void game_step(Game *game, const Inputs *inputs, Events *events);

/* Brings the view up to date for a round of snapshots. */
void game_capture(Game *game);

/* A keyframe of the land as it is now, which a worker may still be packing. NULL while it is busy with an older one. */
Parcel *game_keyframe(Game *game, Worker *worker);

static inline int game_news_count(const Game *game)
{
    return (int)(game->news.size / sizeof(News));
}

static inline const News *game_news(const Game *game, int index)
{
    return (const News *)game->news.data + index;
}
