/* Where units start, and what lies about. */
#include "base/memory.h"
#include "range.h"
#include "rules/battlefield.h"
#include "rules/spawn.h"

/* The bounds of many places that are found for a unit's corner. */
static Rect places_found(Arena *arena)
{
    Sim sim = arena_sim(arena);
    Rect bounds = {0};
    for (int i = 0; i < 40; i++) {
        Point corner;
        assert_true(spawn_find_ground(&sim, 0, &corner));
        bounds = i ? rect_union(bounds, rect_around(corner, 0)) : rect_around(corner, 0);
    }
    return bounds;
}

static void add_start(Arena *arena, int x, int y)
{
    Error error;
    assert_ok(layout_add_spawn(&arena->map.layout, (Point){x, y}, &error));
}

TEST(a_start_is_far_from_the_living_but_may_be_where_the_dead_lie)
{
    Arena *arena = range_create(2);
    Sim sim = arena_sim(arena);
    assert_between(places_found(arena).x, 650, 1000);
    unit_kill(&sim, arena_unit(arena, 1), CAUSE_WOUNDS);
    arena_place(arena_unit(arena, 1), 900, STANDING);
    add_start(arena, 905, CHEST);
    add_start(arena, 505, CHEST);
    Point corner;
    assert_true(spawn_find(&sim, &corner) && corner.x == 900);
    arena_destroy(arena);
}

TEST(nobody_starts_on_deadly_land_or_by_a_mine_or_on_a_needle)
{
    Arena *arena = range_create(1);
    fill_rect(arena, (Rect){1000, ARENA_FLOOR, 500, 5}, MATERIAL_DEADLY);
    for (int x = 1500; x < ARENA_WIDTH + 60; x += 60)
        put_shell(arena, "mine", x, CHEST);
    for (int x = 600; x < 800; x += 20)
        fill_rect(arena, (Rect){x, 300, 4, 20}, MATERIAL_LAND);
    Rect places = places_found(arena);
    assert_between(places.x + places.width, 0, 1000 - UNIT_WIDTH);
    assert_true(places.y == STANDING && places.height == 1);
    arena_destroy(arena);
}

TEST(a_start_in_the_open_is_preferred_to_one_in_a_cave)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    erase_rect(arena, (Rect){0, 700, ARENA_WIDTH, 60});
    int in_caves = 0;
    for (int i = 0; i < 40; i++) {
        Point corner;
        assert_true(spawn_find(&sim, &corner));
        in_caves += corner.y != STANDING;
    }
    assert_between(in_caves, 0, 3);
    arena_destroy(arena);
}

TEST(a_cave_that_a_unit_just_fits_is_found_under_any_depth_of_land)
{
    for (int top = 700; top < 700 + UNIT_HEIGHT; top++) {
        Arena *arena = range_create(1);
        Sim sim = arena_sim(arena);
        fill_rect(arena, (Rect){0, ARENA_FLOOR, ARENA_WIDTH, 5}, MATERIAL_DEADLY);
        erase_rect(arena, (Rect){0, top, ARENA_WIDTH, UNIT_HEIGHT});
        Point corner;
        assert_true(spawn_find_ground(&sim, 0, &corner) && corner.y == top);
        arena_destroy(arena);
    }
}

TEST(neither_a_checkpoint_nor_a_spent_shell_keeps_a_unit_from_its_start)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, (Zone){ZONE_CHECKPOINT, {800, 0, 200, 1000}}, &error));
    body_remove(sim.world, put_shell(arena, "mine", 905, CHEST));
    add_start(arena, 905, CHEST);
    Point corner;
    assert_true(spawn_find(&sim, &corner) && corner.x == 900);
    arena_destroy(arena);
}

TEST(a_marked_start_is_lowered_to_the_ground_and_passed_over_if_it_is_buried_deadly_or_wet)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    fill_rect(arena, (Rect){1100, ARENA_FLOOR, 100, 5}, MATERIAL_DEADLY);
    erase_rect(arena, (Rect){1300, ARENA_FLOOR, 100, 350});
    add_start(arena, 900, 700);
    add_start(arena, 1150, 300);
    add_start(arena, 1350, 300);
    add_start(arena, 305, 300);
    Point corner;
    assert_true(spawn_find(&sim, &corner));
    assert_true(point_equals(corner, (Point){300, STANDING}));
    arena_destroy(arena);
}

TEST(a_platform_keeps_clear_of_gates_and_deadly_land)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, (Zone){ZONE_ONE_WAY, {1200, 0, 800, 1000}}, &error));
    fill_rect(arena, (Rect){0, 0, 800, 1000}, MATERIAL_DEADLY);
    for (int i = 0; i < 10; i++) {
        Point corner;
        erase_rect(arena, (Rect){800, 0, 1200, 1000});
        assert_true(spawn_find(&sim, &corner));
        assert_between(corner.x, 800, 1200 - UNIT_WIDTH);
    }
    arena_destroy(arena);
}

TEST(a_platform_is_not_built_through_a_unit)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    fill_rect(arena, (Rect){60, 0, ARENA_WIDTH, 1000}, MATERIAL_DEADLY);
    arena_place(unit, 25, 150);
    sim.world->water_level = 260;
    for (int i = 0; i < 40; i++) {
        Point corner;
        erase_rect(arena, (Rect){0, 0, 60, 1000});
        assert_true(spawn_find(&sim, &corner));
        assert_nothing_is_buried(sim.world, arena->map.terrain);
    }
    arena_destroy(arena);
}

TEST(a_latecomer_for_whom_there_is_no_room_leaves_no_team_behind)
{
    Arena *arena = range_create(2);
    arena_unit(arena, 1)->health = 7;
    fill_rect(arena, terrain_bounds(arena->map.terrain), MATERIAL_ROCK);
    assert_int_equal(match_add_team(&arena->match, &arena->map, 2, &arena->events), NONE);
    assert_int_equal(arena->match.world.team_count, 2);
    assert_int_equal(arena_unit(arena, 1)->health, 7);
    arena_destroy(arena);
}

TEST(a_match_starts_with_units_facing_inward_and_its_barrels_and_armed_mines_on_the_ground)
{
    Rules rules = rules_default();
    rules.crate_percent = 100;
    Arena *arena = arena_on(flat_map(), &rules, 2, 1);
    World *world = &arena->match.world;
    assert_true(count_shells(arena, "mine") == 4 && count_shells(arena, "barrel") == 3 && live_bodies(world) == 7);
    FOR_EACH_UNIT (unit, world)
        assert_int_equal(unit->motion.facing, motion_box(&unit->motion).x < ARENA_WIDTH / 2 ? 1 : -1);
    FOR_EACH_BODY (body, world) {
        assert_int_equal(body_centre(body).y + body->radius, ARENA_FLOOR - 1);
        assert_true(body_is_quiet(body));
        FOR_EACH_UNIT (unit, world)
            assert_false(point_is_within(body_centre(body), motion_centre(&unit->motion), 55));
    }
    arena_destroy(arena);
}

TEST(the_seed_decides_the_starts_and_nothing_is_left_of_the_match_before)
{
    static Match match;
    Rules rules = rules_default();
    Lineup lineup = lineup_of_rivals(2);
    Map map = flat_map();
    Error error;
    uint64_t hashes[3];
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        assert_ok(match_start(&match, &map, &rules, &lineup, (uint64_t)i % 2, &error));
        hashes[i] = match_hash(&match, map.terrain);
    }
    assert_true(hashes[0] != hashes[1] && hashes[0] == hashes[2]);
    map_destroy(&map);
}

TEST(where_all_the_ground_is_close_to_a_unit_no_crate_comes)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    erase_rect(arena, (Rect){0, 0, 160, 1000});
    erase_rect(arena, (Rect){250, 0, ARENA_WIDTH, 1000});
    arena->match.rules.crate_percent = 100;
    for (int i = 0; i < 20; i++)
        battlefield_maybe_drop_crate(&arena->match, &sim);
    assert_int_equal(live_bodies(sim.world), 0);
    arena_destroy(arena);
}

TEST(a_crate_comes_down_gently_from_above_and_the_eleventh_replaces_the_oldest)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    put_shell(arena, "barrel", 100, ARENA_FLOOR - 9)->age_ticks = 999;
    Body *crates[11];
    for (int i = 0; i < COUNT_OF(crates); i++) {
        crates[i] = put_shell(arena, "health_crate", 50, 100);
        crates[i]->age_ticks = i == 4 ? 500 : i == 7 ? 900 : 100;
    }
    body_remove(sim.world, crates[7]);
    arena->match.rules.crate_percent = 100;
    battlefield_maybe_drop_crate(&arena->match, &sim);
    assert_int_equal(live_bodies(sim.world), 11);
    assert_true(crates[4]->age_ticks == 0 && body_centre(crates[4]).y == CHEST - 160);
    arena_run(arena, SECOND - 1);
    assert_between(fixed_to_double(crates[4]->velocity.y), 2, 2.3);
    arena_destroy(arena);
}

TEST(marked_starts_that_are_as_good_as_each_other_are_taken_in_order)
{
    Rules rules = range_rules();
    Map map = flat_map();
    Error error;
    static const int corners[] = {ARENA_WIDTH / 2, 100, 1900};
    for (int i = 0; i < COUNT_OF(corners); i++)
        assert_ok(layout_add_spawn(&map.layout, (Point){corners[i] + UNIT_WIDTH / 2, CHEST}, &error));
    Arena *arena = arena_on(map, &rules, COUNT_OF(corners), 1);
    for (int team = 0; team < COUNT_OF(corners); team++) {
        const Motion *motion = &arena_unit(arena, team)->motion;
        assert_int_equal(motion_box(motion).x, corners[team]);
        assert_int_equal(motion->facing, motion_centre(motion).x < ARENA_WIDTH / 2 ? 1 : -1);
    }
    arena_destroy(arena);
}

TEST(with_no_room_anywhere_the_dead_come_back_where_they_last_did)
{
    Arena *arena = range_create(1);
    Sim sim = arena_sim(arena);
    Unit *unit = arena_unit(arena, 0);
    Point home = unit->home;
    arena->match.rules.physics.respawn_ticks = 2;
    arena->match.world.water_level = 0;
    unit_kill(&sim, unit, CAUSE_WATER);
    arena_run(arena, 2);
    assert_true(!unit->is_gone && point_equals(vec_round(unit->motion.position), home));
    arena_destroy(arena);
}

/* With nobody in it, and land from `floor` down, if that is on the map. */
static Arena *bare_arena(int width, int height, int floor)
{
    Arena *arena = NEW(Arena);
    arena->map.terrain = terrain_create(width, height);
    arena->match.world.water_level = NO_WATER;
    if (floor < height)
        fill_rect(arena, (Rect){0, floor, width, height - floor}, MATERIAL_LAND);
    arena->events.count = 0;
    return arena;
}

TEST(a_start_on_the_ground_lies_wholly_inside_the_map)
{
    static const struct {
        int width, floor;
        bool is_walled, has_room;
    } cases[] = {
        {200, UNIT_HEIGHT, false, true}, {200, UNIT_HEIGHT - 1, false, false},
        {UNIT_WIDTH, 100, true, true},   {UNIT_WIDTH - 1, 100, true, false},
        {1, 100, false, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = bare_arena(cases[i].width, 200, cases[i].floor);
        Sim sim = arena_sim(arena);
        arena->map.terrain->is_walled = cases[i].is_walled;
        assert_int_equal(spawn_find_ground(&sim, 0, &(Point){0}), cases[i].has_room);
        arena_destroy(arena);
    }
}

TEST(no_platform_is_built_on_a_map_that_is_flooded_or_narrower_than_a_unit)
{
    for (int is_flooded = 0; is_flooded <= 1; is_flooded++) {
        Arena *arena = bare_arena(is_flooded ? 200 : UNIT_WIDTH - 1, 200, 200);
        Sim sim = arena_sim(arena);
        sim.world->water_level = is_flooded ? 30 : NO_WATER;
        assert_false(spawn_find(&sim, &(Point){0}));
        assert_int_equal(land_pixels(arena->map.terrain), 0);
        arena_destroy(arena);
    }
}

TEST(a_platform_takes_one_stamp_in_the_open_and_is_narrower_in_a_shaft)
{
    for (int is_shaft = 0; is_shaft <= 1; is_shaft++) {
        Arena *arena = bare_arena(is_shaft ? 100 : ARENA_WIDTH, 200, 200);
        Sim sim = arena_sim(arena);
        for (int x = 0; is_shaft && x < 100; x += 69)
            fill_rect(arena, (Rect){x, 0, 31, 200}, MATERIAL_ROCK);
        arena->events.count = 0;
        assert_true(spawn_find(&sim, &(Point){0}));
        assert_int_equal(arena->events.count, 1);
        assert_int_equal(shape_bounds(&arena->events.items[0].stamp.shape).width, is_shaft ? 20 : 40);
        arena_destroy(arena);
    }
}

/* Each column that is searched in vain draws one random number. */
static int columns_searched(int height)
{
    Arena *arena = bare_arena(64, height, height);
    Sim sim = arena_sim(arena);
    int columns = 0;
    Random random = sim.world->random;
    assert_false(spawn_find_ground(&sim, 0, &(Point){0}));
    for (; random.state != sim.world->random.state; columns++)
        random_next(&random);
    arena_destroy(arena);
    return columns;
}

TEST(a_search_tries_no_more_columns_on_a_low_map_and_no_more_rows_on_a_tall_one)
{
    int usual = columns_searched(2048);
    assert_int_equal(columns_searched(64), usual);
    assert_between(columns_searched(4 * 2048), 1, usual / 4.0);
}

TEST(the_wall_under_a_walled_map_is_no_ground_to_start_on)
{
    Arena *arena = bare_arena(200, 200, 200);
    Sim sim = arena_sim(arena);
    arena->map.terrain->is_walled = true;
    add_start(arena, 100, 100);
    Point corner;
    assert_true(spawn_find(&sim, &corner));
    assert_true(land_pixels(arena->map.terrain) > 0);
    arena_destroy(arena);
}

TEST(a_platform_is_8_pixels_thick_and_more_than_half_of_that_is_on_the_map)
{
    Arena *arena = bare_arena(200, 30, 30);
    Sim sim = arena_sim(arena);
    for (int i = 0; i < 20; i++) {
        erase_rect(arena, terrain_bounds(arena->map.terrain));
        arena->events.count = 0;
        assert_true(spawn_find(&sim, &(Point){0}));
        Rect platform = shape_bounds(&arena->events.items[0].stamp.shape);
        assert_int_equal(platform.height, 8);
        assert_between(platform.y, UNIT_HEIGHT, 30 - 5);
    }
    arena_destroy(arena);
}

TEST(nobody_starts_in_a_gate)
{
    Arena *arena = arena_create(preset("realtime"), 2);
    Sim sim = arena_sim(arena);
    Error error;
    assert_ok(layout_add_zone(&arena->map.layout, (Zone){ZONE_SPEED, {500, 0, ARENA_WIDTH - 500, 1000}}, &error));
    for (int i = 0; i < 20; i++) {
        Point corner;
        assert_true(spawn_find(&sim, &corner));
        assert_between(corner.x, 0, 500 - UNIT_WIDTH);
    }
    arena_destroy(arena);
}

RUN_TESTS(CASE(a_start_is_far_from_the_living_but_may_be_where_the_dead_lie),
          CASE(nobody_starts_on_deadly_land_or_by_a_mine_or_on_a_needle),
          CASE(a_start_in_the_open_is_preferred_to_one_in_a_cave),
          CASE(a_cave_that_a_unit_just_fits_is_found_under_any_depth_of_land),
          CASE(neither_a_checkpoint_nor_a_spent_shell_keeps_a_unit_from_its_start),
          CASE(a_marked_start_is_lowered_to_the_ground_and_passed_over_if_it_is_buried_deadly_or_wet),
          CASE(a_platform_keeps_clear_of_gates_and_deadly_land), CASE(a_platform_is_not_built_through_a_unit),
          CASE(a_latecomer_for_whom_there_is_no_room_leaves_no_team_behind),
          CASE(a_match_starts_with_units_facing_inward_and_its_barrels_and_armed_mines_on_the_ground),
          CASE(the_seed_decides_the_starts_and_nothing_is_left_of_the_match_before),
          CASE(where_all_the_ground_is_close_to_a_unit_no_crate_comes),
          CASE(a_crate_comes_down_gently_from_above_and_the_eleventh_replaces_the_oldest),
          CASE(marked_starts_that_are_as_good_as_each_other_are_taken_in_order),
          CASE(with_no_room_anywhere_the_dead_come_back_where_they_last_did),
          CASE(a_start_on_the_ground_lies_wholly_inside_the_map),
          CASE(no_platform_is_built_on_a_map_that_is_flooded_or_narrower_than_a_unit),
          CASE(a_platform_takes_one_stamp_in_the_open_and_is_narrower_in_a_shaft),
          CASE(a_search_tries_no_more_columns_on_a_low_map_and_no_more_rows_on_a_tall_one),
          CASE(the_wall_under_a_walled_map_is_no_ground_to_start_on),
          CASE(a_platform_is_8_pixels_thick_and_more_than_half_of_that_is_on_the_map), CASE(nobody_starts_in_a_gate))
