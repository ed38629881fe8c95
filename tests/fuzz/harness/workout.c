#include "harness/workout.h"

#include "base/memory.h"
#include "bot/bot.h"
#include "proto/keyframe.h"
#include "proto/view.h"
#include "support/arena.h"

enum {
    WIDTH = 448,
    HEIGHT = 256,
    FLOOR = 180,
    MOST_PIXELS = 1 << 20,
    BOT_RARITY = 4, /* a bot costs more than all the rest */
};

Map small_map(void)
{
    Map map = {terrain_create(WIDTH, HEIGHT), {.water_level = HEIGHT - 16, .spawn_count = 1, .spawns = {{40, 160}}}};
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        Rect area = material == MATERIAL_LAND ? (Rect){0, FLOOR, WIDTH, 60} : (Rect){60 * material, FLOOR - 4, 10, 30};
        Stamp stamp = stamp_fill(shape_rect(area), (Material)material);
        stamp_apply(map.terrain, &stamp);
    }
    for (int kind = 0; kind < ZONE_KIND_COUNT; kind++)
        map.layout.zones[map.layout.zone_count++] =
            (Zone){(ZoneKind)kind, {100 + 90 * kind, 20, 30, 40}, 0, ANGLE_HALF, FIXED(2)};
    map_set_backing(&map);
    return map;
}

Rules lively_rules(const char *preset_name)
{
    Rules rules = preset(preset_name);
    rules.units = rules.mines = 2;
    rules.barrels = 1;
    rules.retreat_ticks = rules.physics.charge_ticks = 10;
    memset(rules.ammo, ENDLESS_AMMO, (size_t)WEAPON_COUNT);
    return rules;
}

static void press_anything(Input *input, Random *random, const Terrain *terrain)
{
    if (random_chance(random, 20))
        input->buttons = (Buttons)random_next(random) & BUTTONS_ALL & ~BUTTON_CANCEL;
    if (!random_chance(random, 8))
        return;
    input->face = random_between(random, -1, 1);
    input->elevation = random_between(random, -ANGLE_QUARTER, ANGLE_QUARTER);
    input->weapon = random_between(random, 0, MAX_WEAPONS - 1);
    input->fuse_seconds = random_between(random, 0, 1);
    input->view_lag_ticks = random_between(random, 0, MAX_REWIND_TICKS);
    bool is_far = random_chance(random, 10);
    input->target.x = is_far ? random_between(random, INT16_MIN, INT16_MAX) : random_between(random, 0, terrain->width);
    input->target.y =
        is_far ? random_between(random, INT16_MIN, INT16_MAX) : random_between(random, 0, terrain->height);
}

void work_out(Match *match, Map *map, int ticks, uint64_t seed)
{
    static Events events;
    static FullView view;
    static Workbench *workbench;
    workbench = workbench ? workbench : workbench_create();
    Bots *bots = bots_create(match, map, seed);
    Random random = {random_mix(seed)};
    Inputs inputs = {0};
    for (int tick = 0; tick < ticks; tick++) {
        events.count = 0;
        if (tick == ticks / 2)
            match_add_team(match, map, random_between(&random, 0, MAX_TEAMS - 1), &events);
        workbench_begin_ticks(workbench, 1);
        for (int team = 0; team < match->world.team_count; team++)
            press_anything(&inputs.teams[team], &random, map->terrain);
        if (match->world.team_count > 1 && seed % BOT_RARITY == 0)
            inputs.teams[1] = bots_play(bots, 1, (BotLevel)(seed % BOT_LEVEL_COUNT), workbench);
        match_step(match, map, &inputs, &events);
        for (int i = 0; i < events.count; i++)
            event_seen_by(match, &events.items[i]);
        if (tick % 8 == 0)
            view_capture(&view, match);
    }
    bots_destroy(bots);
}

void work_out_map(Map *map, const Rules *rules, int ticks, uint64_t seed)
{
    if (map->terrain->width * map->terrain->height > MOST_PIXELS)
        return;
    Match *match = NEW(Match);
    Lineup lineup = lineup_of_rivals(3);
    Error error;
    if (match_start(match, map, rules, &lineup, seed, &error)) {
        /* Or most of the ticks would go on the countdown. */
        if (match->phase == PHASE_COUNTDOWN)
            match->phase_ends_tick = 1;
        work_out(match, map, ticks, seed);
        assert_ok(match_check(match, map->terrain, &error));
    }
    free(match);
}

/* A map that loads must also be one that a server takes. */
static void assert_can_be_sent(const Map *map, Rules rules)
{
    Buffer packed = {0};
    Map received;
    Error error;
    keyframe_pack(&rules, map, &packed);
    assert_ok(keyframe_unpack(buffer_bytes(&packed), &rules, &received, &error));
    assert_same_land(received.terrain, map->terrain);
    assert_true(fields_equal(LAYOUT_FIELDS, &received.layout, &map->layout));
    map_destroy(&received);
    buffer_destroy(&packed);
}

void try_map(Map *map)
{
    static Rules battle;
    static Rules race;
    if (!*battle.name) {
        battle = lively_rules("realtime");
        race = preset("race");
    }
    if (map->terrain->width * map->terrain->height <= MOST_PIXELS)
        assert_can_be_sent(map, battle);
    work_out_map(map, layout_find_zone(&map->layout, ZONE_GOAL) ? &race : &battle, 12, 0);
    map_destroy(map);
}
