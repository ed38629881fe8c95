/* The framing that replays and saved matches share. */
#include "base/memory.h"
#include "stored/record_file.h"
#include "support/check.h"

static RecordNews first_news(const Buffer *bytes)
{
    Bytes rest = buffer_bytes(bytes);
    return record_next(&rest, &(FileRecord){0});
}

TEST(a_file_opens_once_its_mark_and_version_are_whole)
{
    const FileFormat format = {"SHOPPING", "a list", 1};
    Buffer bytes = {0};
    Error error;
    record_file_begin(&bytes, &format);
    assert_fails_with(record_file_open(&(Bytes){bytes.data, bytes.size - 1}, &format, &error), "this is not a list");
    Bytes rest = buffer_bytes(&bytes);
    assert_ok(record_file_open(&rest, &format, &error));
    assert_int_equal(record_next(&rest, &(FileRecord){0}), RECORD_END);
    buffer_destroy(&bytes);
}

TEST(a_file_that_ends_in_zeros_was_cut_short_but_zeros_before_its_end_are_damage)
{
    Buffer bytes = {0};
    record_add(&bytes, (FileRecord){'X', 1, 2, 3, {(const uint8_t *)"body", 4}});
    size_t checksum_at = bytes.size - sizeof(uint32_t);
    record_add(&bytes, (FileRecord){'Y'});
    assert_int_equal(first_news(&bytes), RECORD_READ);
    for (size_t kept = checksum_at + 1; kept-- > 0;) {
        memset(bytes.data + kept, 0, bytes.size - kept);
        assert_int_equal(first_news(&bytes), RECORD_END);
        bytes.data[bytes.size - 2] = 1;
        assert_int_equal(first_news(&bytes), RECORD_DAMAGED);
    }
    buffer_destroy(&bytes);
}

TEST(a_record_with_impossible_ticks_or_count_is_damaged_though_its_checksum_holds)
{
    static const struct {
        FileRecord record;
        RecordNews news;
    } cases[] = {
        {{'X', 0, INT32_MAX / 2}, RECORD_READ}, {{'X', 0, INT32_MAX / 2 + 1}, RECORD_DAMAGED},
        {{'X', -1, 0}, RECORD_DAMAGED},         {{'X', 5, 4}, RECORD_DAMAGED},
        {{'X', 0, 0, -1}, RECORD_DAMAGED},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer bytes = {0};
        record_add(&bytes, cases[i].record);
        assert_int_equal(first_news(&bytes), cases[i].news);
        buffer_destroy(&bytes);
    }
}

/* Whether a record of so many bytes of JSON is read back. */
static bool reads_json_of(size_t length, Error *error)
{
    size_t letters = length - strlen("[\"\"]");
    char *text = memset(memory_new(letters + 1, 1), 'a', letters);
    Buffer bytes = {0};
    record_add_json(&bytes, 'X', 0, json_pack("[s]", text));
    Bytes rest = buffer_bytes(&bytes);
    FileRecord record;
    assert_true(record_next(&rest, &record) == RECORD_READ && (size_t)record.count == length);
    json_t *json = record_json(&record, error);
    bool is_read = json_string_length(json_array_get(json, 0)) == letters;
    json_decref(json);
    buffer_destroy(&bytes);
    free(text);
    return is_read;
}

TEST(json_is_read_up_to_exactly_four_mebibytes)
{
    Error error = {0};
    assert_ok(reads_json_of(4 << 20, &error));
    assert_string_equal(error.message, "");
    assert_fails_with(reads_json_of((4 << 20) + 1, &error), "larger than 4 MiB");
}

TEST(one_byte_anywhere_among_the_last_zeros_is_damage_but_none_past_the_end_is)
{
    Buffer bytes = {0};
    record_add(&bytes, (FileRecord){'X', 1, 2, 3, {(const uint8_t *)"body", 4}});
    size_t checksum_at = bytes.size - sizeof(uint32_t);
    record_add(&bytes, (FileRecord){'Y'});
    size_t size = bytes.size - 1;
    for (size_t at = checksum_at; at <= size; at++) {
        memset(bytes.data + checksum_at, 0, bytes.size - checksum_at);
        bytes.data[at] = 1;
        assert_int_equal(record_next(&(Bytes){bytes.data, size}, &(FileRecord){0}),
                         at < size ? RECORD_DAMAGED : RECORD_END);
    }
    buffer_destroy(&bytes);
}

RUN_TESTS(CASE(a_file_opens_once_its_mark_and_version_are_whole),
          CASE(a_file_that_ends_in_zeros_was_cut_short_but_zeros_before_its_end_are_damage),
          CASE(a_record_with_impossible_ticks_or_count_is_damaged_though_its_checksum_holds),
          CASE(json_is_read_up_to_exactly_four_mebibytes),
          CASE(one_byte_anywhere_among_the_last_zeros_is_damage_but_none_past_the_end_is))
