/* Reading and editing bans.txt. */
#include "base/text.h"
#include "ops/ban_file.h"
#include "support/operating.h"
#include "support/scratch.h"

static void read_text(BanFile *file, const char *text)
{
    Error error;
    scratch_write("bans.txt", text);
    assert_ok(ban_file_read(file, scratch_path("."), &error));
}

/* Destroys it. */
static void assert_is_written_as(BanFile *file, const char *text)
{
    Error error;
    assert_ok(ban_file_write(file, &error));
    assert_string_equal(text_of_file(file->path), text);
    ban_file_destroy(file);
}

TEST(a_note_names_hosts_if_an_address_or_a_mask_comes_before_any_comment_mark)
{
    static const char *const naming[] = {"192.0.2.9", "- 192.0.2.9", "-192.0.2.9", "/24", "and, \"192.0.2.0/24\""};
    static const char *const plain[] = {"", "insults", "- twice", "on 3/4", "# like 192.0.2.9", "spam; see 192.0.2.9"};
    for (int i = 0; i < COUNT_OF(naming); i++)
        assert_true(ban_note_names_hosts(naming[i]));
    for (int i = 0; i < COUNT_OF(plain); i++)
        assert_false(ban_note_names_hosts(plain[i]));
}

TEST(each_wrong_line_is_one_problem_under_its_present_number)
{
    BanFile file;
    read_text(&file, "192.0.2.1\nnonsense\n192.0.2.2 insults\n\n");
    assert_int_equal(file.problem_count, 1);
    assert_contains(file.problems[0].message, "bans.txt:2: 'nonsense'");
    assert_true(ban_file_remove(&file, range_of("192.0.2.1")));
    assert_int_equal(file.problem_count, 1);
    assert_contains(file.problems[0].message, "bans.txt:1: 'nonsense'");
    ban_file_destroy(&file);
}

TEST(only_the_first_problems_are_kept_and_the_bans_after_them_count)
{
    char text[256] = "";
    for (int i = 0; i <= MAX_BAN_PROBLEMS; i++)
        TEXT_APPEND(text, "nonsense\n");
    TEXT_APPEND(text, "192.0.2.1\n");
    BanFile file;
    read_text(&file, text);
    assert_int_equal(file.problem_count, MAX_BAN_PROBLEMS);
    assert_int_equal(bans_count(&file.bans), 1);
    ban_file_destroy(&file);
}

TEST(a_new_file_explains_itself_and_holds_each_range_once)
{
    BanFile file;
    read_text(&file, "");
    assert_true(ban_file_add(&file, &(Ban){range_of("192.0.2.0"), "first"}));
    assert_false(ban_file_add(&file, &(Ban){range_of("192.0.2.0"), "again"}));
    assert_true(ban_file_add(&file, &(Ban){range_of("192.0.2.0/24")}));
    assert_is_written_as(&file, "# One address or range a line. After an edit: craterfall-server ctl reload\n"
                                "192.0.2.0 # first\n"
                                "192.0.2.0/24\n");
}

TEST(lifting_a_ban_drops_only_the_lines_of_just_that_range)
{
    BanFile file;
    read_text(&file, "# mine\n\n192.0.2.0/24\n192.0.2.0\nnonsense\n192.0.2.0 twice\n");
    assert_true(ban_file_remove(&file, range_of("192.0.2.0")));
    assert_false(ban_file_remove(&file, (HostRange){0}));
    assert_is_written_as(&file, "# mine\n\n192.0.2.0/24\nnonsense\n");
}

RUN_TESTS(CASE(a_note_names_hosts_if_an_address_or_a_mask_comes_before_any_comment_mark),
          CASE(each_wrong_line_is_one_problem_under_its_present_number),
          CASE(only_the_first_problems_are_kept_and_the_bans_after_them_count),
          CASE(a_new_file_explains_itself_and_holds_each_range_once),
          CASE(lifting_a_ban_drops_only_the_lines_of_just_that_range))
