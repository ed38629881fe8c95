/* craterfall-lab bench: what the parts of the game cost. */
#include "base/memory.h"
#include "base/text.h"
#include "files/map_file.h"
#include "lab/bot_match.h"
#include "lab/crowd.h"
#include "lab/lab.h"
#include "proto/keyframe.h"
#include "terrain/generator.h"
#include "terrain/sculpt.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 5
}; /* each figure is the median of this many */

typedef struct BenchOptions {
    int32_t seed;
} BenchOptions;

static const Command COMMAND = {
    "craterfall-lab bench",
    "Usage: craterfall-lab bench [OPTION]...\n"
    "Times stamps, ticks, snapshots, keyframes and map generation. Each figure is the median of five rounds.\n",
    (const Field[]){{AT(BenchOptions, seed), RANGE(0, INT32_MAX), .initial = "1", .about = "of the first round"}, {0}},
    0,
};

typedef struct Case {
    const char *name, *unit;
    double (*measure)(const char *subject, uint64_t seed);
    const char *subject;
} Case;

static double microseconds_since(int64_t start_ns)
{
    return (double)(clock_now_ns() - start_ns) / 1e3;
}

static Map make_map(const char *name, uint64_t seed)
{
    Map map;
    Error error;
    if (!map_from_builtin(name, seed, &map, &error))
        abort();
    return map;
}

/* Craters at random, all wholly inside the map. Returns microseconds for each. */
static double dig(Terrain *terrain, uint64_t seed, int craters)
{
    Random random = {seed};
    int64_t start = clock_now_ns();
    for (int i = 0; i < craters; i++) {
        Stamp stamp =
            stamp_erase(shape_circle(sculpt_random_point(&random, rect_grow(terrain_bounds(terrain), -50)), 50));
        stamp_apply(terrain, &stamp);
    }
    return microseconds_since(start) / craters;
}

/* In short bursts on fresh land, since erasing what is already gone could be cheaper. */
static double time_crater(const char *name, uint64_t seed)
{
    enum {
        BURSTS = 50
    };
    Map map = make_map(name, seed);
    double total = 0;
    for (uint64_t burst = 0; burst < BURSTS; burst++) {
        Terrain *fresh = terrain_copy(map.terrain);
        total += dig(fresh, seed + burst, 100);
        terrain_destroy(fresh);
    }
    map_destroy(&map);
    return total / BURSTS;
}

static double time_generation(const char *name, uint64_t seed)
{
    int64_t start = clock_now_ns();
    Map map = make_map(name, seed);
    double taken = microseconds_since(start) / 1e3;
    map_destroy(&map);
    return taken;
}

typedef struct KeyframeCost {
    double pack_ms, unpack_ms, bytes;
} KeyframeCost;

static KeyframeCost keyframe_cost(const char *name, uint64_t seed)
{
    Map map = make_map(name, seed);
    Rules rules = rules_default();
    dig(map.terrain, seed, map.terrain->width * map.terrain->height / 30000);
    Buffer packed = {0};
    int64_t start = clock_now_ns();
    keyframe_pack(&rules, &map, &packed);
    KeyframeCost cost = {.pack_ms = microseconds_since(start) / 1e3, .bytes = (double)packed.size};
    map_destroy(&map);
    start = clock_now_ns();
    if (!keyframe_unpack(buffer_bytes(&packed), &rules, &map, &(Error){0}))
        abort();
    cost.unpack_ms = microseconds_since(start) / 1e3;
    map_destroy(&map);
    buffer_destroy(&packed);
    return cost;
}

static double time_packing(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).pack_ms;
}

static double time_unpacking(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).unpack_ms;
}

static double keyframe_size(const char *name, uint64_t seed)
{
    return keyframe_cost(name, seed).bytes;
}

static BotMatch *start_bots(const char *preset, uint64_t seed)
{
    GameWish wish = {.seed = 0};
    TEXT_COPY(wish.rules, preset);
    GamePlan plan;
    Error error;
    BotLevel levels[MAX_TEAMS] = {BOT_NORMAL, BOT_NORMAL, BOT_NORMAL, BOT_NORMAL};
    BotMatch *game = game_plan_load(&plan, &wish, &error)
                         ? bot_match_create(&plan, seed, levels, plan.setup.rules.quick_teams, &error)
                         : NULL;
    if (!game)
        abort();
    return game;
}

/* Bots play a whole match, and their inputs are then played back alone. Returns how many times real time that runs. */
static double simulation_speed(const char *preset, uint64_t seed)
{
    Buffer inputs = {0};
    BotMatch *played = start_bots(preset, seed);
    for (bool goes_on = true; goes_on;) {
        goes_on = bot_match_step(played);
        buffer_append(&inputs, &played->inputs, sizeof(Inputs));
    }
    BotMatch *again = start_bots(preset, seed);
    int64_t start = clock_now_ns();
    for (size_t at = 0; at < inputs.size; at += sizeof(Inputs)) {
        again->events.count = 0;
        match_step(&again->match, &again->map, (const Inputs *)(inputs.data + at), &again->events);
    }
    double speed = played->match.world.tick * (TICK_MS * 1e3) / microseconds_since(start);
    if (match_hash(&again->match, again->map.terrain) != match_hash(&played->match, played->map.terrain))
        abort(); /* it timed some other match */
    bot_match_destroy(again);
    bot_match_destroy(played);
    buffer_destroy(&inputs);
    return speed;
}

static double time_crowded_tick(const char *subject, uint64_t seed)
{
    enum {
        TICKS = 500
    };
    (void)subject;
    Crowd *crowd = crowd_create(seed);
    int64_t start = clock_now_ns();
    for (int tick = 0; tick < TICKS; tick++)
        crowd_step(crowd);
    double taken = microseconds_since(start) / TICKS;
    crowd_destroy(crowd);
    return taken;
}

typedef struct Broadcast {
    FullView view;
    History history;
    SnapshotSender sender;
} Broadcast;

/* Captures the view and writes one client's snapshot, with acknowledgements 80 ms behind. */
static double time_one_snapshot(Broadcast *broadcast, const Match *match)
{
    uint8_t bytes[MAX_TAIL_BYTES];
    int64_t start = clock_now_ns();
    view_capture(&broadcast->view, match);
    history_remember(&broadcast->history, &broadcast->view.view);
    snapshot_acknowledge(&broadcast->sender, match->world.tick / SNAPSHOT_TICKS - 2, 0);
    snapshot_prepare(&broadcast->sender, &broadcast->view, (Audience){team_set(0)});
    snapshot_write(&broadcast->sender, &broadcast->view.view, &broadcast->history, &BIT_WRITER(bytes));
    return microseconds_since(start);
}

static double time_snapshot(const char *preset, uint64_t seed)
{
    enum {
        SNAPSHOTS = 500
    };
    Broadcast *broadcast = NEW(Broadcast);
    BotMatch *game = preset ? start_bots(preset, seed) : NULL;
    Crowd *crowd = preset ? NULL : crowd_create(seed);
    double total = 0;
    for (int tick = 1; tick <= SNAPSHOTS * SNAPSHOT_TICKS; tick++) {
        if (game)
            bot_match_step(game);
        else
            crowd_step(crowd);
        if (tick % SNAPSHOT_TICKS == 0)
            total += time_one_snapshot(broadcast, game ? &game->match : &crowd->match);
    }
    if (game)
        bot_match_destroy(game);
    else
        crowd_destroy(crowd);
    free(broadcast);
    return total / SNAPSHOTS;
}

static const Case CASES[] = {
    {"crater of radius 50", "us", time_crater, "island"},
    {"crater of radius 50, 16 times the map", "us", time_crater, "island:8192x4096"},
    {"simulation of a turn-based match", "times real time", simulation_speed, "turns"},
    {"simulation of a real-time match", "times real time", simulation_speed, "realtime"},
    {"tick with 128 units and 300 shells in the air", "us", time_crowded_tick, NULL},
    {"snapshot of a real-time match", "us", time_snapshot, "realtime"},
    {"snapshot with 128 units and 300 shells in the air", "us", time_snapshot, NULL},
    {"keyframe, size", "bytes", keyframe_size, "island"},
    {"keyframe, packing", "ms", time_packing, "island"},
    {"keyframe, unpacking", "ms", time_unpacking, "island"},
    {"keyframe, size, 16 times the map", "bytes", keyframe_size, "island:8192x4096"},
    {"keyframe, packing, 16 times the map", "ms", time_packing, "island:8192x4096"},
    {"generating 2048 x 1024", "ms", time_generation, "island"},
    {"generating 4096 x 2048", "ms", time_generation, "island:4096x2048"},
    {"generating 8192 x 4096", "ms", time_generation, "island:8192x4096"},
};

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int lab_bench(int argc, char **argv)
{
    BenchOptions options = {0};
    int status = lab_parse(&COMMAND, argc, argv, &options, &(Operands){0});
    if (status != KEEP_GOING)
        return status;
    for (const Case *bench = CASES; bench < CASES + COUNT_OF(CASES); bench++) {
        double figures[ROUNDS];
        for (int round = 0; round < ROUNDS; round++)
            figures[round] = bench->measure(bench->subject, (uint64_t)options.seed + (uint64_t)round);
        qsort(figures, ROUNDS, sizeof figures[0], by_value);
        lab_print(json_pack("{s:s, s:o, s:s}", "bench", bench->name, "value", json_figure(figures[ROUNDS / 2]), "unit",
                            bench->unit));
    }
    return EXIT_SUCCESS;
}
