/* What each generator promises of its map, and the tools that they share. */
#include "base/text.h"
#include "files/map_file.h"
#include "support/arena.h"
#include "terrain/generator.h"
#include "terrain/probe.h"
#include "terrain/sculpt.h"
#include "terrain/underground.h"

#include <inttypes.h>

enum {
    WIDTH = DEFAULT_MAP_WIDTH,
    HEIGHT = DEFAULT_MAP_HEIGHT,
};

static Map generate(const char *name, uint64_t seed)
{
    return generator_run(generator_find(name), seed, WIDTH, HEIGHT);
}

/* How many separate stretches of the plane a walk across the map meets. */
static int stretches(const Terrain *terrain, int plane, Point at, Point step)
{
    int count = 0;
    for (bool was_in = false; rect_contains(terrain_bounds(terrain), at); at = point_add(at, step)) {
        bool is_in = probe_plane_pixel(terrain, plane, at);
        count += is_in && !was_in;
        was_in = is_in;
    }
    return count;
}

TEST(every_generator_makes_land_with_a_wall_behind_it_and_scenery_by_its_seed)
{
    for (const Generator *generator = GENERATORS; generator->name; generator++) {
        Map map = generator_run(generator, 1, MIN_GENERATED_WIDTH, MIN_GENERATED_HEIGHT);
        Map copy = map_copy(&map);
        assert_true(probe_plane_rect(copy.terrain, PLANE_BACKING, terrain_bounds(map.terrain)));
        assert_same_land(copy.terrain, map.terrain);
        assert_int_not_equal(map.layout.scenery_seed, 0);
        map_destroy(&copy);
        map_destroy(&map);
    }
}

TEST(an_island_has_sea_on_both_sides_and_an_archipelago_has_three_islands)
{
    for (int count = 1; count <= 3; count += 2) {
        Map map = generate(count == 1 ? "island" : "archipelago", 1);
        for (int i = 0; i <= count; i++)
            assert_false(probe_rect(map.terrain, (Rect){i * (WIDTH - 1) / count, 0, 1, map.layout.water_level}));
        assert_int_equal(stretches(map.terrain, PLANE_BACKING, (Point){0, map.layout.water_level}, (Point){1, 0}),
                         count);
        map_destroy(&map);
    }
}

TEST(some_islands_hold_boulders)
{
    int with_boulders = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        Map map = generate("island", seed);
        with_boulders += probe_plane_rect(map.terrain, MATERIAL_ROCK, terrain_bounds(map.terrain));
        map_destroy(&map);
    }
    assert_between(with_boulders, 1, 6);
}

static bool is_solid(const Terrain *terrain, Rect rect)
{
    Shape shape = shape_rect(rect);
    return probe_count(terrain, &shape) == (int64_t)rect.width * rect.height;
}

TEST(a_cavern_is_walled_and_roofed)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        Map map = generate("caverns", seed);
        assert_true(map.terrain->is_walled);
        assert_string_equal(map.layout.theme, "grotto");
        assert_true(is_solid(map.terrain, (Rect){0, 0, WIDTH, 5}));
        assert_true(is_solid(map.terrain, (Rect){0, 0, 5, HEIGHT}));
        assert_true(is_solid(map.terrain, (Rect){WIDTH - 5, 0, 5, HEIGHT}));
        map_destroy(&map);
    }
}

TEST(rocks_float_whole_between_the_sky_and_the_water)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        Map map = generate("rocks", seed);
        assert_true(land_pixels(map.terrain) > 150000);
        Shape field = shape_rect((Rect){20, 170, WIDTH - 40, map.layout.water_level - 180});
        assert_int_equal(probe_count(map.terrain, &field), land_pixels(map.terrain));
        map_destroy(&map);
    }
}

TEST(forts_are_mirrored_towers_with_storeys_doors_hatches_balconies_and_rock_footings)
{
    enum {
        LEFT_WALL = 195,
        HATCH = 220,
        MIDDLE = 260
    }; /* of the first tower */
    Map map = generate("forts", 1);
    const Terrain *terrain = map.terrain;
    for (int at = 0; at < WIDTH * 700; at += 7)
        assert_int_equal(probe_pixel(terrain, (Point){at % WIDTH, at / WIDTH}),
                         probe_pixel(terrain, (Point){WIDTH - 1 - at % WIDTH, at / WIDTH}));
    Point down = {0, 1};
    int storeys = stretches(terrain, PLANE_LAND, (Point){MIDDLE, 0}, down) - 1;
    assert_between(storeys, 2, 8);
    assert_int_equal(stretches(terrain, PLANE_LAND, (Point){LEFT_WALL, 0}, down), storeys + 1);
    assert_int_equal(stretches(terrain, PLANE_LAND, (Point){HATCH, 0}, down), storeys + 1 - storeys / 2);
    assert_int_equal(stretches(terrain, MATERIAL_GIRDER, (Point){LEFT_WALL - 30, 0}, down), (storeys + 1) / 2);
    assert_int_equal(stretches(terrain, MATERIAL_ROCK, (Point){MIDDLE, 0}, down), 1);
    assert_int_equal(stretches(terrain, PLANE_BACKING, (Point){MIDDLE, 0}, down), 1);
    assert_int_equal(stretches(terrain, PLANE_LAND, (Point){0, map.layout.water_level}, (Point){1, 0}), 1);
    assert_true(probe_pixel(terrain, (Point){WIDTH / 2, map.layout.water_level}));
    assert_false(probe_rect(terrain, (Rect){0, 0, 1, HEIGHT}) || probe_rect(terrain, (Rect){WIDTH - 1, 0, 1, HEIGHT}));
    map_destroy(&map);
}

TEST(a_maze_is_dry_and_its_checkpoints_and_gates_take_turns_and_span_their_tunnels)
{
    Map map = generate("maze", 1);
    const Layout *layout = &map.layout;
    assert_true(layout->spawn_count == 1 && layout->zones[0].kind == ZONE_GOAL && layout->water_level >= HEIGHT);
    assert_between(layout->zone_count, 4, 12);
    for (int i = 1; i < layout->zone_count; i++) {
        Rect area = layout->zones[i].area;
        assert_int_equal(layout->zones[i].kind, i % 2 ? ZONE_ONE_WAY : ZONE_CHECKPOINT);
        assert_false(probe_pixel(map.terrain, rect_centre(area)));
        assert_true(probe_pixel(map.terrain, (Point){area.x, area.y}) && min_int(area.width, area.height) < 30);
    }
    assert_true(probe_count(map.terrain, &(Shape){SHAPE_RECT, {0, 0}, {WIDTH - 1, HEIGHT - 1}}) < WIDTH * HEIGHT / 2);
    map_destroy(&map);
}

TEST(another_seed_gives_a_maze_another_route)
{
    Map first = generate("maze", 1);
    Map second = generate("maze", 2);
    assert_memory_not_equal(first.layout.zones, second.layout.zones, sizeof first.layout.zones);
    map_destroy(&first);
    map_destroy(&second);
}

TEST(a_tunnel_or_a_boulder_needs_land_all_round_it)
{
    Map map = flat_map();
    Random random = {1};
    uint64_t flat = terrain_hash(map.terrain);
    assert_false(underground_dig_tunnel(map.terrain, &random, (Point){900, ARENA_FLOOR + 20}, 0, 300));
    underground_add_boulder(map.terrain, &random, (Point){900, ARENA_FLOOR + 20});
    assert_int_equal(terrain_hash(map.terrain), flat);
    map_destroy(&map);
}

TEST(a_tunnel_levels_out_and_one_that_nears_the_surface_opens_a_mouth_there_but_none_below)
{
    static const struct {
        int y, degrees;
        Point passes; /* on this column, or none */
        bool has_mouth;
    } cases[] = {{800, 30, {1100}}, {800, 150, {700}}, {660, 270, .has_mouth = true}, {940, 90}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Map map = flat_map();
        Random random = {1};
        assert_true(
            underground_dig_tunnel(map.terrain, &random, (Point){900, cases[i].y}, DEGREES(cases[i].degrees), 250));
        if (cases[i].passes.x)
            assert_int_equal(stretches(map.terrain, PLANE_LAND, cases[i].passes, (Point){0, 1}), 2);
        assert_int_equal(stretches(map.terrain, PLANE_LAND, (Point){0, ARENA_FLOOR}, (Point){1, 0}),
                         1 + cases[i].has_mouth);
        assert_int_equal(stretches(map.terrain, PLANE_LAND, (Point){0, 999}, (Point){1, 0}), 1);
        map_destroy(&map);
    }
}

/* Halfway between the roof and the floor of what has been dug, or NONE. */
static int middle_of_tunnel(const Terrain *terrain, int x)
{
    int sum = 0;
    int count = 0;
    for (int y = ARENA_FLOOR; y < terrain->height; y++) {
        bool is_dug = !probe_pixel(terrain, (Point){x, y});
        sum += is_dug ? y : 0;
        count += is_dug;
    }
    return count ? sum / count : NONE;
}

TEST(most_tunnels_that_start_level_wind_both_up_and_down)
{
    int winding = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Map map = flat_map();
        assert_true(underground_dig_tunnel(map.terrain, &(Random){seed}, (Point){300, 800}, 0, 800));
        int rise = 0;
        int fall = 0;
        for (int x = 300; middle_of_tunnel(map.terrain, x + 80) != NONE; x += 10) {
            int step = middle_of_tunnel(map.terrain, x + 40) - middle_of_tunnel(map.terrain, x);
            rise = max_int(rise, -step);
            fall = max_int(fall, step);
        }
        winding += rise >= 15 && fall >= 15;
        map_destroy(&map);
    }
    assert_between(winding, 11, 20);
}

TEST(the_smallest_archipelago_still_has_two_islands)
{
    Map map = generator_run(generator_find("archipelago"), 1, MIN_GENERATED_WIDTH, MIN_GENERATED_HEIGHT);
    int half = MIN_GENERATED_WIDTH / 2;
    assert_true(probe_rect(map.terrain, (Rect){0, 0, half, map.layout.water_level}));
    assert_false(probe_rect(map.terrain, (Rect){half, 0, 1, map.layout.water_level}));
    assert_true(probe_rect(map.terrain, (Rect){half, 0, half, map.layout.water_level}));
    map_destroy(&map);
}

static Map map_of_land(int width, int height, Shape shape)
{
    Map map = {terrain_create(width, height)};
    Stamp stamp = stamp_fill(shape, MATERIAL_LAND);
    stamp_apply(map.terrain, &stamp);
    map_set_backing(&map);
    return map;
}

TEST(a_tunnel_opens_no_mouth_where_the_air_is_equally_near_all_round)
{
    Point centre = {100, 100};
    Map map = map_of_land(200, 200, shape_circle(centre, 55));
    assert_true(underground_dig_tunnel(map.terrain, &(Random){1}, centre, 0, 300));
    for (int degrees = 0; degrees < 360; degrees += 10)
        assert_true(probe_pixel(map.terrain, point_along(centre, DEGREES(degrees), 50)));
    map_destroy(&map);
}

TEST(a_long_tunnel_never_swells_into_a_hall)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Map map = map_of_land(WIDTH, HEIGHT, shape_rect((Rect){0, 0, WIDTH, HEIGHT}));
        assert_true(underground_dig_tunnel(map.terrain, &(Random){seed}, (Point){100, HEIGHT / 2}, 0, 1800));
        for (int x = 50; x < WIDTH - 50; x += 10)
            for (int y = 50; y < HEIGHT - 50; y += 10)
                assert_true(probe_pixel(map.terrain, (Point){x, y}) || probe_circle(map.terrain, (Point){x, y}, 50));
        map_destroy(&map);
    }
}

/* Players pass seeds round, so every compiler and processor must give these. If a generator was meant to change, copy
 * the new ones from the failure. */
TEST(a_seed_and_a_size_give_the_same_land_on_every_machine)
{
    static const struct {
        const char *name;
        uint64_t hash;
    } golden[] = {
        {"island", 0x87fc28713df4d204}, {"archipelago", 0xf3cb4f52b91a20dd}, {"caverns", 0xf16cb058da62d23c},
        {"rocks", 0xb2beef443bfdecf0},  {"forts", 0x565dac5208809c2d},       {"maze", 0x479c00b87f8d3316},
    };
    static const Point sizes[] = {
        {MIN_GENERATED_WIDTH, MIN_GENERATED_HEIGHT}, {WIDTH, HEIGHT}, {1501, 777}, {1300, 2500}};
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(golden); i++) {
        uint64_t hash = 0;
        for (int size = 0; size < COUNT_OF(sizes); size++) {
            Map map = generator_run(generator_find(golden[i].name), (uint64_t)size, sizes[size].x, sizes[size].y);
            hash = random_mix(hash ^ terrain_hash(map.terrain));
            map_destroy(&map);
        }
        if (hash != golden[i].hash)
            print_error("{\"%s\", 0x%016" PRIx64 "},\n", golden[i].name, hash);
        wrong += hash != golden[i].hash;
    }
    assert_int_equal(wrong, 0);
}

/* No team starts higher, or nearer the middle, in the long run. */
TEST(every_generator_places_the_teams_fairly)
{
    Rules rules = preset("turns");
    for (const Generator *generator = GENERATORS; generator->name; generator++) {
        int first_is_higher = 0;
        int first_is_more_central = 0;
        enum {
            MAPS = 40
        };
        for (uint64_t seed = 0; seed < MAPS && !generator->is_for_race; seed++) {
            Map map;
            Error error;
            assert_ok(map_from_builtin(generator->name, seed, &map, &error));
            Arena *arena = arena_on(map, &rules, 2, seed);
            Point lead = {0};
            FOR_EACH_UNIT (unit, &arena->match.world) {
                Point at = motion_centre(&unit->motion);
                int side = unit->team ? 1 : -1;
                lead = point_add(lead, (Point){side * abs(at.x - map.terrain->width / 2), side * at.y});
            }
            first_is_higher += lead.y > 0;
            first_is_more_central += lead.x > 0;
            arena_destroy(arena);
        }
        if (!generator->is_for_race) {
            assert_between(first_is_higher, MAPS / 4.0, MAPS * 3 / 4.0);
            assert_between(first_is_more_central, MAPS / 4.0, MAPS * 3 / 4.0);
        }
    }
}

TEST(every_generator_makes_a_playable_map_of_the_largest_size)
{
    for (const Generator *generator = GENERATORS; generator->name; generator++) {
        char name[MAX_MAP_NAME];
        TEXT_FORMAT(name, "%s:8192x4096", generator->name);
        Rules rules = preset(generator->is_for_race ? "race" : "turns");
        Map map;
        Error error;
        assert_ok(map_load(name, 0, &map, &error));
        Arena *arena = arena_on(map, &rules, MAX_TEAMS, 5);
        assert_true(arena->map.terrain->width == 8192 && arena->map.terrain->height == 4096);
        assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
        arena_destroy(arena);
    }
}

static int count_overhung_columns(const Terrain *terrain, int plane)
{
    int columns = 0;
    for (int x = 0; x < terrain->width; x += 8) {
        int tops = 0;
        for (int y = 1; y < terrain->height; y++)
            tops += probe_plane_pixel(terrain, plane, (Point){x, y}) &&
                    !probe_plane_pixel(terrain, plane, (Point){x, y - 1});
        columns += tops > 1;
    }
    return columns;
}

TEST(islands_have_overhangs_and_caves_and_follow_their_seed)
{
    int with_overhangs = 0;
    int with_caves = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Map map = generator_run(generator_find("island"), seed, DEFAULT_MAP_WIDTH, DEFAULT_MAP_HEIGHT);
        Map again = generator_run(generator_find("island"), seed, DEFAULT_MAP_WIDTH, DEFAULT_MAP_HEIGHT);
        Map other = generator_run(generator_find("island"), seed + 100, DEFAULT_MAP_WIDTH, DEFAULT_MAP_HEIGHT);
        assert_same_land(map.terrain, again.terrain);
        assert_int_not_equal(terrain_hash(map.terrain), terrain_hash(other.terrain));
        assert_between(land_pixels(map.terrain), 150000, 1200000);
        with_overhangs += count_overhung_columns(map.terrain, PLANE_BACKING) > 5;
        with_caves +=
            count_overhung_columns(map.terrain, PLANE_LAND) > count_overhung_columns(map.terrain, PLANE_BACKING) + 10;
        map_destroy(&map);
        map_destroy(&again);
        map_destroy(&other);
    }
    assert_between(with_overhangs, 18, 20);
    assert_between(with_caves, 18, 20);
}

TEST(a_size_out_of_bounds_or_an_unknown_name_is_explained)
{
    Map map;
    Error error;
    assert_fails_with(map_from_builtin("island:9000x100", 1, &map, &error), "from 1024x512 to 8192x4096");
    assert_fails_with(map_from_builtin("../../etc/passwd", 1, &map, &error), "the built-in ones are island");
}

RUN_TESTS(CASE(every_generator_makes_land_with_a_wall_behind_it_and_scenery_by_its_seed),
          CASE(an_island_has_sea_on_both_sides_and_an_archipelago_has_three_islands), CASE(some_islands_hold_boulders),
          CASE(a_cavern_is_walled_and_roofed), CASE(rocks_float_whole_between_the_sky_and_the_water),
          CASE(forts_are_mirrored_towers_with_storeys_doors_hatches_balconies_and_rock_footings),
          CASE(a_maze_is_dry_and_its_checkpoints_and_gates_take_turns_and_span_their_tunnels),
          CASE(another_seed_gives_a_maze_another_route),

          CASE(a_tunnel_or_a_boulder_needs_land_all_round_it),
          CASE(a_tunnel_levels_out_and_one_that_nears_the_surface_opens_a_mouth_there_but_none_below),
          CASE(most_tunnels_that_start_level_wind_both_up_and_down),
          CASE(the_smallest_archipelago_still_has_two_islands),
          CASE(a_tunnel_opens_no_mouth_where_the_air_is_equally_near_all_round),
          CASE(a_long_tunnel_never_swells_into_a_hall), CASE(a_seed_and_a_size_give_the_same_land_on_every_machine),
          CASE(every_generator_places_the_teams_fairly), CASE(every_generator_makes_a_playable_map_of_the_largest_size),
          CASE(islands_have_overhangs_and_caves_and_follow_their_seed),
          CASE(a_size_out_of_bounds_or_an_unknown_name_is_explained))
