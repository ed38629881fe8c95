/* Stamps, probes and hashes of the land. */
#include "files/map_file.h"
#include "proto/keyframe.h"
#include "support/arena.h"
#include "terrain/probe.h"
#include "terrain/sculpt.h"

#include <math.h>

enum {
    WIDTH = 200,
    HEIGHT = 150,
};

/* By its definition, a pixel at a time. */
static bool shape_holds(const Shape *shape, Point pixel)
{
    if (shape->kind == SHAPE_RECT)
        return rect_contains(rect_spanning(shape->from, shape->to), pixel);
    if (point_is_within(pixel, shape->from, shape->radius))
        return true;
    int64_t dx = shape->to.x - shape->from.x;
    int64_t dy = shape->to.y - shape->from.y;
    int64_t along = (pixel.x - shape->from.x) * dx + (pixel.y - shape->from.y) * dy;
    int64_t across = (pixel.x - shape->from.x) * dy - (pixel.y - shape->from.y) * dx;
    int64_t length = dx * dx + dy * dy;
    return shape->kind == SHAPE_CAPSULE &&
           (point_is_within(pixel, shape->to, shape->radius) ||
            (length && along >= 0 && along <= length && across * across <= length * shape->radius * shape->radius));
}

static Stamp random_stamp(Random *random)
{
    Rect area = {-40, -40, WIDTH + 80, HEIGHT + 80};
    Stamp stamp = {.action = (StampAction)random_between(random, STAMP_ERASE, STAMP_FILL)};
    stamp.material =
        random_chance(random, 60) ? MATERIAL_LAND : (Material)random_between(random, 0, MATERIAL_COUNT - 1);
    stamp.shape.kind = (ShapeKind)random_between(random, 0, SHAPE_KIND_COUNT - 1);
    stamp.shape.from = sculpt_random_point(random, area);
    stamp.shape.to = sculpt_random_point(random, area);
    stamp.shape.radius = random_between(random, 0, 40);
    return stamp;
}

static Terrain *scribbled(Random *random)
{
    Terrain *terrain = terrain_create(WIDTH, HEIGHT);
    for (int i = 0; i < 12; i++) {
        Stamp stamp = random_stamp(random);
        stamp_apply(terrain, &stamp);
    }
    return terrain;
}

TEST(stamps_change_exactly_the_pixels_of_their_shape_and_never_rock)
{
    Random random = {1};
    for (int round = 0; round < 25; round++) {
        Terrain *terrain = terrain_create(WIDTH, HEIGHT);
        int8_t expected[HEIGHT][WIDTH];
        memset(expected, NONE, sizeof expected);
        for (int i = 0; i < 10; i++) {
            Stamp stamp = random_stamp(&random);
            Rect changed = stamp_apply(terrain, &stamp);
            for (int at = 0; at < WIDTH * HEIGHT; at++) {
                Point pixel = {at % WIDTH, at / WIDTH};
                if (expected[pixel.y][pixel.x] == MATERIAL_ROCK || !shape_holds(&stamp.shape, pixel))
                    continue;
                expected[pixel.y][pixel.x] = (int8_t)(stamp.action == STAMP_FILL ? (int)stamp.material : NONE);
                assert_true(rect_contains(changed, pixel));
            }
        }
        for (int at = 0; at < WIDTH * HEIGHT * MATERIAL_COUNT; at++) {
            Point pixel = {at % WIDTH, at / WIDTH % HEIGHT};
            int plane = at / (WIDTH * HEIGHT);
            assert_int_equal(probe_plane_pixel(terrain, plane, pixel), plane == PLANE_LAND
                                                                           ? expected[pixel.y][pixel.x] != NONE
                                                                           : expected[pixel.y][pixel.x] == plane);
        }
        terrain_destroy(terrain);
    }
}

TEST(probes_agree_with_counting_pixels)
{
    Random random = {2};
    for (int round = 0; round < 300; round++) {
        Terrain *terrain = scribbled(&random);
        Shape shape = random_stamp(&random).shape;
        int64_t count = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            count += probe_pixel(terrain, (Point){at % WIDTH, at / WIDTH}) &&
                     shape_holds(&shape, (Point){at % WIDTH, at / WIDTH});
        assert_int_equal(probe_count(terrain, &shape), count);
        if (shape.kind == SHAPE_CIRCLE)
            assert_int_equal(probe_circle(terrain, shape.from, shape.radius), count > 0);
        if (shape.kind == SHAPE_RECT)
            assert_int_equal(probe_rect(terrain, shape_bounds(&shape)), count > 0);
        terrain_destroy(terrain);
    }
}

TEST(the_hash_follows_the_land_and_not_the_way_there)
{
    Random random = {3};
    Terrain *terrain = terrain_create(WIDTH, HEIGHT);
    for (int i = 0; i < 100; i++) {
        Stamp stamp = random_stamp(&random);
        stamp.material = stamp.material == MATERIAL_ROCK ? MATERIAL_ICE : stamp.material;
        stamp_apply(terrain, &stamp);
        Terrain *fresh = terrain_copy(terrain);
        assert_int_equal(terrain_hash(terrain), terrain_hash(fresh));

        Point pixel = sculpt_random_point(&random, terrain_bounds(fresh));
        Stamp flip = {probe_pixel(fresh, pixel) ? STAMP_ERASE : STAMP_FILL, MATERIAL_LAND, shape_circle(pixel, 0)};
        stamp_apply(fresh, &flip);
        assert_int_not_equal(terrain_hash(terrain), terrain_hash(fresh));
        terrain_destroy(fresh);
    }
    terrain_destroy(terrain);
}

TEST(undoing_a_trial_restores_every_plane_and_the_hash)
{
    Random random = {4};
    for (int round = 0; round < 100; round++) {
        Terrain *terrain = scribbled(&random);
        Terrain *before = terrain_copy(terrain);
        if (round % 2)
            terrain_hash(terrain);
        uint32_t revision = terrain->revision;
        terrain_begin_trial(terrain);
        for (int i = 0; i < 6; i++) {
            Stamp stamp = random_stamp(&random);
            stamp_apply(terrain, &stamp);
        }
        terrain_undo_trial(terrain);
        assert_same_land(terrain, before);
        assert_int_equal(terrain_hash(terrain), terrain_hash(before));
        assert_int_equal(terrain->revision, revision);
        terrain_destroy(terrain);
        terrain_destroy(before);
    }
}

TEST(regrowth_brings_back_only_what_was_there)
{
    Map map = flat_map();
    int64_t before = land_pixels(map.terrain);
    Stamp stamp = stamp_erase(shape_circle((Point){500, ARENA_FLOOR}, 50));
    stamp_apply(map.terrain, &stamp);
    assert_true(land_pixels(map.terrain) < before);
    stamp.action = STAMP_REGROW;
    stamp_apply(map.terrain, &stamp);
    assert_int_equal(land_pixels(map.terrain), before);
    map_destroy(&map);
}

TEST(a_keyframe_gives_back_the_rules_and_the_map)
{
    Random random = {5};
    Map map = {scribbled(&random), {.water_level = 120, .theme = "ember", .spawn_count = 1, .spawns = {{3, 4}}}};
    Rules rules = preset("night");
    Buffer packed = {0};
    keyframe_pack(&rules, &map, &packed);

    Map copy;
    Rules rules_copy;
    Error error;
    assert_ok(keyframe_unpack(buffer_bytes(&packed), &rules_copy, &copy, &error));
    assert_same_land(copy.terrain, map.terrain);
    assert_memory_equal(&copy.layout, &map.layout, sizeof(Layout));
    assert_int_equal(rules_copy.physics.darkness, DARKNESS_SPOT);
    map_destroy(&copy);

    /* Cut short anywhere, or with anything after it, it is refused. */
    for (size_t size = 0; size < packed.size; size += 7)
        assert_false(keyframe_unpack((Bytes){packed.data, size}, &rules_copy, &copy, &error));
    buffer_append(&packed, "x", 1);
    assert_fails_with(keyframe_unpack(buffer_bytes(&packed), &rules_copy, &copy, &error), "damaged");
    buffer_destroy(&packed);
    map_destroy(&map);
}

TEST(level_and_upright_capsules_end_in_their_caps_and_a_shape_overlaps_only_its_own_pixels)
{
    const Shape shapes[] = {shape_capsule((Point){50, 70}, (Point){120, 70}, 15),
                            shape_capsule((Point){80, 110}, (Point){80, 30}, 15),
                            shape_capsule((Point){120, 60}, (Point){50, 70}, 25),
                            shape_circle((Point){80, 70}, 30),
                            {SHAPE_RECT, {50, 50}, {90, 80}, .radius = 9}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Terrain *terrain = terrain_create(WIDTH, HEIGHT);
        Stamp stamp = stamp_fill(shapes[i], MATERIAL_LAND);
        stamp_apply(terrain, &stamp);
        for (int at = 0; at < WIDTH * HEIGHT; at += 3) {
            Point pixel = {at % WIDTH, at / WIDTH};
            assert_int_equal(probe_pixel(terrain, pixel), shape_holds(&shapes[i], pixel));
            assert_int_equal(shape_overlaps_rect(&shapes[i], rect_around(pixel, 0)), shape_holds(&shapes[i], pixel));
        }
        terrain_destroy(terrain);
    }
}

TEST(trials_can_follow_one_another_and_what_changes_between_them_stays)
{
    Terrain *terrain = terrain_create(WIDTH, HEIGHT);
    Stamp ice = stamp_fill(shape_rect(terrain_bounds(terrain)), MATERIAL_ICE);
    for (int round = 0; round < 3; round++) {
        uint32_t revision = terrain->revision;
        Stamp dot = stamp_fill(shape_circle((Point){round, 0}, 0), MATERIAL_LAND);
        stamp_apply(terrain, &dot);
        assert_int_not_equal(terrain->revision, revision);
        terrain_begin_trial(terrain);
        stamp_apply(terrain, &ice);
        terrain_undo_trial(terrain);
        assert_int_equal(land_pixels(terrain), round + 1);
        assert_false(terrain_uses(terrain, MATERIAL_ICE));
    }
    terrain_destroy(terrain);
}

TEST(a_map_with_no_width_or_height_or_with_a_gate_outside_it_is_refused)
{
    Map map = flat_map();
    Error error;
    assert_fails_with(terrain_check_size(0, 9, &error), "outside the limit");
    assert_fails_with(terrain_check_size(9, 0, &error), "outside the limit");
    assert_ok(layout_add_zone(&map.layout, (Zone){ZONE_GOAL, {ARENA_WIDTH, 0, 9, 9}}, &error));
    assert_fails_with(map_check(&map, &error), "outside its edges");
    map_destroy(&map);
}

static bool has_pixel_in(const Terrain *terrain, int plane, Rect rect)
{
    for (int at = 0; at < rect.width * rect.height; at++)
        if (probe_plane_pixel(terrain, plane, (Point){rect.x + at % rect.width, rect.y + at / rect.width}))
            return true;
    return false;
}

/* Lone pixels of every material, so that a probe that is one pixel out gives another answer. */
static Terrain *speckled(Random *random, int specks)
{
    Terrain *terrain = terrain_create(WIDTH, HEIGHT);
    terrain->is_walled = random_chance(random, 50);
    for (int i = 0; i < specks; i++) {
        Point pixel = sculpt_random_point(random, terrain_bounds(terrain));
        Stamp speck = stamp_fill(shape_circle(pixel, 0), (Material)random_between(random, 0, MATERIAL_COUNT - 1));
        stamp_apply(terrain, &speck);
    }
    return terrain;
}

static Point near_the_map(Random *random)
{
    return sculpt_random_point(random, (Rect){-10, -10, WIDTH + 20, HEIGHT + 20});
}

TEST(a_shape_meets_land_or_a_wall_if_one_of_its_pixels_does)
{
    Random random = {6};
    for (int round = 0; round < 4000; round++) {
        Terrain *terrain = speckled(&random, 100);
        Point from = near_the_map(&random);
        Shape shape = {(ShapeKind)(round % SHAPE_KIND_COUNT), from, sculpt_random_point(&random, rect_around(from, 12)),
                       random_between(&random, 0, 12)};
        bool meets = false;
        for (int y = from.y - 24; y <= from.y + 24; y++)
            for (int x = from.x - 24; x <= from.x + 24; x++)
                meets |= probe_pixel(terrain, (Point){x, y}) && shape_holds(&shape, (Point){x, y});
        assert_int_equal(probe_shape(terrain, &shape), meets);
        if (shape.kind == SHAPE_CIRCLE)
            assert_int_equal(probe_circle(terrain, from, shape.radius), meets);
        if (shape.kind == SHAPE_RECT)
            assert_int_equal(probe_rect(terrain, shape_bounds(&shape)), meets);
        terrain_destroy(terrain);
    }
}

TEST(each_bit_of_a_probe_of_rows_tells_of_its_own_row)
{
    Random random = {7};
    for (int round = 0; round < 300; round++) {
        Terrain *terrain = speckled(&random, 300);
        Rect tiles = rect_intersection((Rect){0, round % 3 * TILE_SIZE, WIDTH, TILE_SIZE}, terrain_bounds(terrain));
        Point corner = sculpt_random_point(&random, tiles);
        Rect area = round < 3 ? tiles : rect_spanning(corner, sculpt_random_point(&random, tiles));
        uint64_t rows = 0;
        for (int i = 0; i < area.height; i++)
            rows |= (uint64_t)has_pixel_in(terrain, PLANE_LAND, (Rect){area.x, area.y + i, area.width, 1}) << i;
        assert_int_equal(probe_rows(terrain, area), rows);
        terrain_destroy(terrain);
    }
}

TEST(deadly_land_matters_more_than_bouncy_and_bouncy_more_than_ice)
{
    static const Material rising[] = {MATERIAL_ICE, MATERIAL_BOUNCY, MATERIAL_DEADLY};
    Random random = {8};
    for (int round = 0; round < 300; round++) {
        Terrain *terrain = speckled(&random, 200);
        Rect rect = rect_around(near_the_map(&random), 15);
        Material expected = MATERIAL_LAND;
        for (int i = 0; i < COUNT_OF(rising); i++)
            expected = has_pixel_in(terrain, (int)rising[i], rect) ? rising[i] : expected;
        assert_int_equal(probe_material(terrain, rect), expected);
        terrain_destroy(terrain);
    }
}

TEST(a_normal_points_away_from_the_mean_of_the_land_in_its_circle)
{
    Random random = {9};
    for (int round = 0; round < 300; round++) {
        Terrain *terrain = round % 2 ? scribbled(&random) : speckled(&random, 300);
        Point centre = near_the_map(&random);
        int radius = random_between(&random, 1, 40);
        Point away = {0};
        for (int y = centre.y - radius; y <= centre.y + radius; y++)
            for (int x = centre.x - radius; x <= centre.x + radius; x++)
                if (point_is_within((Point){x, y}, centre, radius) && probe_pixel(terrain, (Point){x, y}))
                    away = point_add(away, (Point){centre.x - x, centre.y - y});
        double length = fmax(hypot(away.x, away.y), 1);
        Vec normal = probe_normal(terrain, centre, radius);
        assert_between((double)normal.x / FIXED_ONE - away.x / length, -0.001, 0.001);
        assert_between((double)normal.y / FIXED_ONE - away.y / length, -0.001, 0.001);
        terrain_destroy(terrain);
    }
}

/* Negative if the line crosses the pixel's square, and 0 if it only touches a corner. */
static int line_misses_by(Point from, Point to, Point pixel)
{
    Point way = {to.x - from.x, to.y - from.y};
    return 2 * abs((pixel.x - from.x) * way.y - (pixel.y - from.y) * way.x) - abs(way.x) - abs(way.y);
}

TEST(a_line_stops_just_before_the_first_land_that_it_crosses)
{
    Random random = {10};
    for (int round = 0; round < 500; round++) {
        Terrain *terrain = speckled(&random, 300);
        Point from = sculpt_random_point(&random, terrain_bounds(terrain));
        Point to = near_the_map(&random);
        Point end;
        bool is_stopped = probe_line(terrain, from, to, &end);
        assert_int_equal(is_stopped, !point_equals(end, to));
        assert_true(rect_contains(rect_spanning(from, to), end) && line_misses_by(from, to, end) <= 0);

        Rect passed = rect_spanning(from, end);
        for (int at = 0; at < passed.width * passed.height; at++) {
            Point pixel = {passed.x + at % passed.width, passed.y + at / passed.width};
            assert_false(!point_equals(pixel, from) && line_misses_by(from, to, pixel) < 0 &&
                         probe_pixel(terrain, pixel));
        }
        const Point next[] = {{end.x + sign_int(to.x - from.x), end.y}, {end.x, end.y + sign_int(to.y - from.y)}};
        bool has_cause = false;
        for (int i = 0; i < COUNT_OF(next); i++)
            has_cause |= probe_pixel(terrain, next[i]) && line_misses_by(from, to, next[i]) <= 0;
        assert_true(has_cause || !is_stopped);
        terrain_destroy(terrain);
    }
}

TEST(a_map_may_have_from_one_pixel_to_64_megapixels)
{
    Error error;
    assert_ok(terrain_check_size(1, 1, &error));
    assert_ok(terrain_check_size(8192, 8192, &error));
    assert_fails_with(terrain_check_size(8192, 8193, &error), "64 megapixels");
}

TEST(a_map_has_art_if_any_byte_of_its_digest_is_set)
{
    Layout layout = {0};
    assert_false(layout_has_art(&layout));
    layout.art_digest[ART_DIGEST_BYTES - 1] = 1;
    assert_true(layout_has_art(&layout));
}

TEST(a_material_that_a_map_maker_sets_is_felt)
{
    Terrain *terrain = terrain_create(WIDTH, HEIGHT);
    terrain_set_bit(terrain, PLANE_LAND, 70, 70);
    terrain_set_bit(terrain, MATERIAL_ICE, 70, 70);
    assert_int_equal(probe_material(terrain, terrain_bounds(terrain)), MATERIAL_ICE);
    terrain_destroy(terrain);
}

RUN_TESTS(CASE(stamps_change_exactly_the_pixels_of_their_shape_and_never_rock), CASE(probes_agree_with_counting_pixels),
          CASE(the_hash_follows_the_land_and_not_the_way_there),
          CASE(undoing_a_trial_restores_every_plane_and_the_hash), CASE(regrowth_brings_back_only_what_was_there),
          CASE(a_keyframe_gives_back_the_rules_and_the_map),
          CASE(level_and_upright_capsules_end_in_their_caps_and_a_shape_overlaps_only_its_own_pixels),
          CASE(trials_can_follow_one_another_and_what_changes_between_them_stays),
          CASE(a_map_with_no_width_or_height_or_with_a_gate_outside_it_is_refused),
          CASE(a_shape_meets_land_or_a_wall_if_one_of_its_pixels_does),
          CASE(each_bit_of_a_probe_of_rows_tells_of_its_own_row),
          CASE(deadly_land_matters_more_than_bouncy_and_bouncy_more_than_ice),
          CASE(a_normal_points_away_from_the_mean_of_the_land_in_its_circle),
          CASE(a_line_stops_just_before_the_first_land_that_it_crosses),
          CASE(a_map_may_have_from_one_pixel_to_64_megapixels), CASE(a_map_has_art_if_any_byte_of_its_digest_is_set),
          CASE(a_material_that_a_map_maker_sets_is_felt))
