/* What a table's fields may hold, whether it is read from bits or typed. */
#include "base/field_bits.h"
#include "base/field_text.h"
#include "base/text.h"
#include "support/check.h"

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
    assert_memory_equal(&pair[1], &(int16_t){7}, sizeof pair[1]);

    const Field full = {.size = sizeof(int32_t), RANGE(INT32_MIN, INT32_MAX)};
    assert_true(field_load(&full, &(int32_t){-1}) == -1);
}

TEST(structs_are_equal_by_the_parts_that_are_in_use)
{
    Sample sample = {.name = "a\0x", .count = 1, .items = {4, 5}};
    assert_true(fields_equal(SAMPLE_FIELDS, &sample, &(Sample){.name = "a\0y", .count = 1, .items = {4, 6}}));
    assert_false(fields_equal(SAMPLE_FIELDS, &sample, &(Sample){.name = "a\0x", .count = 2, .items = {4, 5}}));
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

RUN_TESTS(CASE(a_table_writes_reads_and_validates_a_struct),
          CASE(a_field_keeps_its_sign_and_leaves_its_neighbour_alone),
          CASE(structs_are_equal_by_the_parts_that_are_in_use),
          CASE(typed_values_are_checked_and_the_error_says_what_is_allowed),
          CASE(a_large_number_is_shown_as_it_would_be_typed), CASE(yes_is_a_value_of_flags_alone),
          CASE(a_flag_is_set_and_cleared_by_each_of_its_words_and_by_no_other),
          CASE(text_that_fits_is_not_mended_so_that_it_can_be_refused))
