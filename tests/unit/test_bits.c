/* Numbers as bits, and back. */
#include "base/field_bits.h"
#include "base/random.h"
#include "support/denial.h"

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

RUN_TESTS(CASE(bits_read_back_as_they_were_written), CASE(a_full_writer_fails_without_overrunning),
          CASE(a_reader_touches_nothing_past_its_bytes), CASE(a_small_number_of_more_than_32_bits_is_refused),
          CASE(a_ranged_number_is_clamped_as_it_is_written), CASE(the_largest_number_can_be_written_as_a_small_one))
