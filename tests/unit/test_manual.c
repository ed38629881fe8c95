/* The manual's tables come from the code. */
#include "support/scratch.h"

TEST(the_manual_is_up_to_date)
{
    const ShellResult *ran =
        shell("cd '%s' && craterfall-lab manual --check docs/rules.md docs/weapons.md docs/protocol.md", SOURCES);
    assert_string_equal(ran->output, "");
    assert_int_equal(ran->status, 0);
}

TEST(a_stale_table_fails_the_check_and_is_renewed_with_the_prose_kept)
{
    scratch_write("page.md", "Before\n<!-- table: rules -->\n| stale |\n<!-- end of table -->\nAfter\n");
    const ShellResult *ran = shell("craterfall-lab manual --check page.md");
    assert_contains(ran->output, "page.md: it is out of date");
    assert_int_equal(ran->status, 1);

    assert_int_equal(shell("craterfall-lab manual page.md && craterfall-lab manual --check page.md")->status, 0);
    const char *page = text_of_file(scratch_path("page.md"));
    assert_contains(page, "Before\n<!-- table: rules -->\n| Key |");
    assert_contains(page, "| `units` | a whole number from 1 to 8 | 4 |");
    assert_contains(page, "|\n<!-- end of table -->\nAfter\n");
    assert_lacks(page, "stale");
}

TEST(a_page_with_wrong_marks_is_refused_and_left_alone)
{
    static const char *const cases[][2] = {
        {"Prose\n", "no table to renew"},
        {"<!-- table: hats -->\n<!-- end of table -->\n", "names no table"},
        {"<!-- table: rules -->\nProse\n", "has no '<!-- end of table -->'"},
        {"<!-- table: rules -->\nProse\n<!-- table: presets -->\n<!-- end of table -->\n", "has no '<!-- end"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("page.md", cases[i][0]);
        assert_contains(shell("craterfall-lab manual page.md")->output, cases[i][1]);
        assert_string_equal(text_of_file(scratch_path("page.md")), cases[i][0]);
    }
}

RUN_TESTS(CASE(the_manual_is_up_to_date), CASE(a_stale_table_fails_the_check_and_is_renewed_with_the_prose_kept),
          CASE(a_page_with_wrong_marks_is_refused_and_left_alone))
