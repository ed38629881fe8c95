/* How a racing bot finds the way to the goal. */
#include "bot/course.h"
#include "files/grid_map.h"
#include "support/arena.h"
#include "terrain/stamp.h"

/* Frees the map. */
static Course *course_from(Map map)
{
    Course *course = course_create(&map);
    map_destroy(&map);
    return course;
}

static Point tile(int column, int row)
{
    return (Point){column * GRID_TILE + GRID_TILE / 2, row * GRID_TILE + GRID_TILE / 2};
}

static bool leads_to_goal(const Course *course, Point from)
{
    return course_bearing(course, from).to_go != INT32_MAX;
}

TEST(the_way_left_shrinks_toward_the_goal_and_is_nothing_only_inside_it)
{
    Course *course = course_from(course_map("##########\n"
                                            "#.......G#\n"
                                            "#.......G#\n"
                                            "##########\n"));
    int32_t last = INT32_MAX;
    for (int column = 1; column < 8; column++) {
        Bearing bearing = course_bearing(course, tile(column, 1));
        assert_between(bearing.to_go, 1, last - 1);
        assert_true(bearing.toward.x > tile(column, 1).x);
        last = bearing.to_go;
    }
    assert_between(course_bearing(course, (Point){8 * GRID_TILE - 1, tile(8, 1).y}).to_go, 1, last);
    assert_int_equal(course_bearing(course, (Point){8 * GRID_TILE, tile(8, 1).y}).to_go, 0);
    course_destroy(course);
}

TEST(a_goal_that_is_buried_cannot_be_reached)
{
    Map map = course_map("....G\n"
                         "....G\n");
    Stamp land = stamp_fill(shape_rect(map.layout.zones[0].area), MATERIAL_LAND);
    stamp_apply(map.terrain, &land);
    Course *course = course_from(map);
    assert_false(leads_to_goal(course, tile(1, 1)));
    assert_false(leads_to_goal(course, tile(4, 1)));
    course_destroy(course);
}

TEST(the_course_takes_the_long_way_round_a_gate_that_faces_the_wrong_way)
{
    for (const char *arrow = "><"; *arrow; arrow++) {
        char grid[] = "############\n"
                      "#.......?.G#\n"
                      "#..######..#\n"
                      "#..######..#\n"
                      "#..........#\n"
                      "############\n";
        *strchr(grid, '?') = *arrow;
        Course *course = course_from(course_map(grid));
        assert_true(leads_to_goal(course, tile(6, 1)));
        assert_int_equal(course_bearing(course, tile(6, 1)).toward.x > tile(6, 1).x, *arrow == '>');
        course_destroy(course);
    }
}

TEST(a_gate_counts_against_a_racer_that_would_only_graze_it)
{
    const Rect gate = {0, 64, 128, 32};
    const Point grazing = {64, 104}; /* the top of its box is in the gate */
    const Point clear = {64, 136};
    const struct {
        Point from, goal;
        Angle open_to;
        bool has_way;
    } cases[] = {
        {grazing, clear, DEGREES(90), true},
        {grazing, clear, DEGREES(270), false},
        {clear, grazing, DEGREES(270), true},
        {clear, grazing, DEGREES(90), false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Map map = {terrain_create(128, 256), {.zone_count = 2}};
        map.layout.zones[0] = zone_one_way(gate, cases[i].open_to - DEGREES(60), cases[i].open_to + DEGREES(60));
        map.layout.zones[1] = (Zone){ZONE_GOAL, {cases[i].goal.x, cases[i].goal.y, 1, 1}};
        Course *course = course_from(map);
        assert_int_equal(leads_to_goal(course, cases[i].from), cases[i].has_way);
        course_destroy(course);
    }
}

TEST(a_speed_gate_is_announced_on_the_run_up_to_it_even_across_a_checkpoint)
{
    Course *course = course_from(course_map("########################\n"
                                            "#..............C..*...G#\n"
                                            "#..............C..*...G#\n"
                                            "########################\n"));
    assert_int_equal(course_bearing(course, tile(2, 1)).min_speed, 0);
    for (int column = 13; column <= 18; column++)
        assert_int_equal(course_bearing(course, tile(column, 1)).min_speed, DEFAULT_GATE_SPEED);
    assert_int_equal(course_bearing(course, tile(21, 1)).min_speed, 0);
    course_destroy(course);
}

TEST(a_gate_along_one_edge_of_the_map_leaves_no_mark_on_the_other)
{
    const struct {
        const char *grid;
        int far_x;
    } cases[] = {
        {"*..G....\n*..G....\n", 8 * GRID_TILE - 1},
        {"....G..*\n....G..*\n", 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Course *course = course_from(course_map(cases[i].grid));
        for (int y = 0; y < 2 * GRID_TILE; y++) {
            assert_int_equal(course_bearing(course, (Point){cases[i].far_x, y}).min_speed, 0);
            assert_int_equal(course_bearing(course, (Point){8 * GRID_TILE - 1 - cases[i].far_x, y}).min_speed,
                             DEFAULT_GATE_SPEED);
        }
        course_destroy(course);
    }
}

TEST(outside_the_map_the_bearing_is_that_of_the_nearest_place_inside)
{
    Course *course = course_from(course_map(".......\n"
                                            "...G...\n"
                                            ".......\n"));
    const int right = 7 * GRID_TILE - 1;
    const int bottom = 3 * GRID_TILE - 1;
    const Point pairs[][2] = {
        {{-100, 40}, {0, 40}},
        {{right + 100, 40}, {right, 40}},
        {{40, -100}, {40, 0}},
        {{40, bottom + 100}, {40, bottom}},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Bearing outside = course_bearing(course, pairs[i][0]);
        Bearing inside = course_bearing(course, pairs[i][1]);
        assert_between(inside.to_go, 1, INT32_MAX - 1);
        assert_int_equal(outside.to_go, inside.to_go);
        assert_true(point_equals(outside.toward, inside.toward));
    }
    course_destroy(course);
}

RUN_TESTS(CASE(the_way_left_shrinks_toward_the_goal_and_is_nothing_only_inside_it),
          CASE(a_goal_that_is_buried_cannot_be_reached),
          CASE(the_course_takes_the_long_way_round_a_gate_that_faces_the_wrong_way),
          CASE(a_gate_counts_against_a_racer_that_would_only_graze_it),
          CASE(a_speed_gate_is_announced_on_the_run_up_to_it_even_across_a_checkpoint),
          CASE(a_gate_along_one_edge_of_the_map_leaves_no_mark_on_the_other),
          CASE(outside_the_map_the_bearing_is_that_of_the_nearest_place_inside))
