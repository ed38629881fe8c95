#include "base/field_bits.h"
#include "base/field_text.h"
#include "base/geometry.h"
#include "base/random.h"
#include "base/text.h"
#include "link/clock.h"
#include "support/check.h"
#include "support/denial.h"

#include <math.h>

typedef struct Sample {
    int32_t level;
    bool is_on;
    Fixed speed;
    char name[8];
    uint64_t wide;
    int32_t count;
    int8_t items[5];
} Sample;

static const Field SAMPLE_FIELDS[] = {
    {AT(Sample, level), RANGE(-3, 9)},
    {AT(Sample, is_on), FLAG},
    {AT(Sample, speed), DECIMAL(0, 4)},
    {AT(Sample, name), TEXT},
    {AT(Sample, wide), WIDE},
    {LIST_AT(Sample, items, count), RANGE(-1, 99)},
    {0},
};

TEST(square_roots_round_down)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        uint64_t value = random_next(&random) >> (2 + i % 62);
        uint64_t root = square_root(value);
        assert_true(root * root <= value && (root + 1) * (root + 1) > value);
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

TEST(bits_read_back_as_they_were_written)
{
    uint8_t bytes[20000];
    BitWriter writer = BIT_WRITER(bytes);
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        bits_write(&writer, (uint32_t)random_next(&random), i % 33);
        bits_write_small(&writer, (uint32_t)random_next(&random) >> i % 32, i % 19);
    }
    BitReader reader = {.bytes = bits_written(&writer)};
    random = (Random){2};
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(bits_read(&reader, i % 33), (uint32_t)random_next(&random) & ((UINT64_C(1) << i % 33) - 1));
        assert_int_equal(bits_read_small(&reader, i % 19), (uint32_t)random_next(&random) >> i % 32);
    }
    assert_false(writer.failed || reader.failed);
    bits_read(&reader, 8);
    assert_true(reader.failed);
}

TEST(a_full_writer_fails_without_overrunning)
{
    uint8_t bytes[3] = {0, 0, 0x55};
    BitWriter writer = {.data = bytes, .capacity = 2};
    bits_write(&writer, UINT32_MAX, 17);
    assert_true(writer.failed);
    assert_int_equal(bytes[2], 0x55);
}

TEST(a_reader_touches_nothing_past_its_bytes)
{
    uint8_t bytes[16];
    memset(bytes, 0x5a, sizeof bytes);
    BitReader reader = {{copy_before_a_fence((Bytes){bytes, sizeof bytes}), sizeof bytes}};
    for (int i = 0; i < 16; i++)
        assert_int_equal(bits_read(&reader, 8), 0x5a);
}

TEST(a_small_number_of_more_than_32_bits_is_refused)
{
    static const uint8_t bytes[16] = {[5] = 1};
    BitReader reader = {{bytes, sizeof bytes}};
    assert_int_equal(bits_read_small(&reader, 0), 0);
    assert_true(reader.failed);
}

TEST(a_table_writes_reads_and_validates_a_struct)
{
    Sample sample = {-3, true, FIXED(1.25), "seven77", UINT64_MAX - 5, 3, {-1, 99, 4}};
    uint8_t bytes[64];
    BitWriter writer = BIT_WRITER(bytes);
    fields_write(SAMPLE_FIELDS, &sample, &writer);
    Bytes written = bits_written(&writer);

    Sample copy = {0};
    assert_true(fields_read(SAMPLE_FIELDS, &copy, &(BitReader){.bytes = written}));
    assert_true(copy.level == -3 && copy.is_on && copy.speed == sample.speed && copy.wide == sample.wide &&
                copy.count == 3);
    assert_string_equal(copy.name, "seven77");
    assert_memory_equal(copy.items, sample.items, 3);

    assert_false(fields_read(SAMPLE_FIELDS, &copy, &(BitReader){.bytes = {bytes, written.size - 1}}));
    bytes[0] |= 0x0f; /* a level of 12 */
    assert_false(fields_read(SAMPLE_FIELDS, &copy, &(BitReader){.bytes = written}));
}

TEST(a_field_keeps_its_sign_and_leaves_its_neighbour_alone)
{
    const Field narrow = {.size = sizeof(int16_t), RANGE(INT16_MIN, INT16_MAX)};
    _Alignas(int32_t) int16_t pair[2] = {0, 7};
    field_store(&narrow, pair, INT16_MIN);
    assert_int_equal(field_load(&narrow, pair), INT16_MIN);
    assert_int_equal(pair[1], 7);

    const Field full = {.size = sizeof(int32_t), RANGE(INT32_MIN, INT32_MAX)};
    assert_true(field_load(&full, &(int32_t){-1}) == -1);
}

TEST(typed_values_are_checked_and_the_error_says_what_is_allowed)
{
    Sample sample = {0};
    Error error;
    assert_ok(fields_assign(SAMPLE_FIELDS, &sample, "Is-On", "YES", &error));
    assert_ok(fields_assign(SAMPLE_FIELDS, &sample, "speed", "0.2", &error));
    assert_true(sample.is_on && sample.speed == FIXED(0.2));
    assert_ok(fields_assign(SAMPLE_FIELDS, &sample, "speed", "0.3", &error));
    assert_int_equal(sample.speed, FIXED(0.3)); /* rounded up */
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "level", "10", &error),
                      "level: '10' is not a whole number from -3 to 9");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "level", "-4", &error), "from -3 to 9");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "level", "1.5", &error), "whole number");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "speed", "1,5", &error), "from 0 to 4");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "speed", "nan", &error), "from 0 to 4");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "sped", "1", &error), "did you mean 'speed'?");
    assert_fails_with(fields_assign(SAMPLE_FIELDS, &sample, "name", "eight888", &error), "longer than 7 bytes");
}

TEST(text_is_cut_between_characters)
{
    char text[6];
    TEXT_COPY(text, "abc\xe2\x82\xac");
    assert_string_equal(text, "abc");
    TEXT_COPY(text, "ab\xe2\x82\xacx");
    assert_string_equal(text, "ab\xe2\x82\xac");
}

TEST(cleaning_leaves_one_visible_line)
{
    static const char *const cases[][2] = {
        {"  a \t b\r\nc ", "a b c"},
        {"e\xcc\x81", "\xc3\xa9"}, /* composed */
        {"a\xe2\x80\xae"
         "b\xe2\x80\xac\xe2\x80\x8b\x1b[0m",
         "ab[0m"},
        {"\xe2\x80\x8b\xc2\xa0\xe3\x85\xa4\xe2\xa0\x80", ""}, /* all invisible */
        {"x\xcd\x9b\xcd\x9b\xcd\x9b\xcd\x9b", "x\xcd\x9b\xcd\x9b"},
        {"x\u20dd\u20dd\u20dd", "x\u20dd\u20dd"}, /* marks that enclose */
        {"a \u035b", "a"},                        /* a mark on no letter */
        {"a\u2028b\u2029c", "a b c"},
        {"%s%n", "%s%n"},
    };
    char clean[32];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(TEXT_CLEAN(clean, cases[i][0]));
        assert_string_equal(clean, cases[i][1]);
    }
    assert_false(TEXT_CLEAN(clean, "caf\xe9"));
    assert_string_equal(clean, "");
}

TEST(a_format_character_neither_lets_marks_pile_up_nor_keeps_them_from_composing)
{
    char clean[32];
    assert_true(TEXT_CLEAN(clean, "x\u035b\u035b\ufff9\u035b\u035b"));
    assert_string_equal(clean, "x\u035b\u035b");
    assert_true(TEXT_CLEAN(clean, "e\u0600\u0301"));
    assert_string_equal(clean, "\u00e9");
}

TEST(a_large_number_is_shown_as_it_would_be_typed)
{
    static const Field field = {.size = sizeof(int32_t), SECONDS(0, 1000000)};
    int32_t ticks = 0;
    char text[64];
    Error error;
    assert_ok(field_parse(&field, &ticks, "43200.02", &error));
    field_format(&field, &ticks, text, sizeof text);
    assert_string_equal(text, "43200.02");
    assert_fails_with(field_parse(&field, &ticks, "-1", &error), "from 0 to 1000000");
}

TEST(cleaned_text_stops_short_of_the_end_of_its_buffer)
{
    char clean[8];
    assert_true(text_clean(clean, 4, "abcd"));
    assert_string_equal(clean, "abc");
    assert_true(text_clean(clean, 4, "ab c"));
    assert_string_equal(clean, "ab");
}

TEST(broken_utf8_is_told_from_whole)
{
    assert_true(text_is_utf8("caf\xc3\xa9"));
    assert_false(text_is_utf8("caf\xc3"));
}

TEST(numbers_and_sizes_are_plain_decimals_with_nothing_after)
{
    static const char *const not_numbers[] = {"", "0x10", "1e2", "1.2.3"};
    for (int i = 0; i < COUNT_OF(not_numbers); i++)
        assert_false(text_to_number(not_numbers[i], &(double){0}));
    char endless[400] = "";
    memset(endless, '9', sizeof endless - 1);
    assert_false(text_to_number(endless, &(double){0}));

    Point size;
    assert_true(text_to_size("64X48", &size.x, &size.y) && size.x == 64 && size.y == 48);
    static const char *const not_sizes[] = {"64x48x2", "64", "64,48", "0x48", "64x0", "-64x48", "64x-48"};
    for (int i = 0; i < COUNT_OF(not_sizes); i++)
        assert_false(text_to_size(not_sizes[i], &size.x, &size.y));
}

static const char *side_name(int side)
{
    return side ? "right" : "left";
}

TEST(yes_is_a_value_of_flags_alone)
{
    Error error;
    assert_fails_with(field_parse(&(Field){.size = sizeof(int), CHOICE(2, side_name)}, &(int){0}, "yes", &error),
                      "one of left, right");
}

TEST(structs_are_equal_by_the_parts_that_are_in_use)
{
    Sample sample = {.name = "a\0x", .count = 1, .items = {4, 5}};
    assert_true(fields_equal(SAMPLE_FIELDS, &sample, &(Sample){.name = "a\0y", .count = 1, .items = {4, 6}}));
    assert_false(fields_equal(SAMPLE_FIELDS, &sample, &(Sample){.name = "a\0x", .count = 2, .items = {4, 5}}));
}

TEST(a_size_that_no_int_holds_does_not_wrap_round)
{
    Point size;
    assert_true(text_to_size("4294967360x4294967344", &size.x, &size.y));
    assert_true(size.x == INT32_MAX && size.y == INT32_MAX);
    assert_false(text_to_size("-4294967232x48", &size.x, &size.y));
    assert_false(text_to_size("64x-4294967248", &size.x, &size.y));
}

TEST(a_flag_is_set_and_cleared_by_each_of_its_words_and_by_no_other)
{
    static const char *const words[][2] = {{"off", "on"}, {"no", "yes"}, {"false", "true"}, {"0", "1"}};
    static const Field flag = {.size = sizeof(int32_t), FLAG};
    Error error;
    for (int i = 0; i < COUNT_OF(words); i++) {
        for (int meant = 0; meant <= 1; meant++) {
            int32_t value = NONE;
            assert_ok(field_parse(&flag, &value, words[i][meant], &error));
            assert_int_equal(value, meant);
        }
    }
    assert_fails_with(field_parse(&flag, &(int32_t){0}, "maybe", &error), "one of off, on");
}

TEST(text_that_fits_is_not_mended_so_that_it_can_be_refused)
{
    char text[5];
    TEXT_COPY(text, "caf\xe9");
    assert_string_equal(text, "caf\xe9");
}

TEST(cutting_text_touches_nothing_before_its_buffer)
{
    char bytes[4] = "\xf0";
    text_copy(bytes + 1, 2, "\x80\x80\x80");
    assert_int_equal((uint8_t)bytes[0], 0xf0);
}

static int distance_between(const char *typed, const char *name)
{
    NearestName nearest = {.typed = typed};
    nearest_name_offer(&nearest, name);
    return nearest.distance;
}

TEST(the_nearest_name_takes_the_fewest_edits_and_the_first_wins_a_tie)
{
    assert_int_equal(distance_between("sped", "speed"), 1);
    assert_int_equal(distance_between("speeds", "speed"), 1);
    assert_int_equal(distance_between("spend", "speed"), 1);
    char long_name[200] = "";
    memset(long_name, 'a', sizeof long_name - 1);
    assert_int_equal(distance_between(long_name, long_name), 0);

    NearestName nearest = {.typed = "wine"};
    nearest_name_offer(&nearest, "water");
    nearest_name_offer(&nearest, "wind");
    nearest_name_offer(&nearest, "mine");
    assert_string_equal(nearest.name, "wind");
}

TEST(a_ranged_number_is_clamped_as_it_is_written)
{
    uint8_t bytes[8];
    BitWriter writer = BIT_WRITER(bytes);
    bits_write_ranged(&writer, 100, -3, 9);
    bits_write_ranged(&writer, -100, -3, 9);
    BitReader reader = {.bytes = bits_written(&writer)};
    assert_int_equal(bits_read_ranged(&reader, -3, 9), 9);
    assert_int_equal(bits_read_ranged(&reader, -3, 9), -3);
    assert_false(reader.failed);
}

TEST(the_largest_number_can_be_written_as_a_small_one)
{
    uint8_t bytes[16];
    BitWriter writer = BIT_WRITER(bytes);
    bits_write_small(&writer, UINT32_MAX, 0);
    BitReader reader = {.bytes = bits_written(&writer)};
    assert_int_equal(bits_read_small(&reader, 0), UINT32_MAX);
    assert_false(reader.failed);
}

TEST(an_empty_buffer_allocates_only_when_it_is_asked_for_room)
{
    Buffer buffer = {0};
    buffer_append(&buffer, NULL, 0);
    buffer_drop_front(&buffer, 0);
    assert_null(buffer.data);
    assert_non_null(buffer_reserve(&buffer, 0));
    buffer_destroy(&buffer);
}

TEST(a_buffer_grows_only_when_it_is_full)
{
    Buffer buffer = {0};
    int growths = 0;
    for (int i = 0; i < 10000; i++) {
        Buffer before = buffer;
        buffer_append(&buffer, "x", 1);
        assert_int_equal(buffer.capacity != before.capacity, before.size == before.capacity);
        growths += buffer.capacity != before.capacity;
    }
    assert_between(growths, 1, 30);
    buffer_destroy(&buffer);
}

TEST(a_sleep_is_no_shorter_than_was_asked)
{
    Millis start = clock_now_ms();
    clock_sleep_ms(20);
    assert_true(clock_now_ms() - start >= 20);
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

TEST(appended_text_is_cut_to_the_room_that_is_left)
{
    char text[16] = "abcde";
    text_append(text, 8, "%s", "fghij");
    assert_string_equal(text, "abcdefg");
}

RUN_TESTS(CASE(square_roots_round_down), CASE(angles_and_directions_agree_with_the_maths_library),
          CASE(a_rectangle_with_no_width_or_no_height_is_empty), CASE(bits_read_back_as_they_were_written),
          CASE(a_full_writer_fails_without_overrunning), CASE(a_reader_touches_nothing_past_its_bytes),
          CASE(a_small_number_of_more_than_32_bits_is_refused), CASE(a_table_writes_reads_and_validates_a_struct),
          CASE(a_field_keeps_its_sign_and_leaves_its_neighbour_alone),
          CASE(typed_values_are_checked_and_the_error_says_what_is_allowed), CASE(text_is_cut_between_characters),
          CASE(cleaning_leaves_one_visible_line),
          CASE(a_format_character_neither_lets_marks_pile_up_nor_keeps_them_from_composing),
          CASE(a_large_number_is_shown_as_it_would_be_typed), CASE(cleaned_text_stops_short_of_the_end_of_its_buffer),
          CASE(broken_utf8_is_told_from_whole), CASE(numbers_and_sizes_are_plain_decimals_with_nothing_after),
          CASE(yes_is_a_value_of_flags_alone), CASE(structs_are_equal_by_the_parts_that_are_in_use),
          CASE(a_size_that_no_int_holds_does_not_wrap_round),
          CASE(a_flag_is_set_and_cleared_by_each_of_its_words_and_by_no_other),
          CASE(text_that_fits_is_not_mended_so_that_it_can_be_refused),
          CASE(cutting_text_touches_nothing_before_its_buffer),
          CASE(the_nearest_name_takes_the_fewest_edits_and_the_first_wins_a_tie),
          CASE(a_ranged_number_is_clamped_as_it_is_written), CASE(the_largest_number_can_be_written_as_a_small_one),
          CASE(an_empty_buffer_allocates_only_when_it_is_asked_for_room), CASE(a_buffer_grows_only_when_it_is_full),
          CASE(a_sleep_is_no_shorter_than_was_asked), CASE(square_roots_are_exact_up_to_the_largest_number),
          CASE(appended_text_is_cut_to_the_room_that_is_left))
