/* How a depth becomes land. */
#include "support/arena.h"
#include "terrain/probe.h"
#include "terrain/sculpt.h"

enum {
    CELL = 8, /* pixels between samples */
};

/* A disc, and a crumb in the far corner. */
static Fixed disc_depth(const void *context, Point pixel)
{
    const Point *centre = context;
    Fixed from_centre = vec_length(vec_from_point((Point){pixel.x - centre->x, pixel.y - centre->y}));
    return max_int(FIXED(60) - from_centre, fixed_from_int(20 - point_distance(pixel, (Point){310, 100})));
}

TEST(sculpted_land_follows_its_depth_to_the_pixel_and_has_no_crumbs)
{
    Point centre = {35, 101};
    Terrain *terrain = terrain_create(317, 203);
    uint64_t blank = terrain_hash(terrain);
    sculpt_land(terrain, disc_depth, &centre);
    for (int at = 0; at < 317 * 203; at++) {
        Point pixel = {at % 317, at / 317};
        assert_true(probe_pixel(terrain, pixel) ? point_is_within(pixel, centre, 61)
                                                : !point_is_within(pixel, centre, 59));
    }
    assert_int_not_equal(terrain_hash(terrain), blank);
    terrain_destroy(terrain);
}

typedef struct Slope {
    Point rise; /* the depth that is gained with each pixel */
    int at_corner;
} Slope;

static Fixed slope_depth(const void *context, Point pixel)
{
    const Slope *slope = context;
    return fixed_from_int(slope->at_corner + slope->rise.x * pixel.x + slope->rise.y * pixel.y);
}

TEST(a_straight_slope_is_land_exactly_where_its_depth_is_above_zero_and_stops_at_the_edge_of_the_map)
{
    enum {
        WIDTH = 125,
        HEIGHT = 99
    };
    static const Slope slopes[] = {{{1, 0}, -40}, {{-1, 0}, 80}, {{0, 1}, -40}, {{0, -1}, 83}, {{1, 1}, -75}};
    for (int i = 0; i < COUNT_OF(slopes); i++) {
        Terrain *terrain = terrain_create(WIDTH, HEIGHT);
        Terrain *expected = terrain_create(WIDTH, HEIGHT);
        sculpt_land(terrain, slope_depth, &slopes[i]);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            if (slope_depth(&slopes[i], (Point){at % WIDTH, at / WIDTH}) > 0)
                terrain_set_bit(expected, PLANE_LAND, at % WIDTH, at / WIDTH);
        assert_same_land(terrain, expected);
        terrain_destroy(terrain);
        terrain_destroy(expected);
    }
}

static Fixed cliff_depth(const void *context, Point pixel)
{
    const int *depth = context;
    return fixed_from_int(pixel.x <= 8 * CELL ? *depth : -*depth);
}

TEST(no_depth_is_too_great)
{
    for (int depth = 1; depth < 32000; depth *= 3) {
        Terrain *terrain = terrain_create(128, 64);
        sculpt_land(terrain, cliff_depth, &depth);
        assert_int_equal(land_pixels(terrain), (8 * CELL + CELL / 2) * 64);
        terrain_destroy(terrain);
    }
}

/* In samples. */
typedef struct Pieces {
    Rect land[2];
    Rect level; /* where the depth is zero */
} Pieces;

static Fixed pieces_depth(const void *context, Point pixel)
{
    const Pieces *pieces = context;
    Point sample = {pixel.x / CELL, pixel.y / CELL};
    if (rect_contains(pieces->land[0], sample) || rect_contains(pieces->land[1], sample))
        return FIXED_ONE;
    return rect_contains(pieces->level, sample) ? 0 : -FIXED_ONE;
}

TEST(a_piece_of_under_40_samples_is_a_crumb_and_only_land_joins_two_pieces)
{
    enum {
        SIDE = 20
    };
    static const struct {
        Pieces pieces;
        bool is_kept;
    } cases[] = {
        {{{{2, 2, 8, 5}}}, true},
        {{{{2, 2, 13, 3}}}, false},
        {{{{2, 2, 13, 3}}, .level = {2, 1, 1, 1}}, false},
        {{{{2, 2, 5, 5}, {7, 6, 5, 5}}}, true},
        {{{{2, 2, 5, 5}, {8, 2, 5, 5}}, .level = {7, 2, 1, 5}}, false},
        {{{{SIDE - 4, 2, 5, 5}, {0, 4, 5, 5}}}, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Terrain *terrain = terrain_create(SIDE * CELL, SIDE * CELL);
        sculpt_land(terrain, pieces_depth, &cases[i].pieces);
        assert_int_equal(land_pixels(terrain) > 0, cases[i].is_kept);
        terrain_destroy(terrain);
    }
}

RUN_TESTS(CASE(sculpted_land_follows_its_depth_to_the_pixel_and_has_no_crumbs),
          CASE(a_straight_slope_is_land_exactly_where_its_depth_is_above_zero_and_stops_at_the_edge_of_the_map),
          CASE(no_depth_is_too_great), CASE(a_piece_of_under_40_samples_is_a_crumb_and_only_land_joins_two_pieces))
