/* craterfall-lab map: loads or generates a map, and says whether it can be played. */
#include "base/memory.h"
#include "files/map_file.h"
#include "files/png_file.h"
#include "files/rules_file.h"
#include "lab/lab.h"
#include "terrain/probe.h"

#include <stdlib.h>

typedef struct MapOptions {
    int32_t seed;
    char png[MAX_PATH_LENGTH];
} MapOptions;

static const Command COMMAND = {
    "craterfall-lab map",
    "Usage: craterfall-lab map MAP [OPTION]...\n"
    "MAP is a generator, with or without a size as in island:4096x2048, a built-in course, or a map file.\n",
    (const Field[]){
        {AT(MapOptions, seed), RANGE(0, INT32_MAX), .initial = "1", .about = "for a generator"},
        {AT(MapOptions, png), TEXT, .about = "write the land to this file; opaque is land"},
        {0},
    },
    1,
};

/* A map with a goal is tried as a race, and any other as a battle. Making room for units may change it. */
static bool is_playable(Map *map, uint64_t seed, Error *reason)
{
    Rules rules;
    Match *match = NEW(Match);
    Lineup lineup = lineup_of_rivals(2);
    bool can_start =
        rules_from_preset(layout_find_zone(&map->layout, ZONE_GOAL) ? "race" : DEFAULT_PRESET, &rules, reason) &&
        match_start(match, map, &rules, &lineup, seed, reason);
    free(match);
    return can_start;
}

static void report(Map *map, uint64_t seed, double load_ms)
{
    Shape all = shape_rect(terrain_bounds(map->terrain));
    json_t *line = json_pack("{s:i, s:i, s:I, s:o, s:i, s:i, s:o}", "width", map->terrain->width, "height",
                             map->terrain->height, "land_pixels", (json_int_t)probe_count(map->terrain, &all),
                             "terrain_hash", json_hash(terrain_hash(map->terrain)), "spawns", map->layout.spawn_count,
                             "zones", map->layout.zone_count, "load_ms", json_figure(load_ms));
    Error reason;
    bool playable = is_playable(map, seed, &reason);
    json_object_set_new(line, "playable", json_boolean(playable));
    if (!playable)
        json_object_set_new(line, "reason", json_string(reason.message));
    lab_print(line);
}

int lab_map(int argc, char **argv)
{
    MapOptions options = {0};
    Operands operands;
    int status = lab_parse(&COMMAND, argc, argv, &options, &operands);
    if (status != KEEP_GOING)
        return status;
    Error error = {"a map is needed"};
    if (operands.count == 0)
        return command_misused(&COMMAND, &error);

    Map map = {0};
    int64_t start_ns = clock_now_ns();
    bool is_done = map_load(operands.items[0], (uint64_t)options.seed, &map, &error);
    double load_ms = (double)(clock_now_ns() - start_ns) / 1e6;
    is_done = is_done && (!*options.png || png_write_land(options.png, map.terrain, &error));
    if (is_done)
        report(&map, (uint64_t)options.seed, load_ms);
    map_destroy(&map);
    return is_done ? EXIT_SUCCESS : command_fail(&COMMAND, &error);
}
