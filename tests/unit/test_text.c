/* Cutting, cleaning and reading text. */
#include "base/geometry.h"
#include "base/text.h"
#include "support/check.h"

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

TEST(a_size_that_no_int_holds_does_not_wrap_round)
{
    Point size;
    assert_true(text_to_size("4294967360x4294967344", &size.x, &size.y));
    assert_true(size.x == INT32_MAX && size.y == INT32_MAX);
    assert_false(text_to_size("-4294967232x48", &size.x, &size.y));
    assert_false(text_to_size("64x-4294967248", &size.x, &size.y));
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

TEST(appended_text_is_cut_to_the_room_that_is_left)
{
    char text[16] = "abcde";
    text_append(text, 8, "%s", "fghij");
    assert_string_equal(text, "abcdefg");
}

RUN_TESTS(CASE(text_is_cut_between_characters), CASE(cleaning_leaves_one_visible_line),
          CASE(a_format_character_neither_lets_marks_pile_up_nor_keeps_them_from_composing),
          CASE(cleaned_text_stops_short_of_the_end_of_its_buffer), CASE(broken_utf8_is_told_from_whole),
          CASE(numbers_and_sizes_are_plain_decimals_with_nothing_after),
          CASE(a_size_that_no_int_holds_does_not_wrap_round), CASE(cutting_text_touches_nothing_before_its_buffer),
          CASE(the_nearest_name_takes_the_fewest_edits_and_the_first_wins_a_tie),
          CASE(appended_text_is_cut_to_the_room_that_is_left))
