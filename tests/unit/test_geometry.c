/* Roots, angles and rectangles, in whole numbers. */
#include "base/geometry.h"
#include "base/random.h"
#include "support/check.h"

#include <math.h>

TEST(square_roots_round_down)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        uint64_t value = random_next(&random) >> (2 + i % 62);
        uint64_t root = square_root(value);
        assert_true(root * root <= value && (root + 1) * (root + 1) > value);
    }
}

TEST(square_roots_are_exact_up_to_the_largest_number)
{
    for (int bits = 1; bits <= 32; bits++) {
        uint64_t root = (UINT64_C(1) << bits) - 1;
        assert_int_equal(square_root(root * root - 1), root - 1);
        assert_int_equal(square_root(root * root), root);
        assert_int_equal(square_root(root * root + 2 * root), root);
    }
}

TEST(angles_and_directions_agree_with_the_maths_library)
{
    for (Angle angle = -ANGLE_TURN; angle < ANGLE_TURN; angle += 37) {
        Vec direction = angle_direction(angle);
        assert_between(fixed_to_double(direction.x) - cos(angle * M_PI / ANGLE_HALF), -4e-5, 4e-5);
        assert_between(fixed_to_double(direction.y) - sin(angle * M_PI / ANGLE_HALF), -4e-5, 4e-5);
        assert_between(angle_between(angle, vec_angle(vec_scale(direction, FIXED(9)))), -2, 2);
    }
    assert_int_equal(vec_angle((Vec){0, 1}), ANGLE_QUARTER);
    assert_int_equal(vec_angle((Vec){-1, 0}), ANGLE_HALF);
    assert_int_equal(vec_angle((Vec){0, -1}), 3 * ANGLE_QUARTER);
    assert_int_equal(vec_angle((Vec){0, 0}), 0);
}

TEST(a_rectangle_with_no_width_or_no_height_is_empty)
{
    for (int width = -1; width <= 1; width++)
        for (int height = -1; height <= 1; height++)
            assert_int_equal(rect_is_empty((Rect){5, 5, width, height}), width != 1 || height != 1);
}

RUN_TESTS(CASE(square_roots_round_down), CASE(square_roots_are_exact_up_to_the_largest_number),
          CASE(angles_and_directions_agree_with_the_maths_library),
          CASE(a_rectangle_with_no_width_or_no_height_is_empty))
