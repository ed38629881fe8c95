/* Rules and other INI files, as people type them. */
#include "base/field_bits.h"
#include "base/text.h"
#include "files/folder.h"
#include "files/ini_file.h"
#include "files/map_file.h"
#include "files/rules_file.h"
#include "support/arena.h"
#include "support/scratch.h"

static uint64_t hash_of_rules(const char *text)
{
    Rules rules;
    Error error;
    assert_ok(rules_load(scratch_write("rules.ini", text), &rules, &error));
    return fields_hash(RULES_FIELDS, &rules, 0);
}

TEST(rules_as_people_save_them_are_the_same_rules)
{
    uint64_t clean = hash_of_rules("[rules]\nname = My; rules\ngravity = 0.3\n[ammo]\ncluster_bomb = endless\n");
    assert_int_not_equal(clean,
                         hash_of_rules("[rules]\nname = My; rules\ngravity = 0.31\n[ammo]\ncluster_bomb = endless\n"));
    assert_int_equal(clean,
                     hash_of_rules("\xef\xbb\xbf; mine\r\n[ RULES ]\r\n  Name=\"My; rules\" ; quoted\r\n\r\n\tGRAVITY "
                                   ": .3   # heavy\r\n[Ammo]\r\n  Cluster Bomb = 'Endless'"));
    assert_int_equal(hash_of_rules("map = rocks\n"), hash_of_rules("map = rocks\t#\tafter a tab\n"));
    assert_int_equal(hash_of_rules("preset = night\n"), hash_of_rules("Preset = Night\n"));
}

TEST(a_wrong_rule_is_reported_with_its_line_and_the_nearest_name)
{
    static const char *const cases[][2] = {
        {"[rules]\n\ngravty = 1\n", "rules.ini:3: unknown name 'gravty'; did you mean 'gravity'?"},
        {"[rules]\nunits = 9\n", "rules.ini:2: units: '9' is not a whole number from 1 to 8"},
        {"[rules]\nmode = chess\n", "is not one of turns,"},
        {"[ammo]\nrockit = 1\n", "rules.ini:2: unknown weapon 'rockit'; did you mean 'rocket'?"},
        {"[ammo]\nrocket = 100\n", "from 0 to 99"},
        {"[rulez]\nunits = 1\n", "unknown section [rulez]"},
        {"[rules]\nunits\n", "rules.ini:2: expected 'key = value'"},
        {"[rules]\nunits\ngravty = 1\n", "rules.ini:2: expected 'key = value'"},
        {"[rules]\nunits = 9\ngravty = 1\n", "rules.ini:2: units:"},
        {"[rules]\npreset = nihgt\n", "rules.ini:2: there is no preset 'nihgt'"},
        {"[rules]\nname = \"open\n", "quote is not closed"},
        {"[rules]\nunits = 2\npreset = night\n", "must come first"},
        {"", "rules.ini: the file sets no rule"},
    };
    Rules rules;
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails_with(rules_load(scratch_write("rules.ini", cases[i][0]), &rules, &error), cases[i][1]);
    assert_ok(file_write(scratch_path("wide.ini"), (Bytes){(const uint8_t *)"\xff\xfe[\0r\0", 6}, &error));
    assert_fails_with(rules_load(scratch_path("wide.ini"), &rules, &error), "save it as UTF-8");
    assert_fails_with(rules_load("trns", &rules, &error), "the presets are turns");
    assert_fails_with(rules_load(scratch_path("absent.ini"), &rules, &error), "absent.ini: No such file");
}

TEST(ammo_for_an_unknown_weapon_changes_no_rule)
{
    Rules rules;
    Rules usual = rules_default();
    Error error;
    assert_fails_with(rules_from_text("mine.ini", "[ammo]\nrockit = 77\n", &rules, &error), "unknown weapon");
    assert_true(fields_equal(RULES_FIELDS, &rules, &usual));
}

TEST(a_value_that_could_be_a_comment_is_not_guessed_at)
{
    Rules rules;
    Error error;
    assert_fails_with(rules_from_text("mine.ini", "[rules]\nabout = ;-)\n", &rules, &error),
                      "mine.ini:2: a value that starts with ';' needs quotes");
    assert_ok(rules_from_text("mine.ini", "[rules]\nabout = ; none yet\nname = \";-)\"\n", &rules, &error));
    assert_string_equal(rules.about, "");
    assert_string_equal(rules.name, ";-)");
    assert_ok(rules_from_text("mine.ini", "name = Cup #1 # the first\n", &rules, &error));
    assert_string_equal(rules.name, "Cup #1");
    assert_ok(rules_from_text("mine.ini", "name = C# minor\n", &rules, &error));
    assert_string_equal(rules.name, "C# minor");
}

TEST(a_long_line_is_read_whole_or_refused)
{
    char text[4000];
    Rules rules;
    Error error;
    TEXT_FORMAT(text, "[rules]\n;%0300d units = 1\nhealth = 7\n", 0);
    assert_ok(rules_load(scratch_write("rules.ini", text), &rules, &error));
    assert_true(rules.units == 4 && rules.physics.health == 7);
    TEXT_FORMAT(text, "%-1999s7\n", "health =");
    assert_ok(rules_load(scratch_write("rules.ini", text), &rules, &error));
    assert_int_equal(rules.physics.health, 7);
    TEXT_FORMAT(text, "[rules]\n;%02000d\n", 0);
    assert_fails_with(rules_load(scratch_write("rules.ini", text), &rules, &error), "rules.ini:2: the line is longer");
}

TEST(every_preset_loads_and_a_file_can_start_from_one)
{
    char name[MAX_BUILTIN_NAME];
    for (int i = 0; preset_name(i, name); i++) {
        Rules rules = preset(name);
        Error error;
        assert_ok(map_name_is_builtin(rules.map, &error));
        assert_true(*rules.about && strcmp(rules.name, "Custom") != 0);
    }
    Rules rules;
    Error error;
    assert_ok(
        rules_load(scratch_write("rules.ini", "[rules]\npreset = night\nunits = 2\n[ammo]\nall = 0\nrocket = 3\n"),
                   &rules, &error));
    assert_true(rules.physics.darkness == DARKNESS_SPOT && rules.units == 2 &&
                rules.ammo[weapon_named("rocket")] == 3 && rules.ammo[weapon_named("flare")] == 0);
    assert_string_equal(rules.name, "Custom");
}

TEST(every_file_in_the_rules_folder_is_a_preset_and_the_default_comes_first)
{
    FolderList files = folder_list(SOURCES "/data/rules", ".ini");
    char name[MAX_BUILTIN_NAME];
    assert_true(preset_name(files.count - 1, name) && !preset_name(files.count, name));
    assert_true(preset_name(0, name));
    assert_string_equal(name, DEFAULT_PRESET);
    folder_list_destroy(&files);
}

static bool check_value(void *expected, const IniEntry *entry, Error *error)
{
    return strcmp(entry->value, expected) == 0 || error_set(error, "<%s> came back", entry->value);
}

TEST(a_value_that_is_written_reads_back_the_same)
{
    static char values[][16] = {"",      "a ; b", "a # b",    " a",         "a ",        "\ta",
                                "\"a\"", "'a'",   "\"a\"; b", "\"5\" ' #1", "\"a\"; 'b'"};
    for (int i = 0; i < COUNT_OF(values); i++) {
        Buffer text = {0};
        Error error;
        ini_write_entry(&text, "key", values[i]);
        buffer_append(&text, "", 1);
        assert_contains((const char *)text.data, "key = ");
        assert_ok(ini_read_text("written", (const char *)text.data, check_value, values[i], &error));
        buffer_destroy(&text);
    }
}

TEST(a_value_is_written_in_quotes_only_if_it_needs_them)
{
    Buffer text = {0};
    ini_write_entry(&text, "plain", "a b");
    ini_write_entry(&text, "empty", "");
    ini_write_entry(&text, "marked", "it's #1");
    buffer_append(&text, "", 1);
    assert_string_equal((const char *)text.data, "plain = a b\nempty = \nmarked = \"it's #1\"\n");
    buffer_destroy(&text);
}

RUN_TESTS(CASE(rules_as_people_save_them_are_the_same_rules),
          CASE(a_wrong_rule_is_reported_with_its_line_and_the_nearest_name),
          CASE(ammo_for_an_unknown_weapon_changes_no_rule), CASE(a_value_that_could_be_a_comment_is_not_guessed_at),
          CASE(a_long_line_is_read_whole_or_refused), CASE(every_preset_loads_and_a_file_can_start_from_one),
          CASE(every_file_in_the_rules_folder_is_a_preset_and_the_default_comes_first),
          CASE(a_value_that_is_written_reads_back_the_same), CASE(a_value_is_written_in_quotes_only_if_it_needs_them))
