/* What ticks and snapshots cost. */
#include "base/memory.h"
#include "base/text.h"
#include "lab/bench.h"
#include "lab/bot_match.h"
#include "lab/brawl.h"
#include "lab/crowd.h"

#include <stdio.h>
#include <stdlib.h>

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
    snapshot_write(&broadcast->sender, &broadcast->view.view, &broadcast->history, &(DeltaCache){0},
                   &BIT_WRITER(bytes));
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

static double time_brawl(const char *map, int teams, int weapon, uint64_t seed)
{
    enum {
        TICKS = 30 * TICKS_PER_SECOND
    };
    Brawl *brawl = brawl_create("realtime", map, teams, seed);
    brawl->weapon = weapon;
    int64_t start = clock_now_ns();
    for (int tick = 0; tick < TICKS; tick++)
        brawl_step(brawl);
    double taken = microseconds_since(start) / TICKS;
    brawl_destroy(brawl);
    return taken;
}

static double time_any_weapon(const char *map, uint64_t seed)
{
    return time_brawl(map, MAX_TEAMS, NONE, seed);
}

static double time_weapon(const char *key, uint64_t seed)
{
    int weapon = field_find_choice(&(Field){CHOICE(WEAPON_COUNT, weapon_key)}, key);
    if (weapon == NONE)
        abort();
    return time_brawl("caverns", MAX_TEAMS, weapon, seed);
}

static double time_costliest_weapon(const char *map, uint64_t seed)
{
    double most = 0;
    int costliest = 0;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        double taken = time_brawl(map, MAX_TEAMS, weapon, seed);
        costliest = taken > most ? weapon : costliest;
        most = fmax(most, taken);
    }
    fprintf(stderr, "the costliest weapon is %s\n", weapon_key(costliest));
    return most;
}

const Case MATCH_CASES[] = {
    {"simulation of a turn-based match", "times real time", simulation_speed, "turns"},
    {"simulation of a real-time match", "times real time", simulation_speed, "realtime"},
    {"simulation of a simultaneous match", "times real time", simulation_speed, "simultaneous"},
    {"simulation of a race", "times real time", simulation_speed, "race"},
    {"tick with 128 units and 300 shells in the air", "us", time_crowded_tick, NULL},
    {"snapshot of a real-time match", "us", time_snapshot, "realtime"},
    {"snapshot with 128 units and 300 shells in the air", "us", time_snapshot, NULL},
    {"snapshot in the dark", "us", time_snapshot, "night"},
    {"tick of 16 players with any weapons", "us", time_any_weapon, "island"},
    {"tick of 16 players with any weapons, 16 times the map", "us", time_any_weapon, "island:8192x4096"},
    {"tick of 16 players with ropes", "us", time_weapon, "rope"},
    {"tick of 16 players with firebombs", "us", time_weapon, "firebomb"},
    {"tick of 16 players with the costliest weapon", "us", time_costliest_weapon, "island"},
    {0},
};
