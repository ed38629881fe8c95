/* From flags, variables and the INI file to what the server runs with. */
#include "base/text.h"
#include "ops/config.h"
#include "support/scratch.h"

#include <unistd.h>

// clang-format off
#define FLAGS(...) flags_of((char *[]){"server", __VA_ARGS__, NULL})
// clang-format on

/* Good until the next call. */
static const Flags *flags_of(char **words)
{
    static Flags flags;
    flags = (Flags){SETTING_FIELDS};
    int count = 0;
    while (words[count])
        count++;
    const Command command = {"server", "", SETTING_FIELDS};
    assert_int_equal(command_parse(&command, count, words, &flags.values, &flags.operands), KEEP_GOING);
    return &flags;
}

/* Works in the scratch folder, with none of the tester's variables. */
static void start_afresh(void)
{
    assert_int_equal(chdir(scratch_path("")), 0);
    clearenv();
    setenv("HOME", scratch_path(""), true);
}

TEST(the_settings_become_the_servers_policy_and_folders)
{
    start_afresh();
    Config config;
    Error error;
    assert_ok(config_load(&config, FLAGS("--max-upload-mib", "3", "--bots", "hard", "--data-dir", "kept"), &error));
    assert_int_equal(config.server.policy.max_upload_bytes, 3 << 20);
    assert_int_equal(config.server.policy.bot_level, BOT_HARD);
    assert_string_equal(config.server.matches_folder, "kept/matches");
    assert_string_equal(config.server.replays_folder, "kept/replays");
}

TEST(a_variable_can_name_the_file_and_a_flag_beats_it)
{
    start_afresh();
    setenv("CRATERFALL_CONFIG", scratch_write("variable.ini", "name = Variable\n"), true);
    scratch_write("flag.ini", "name = Flag\n");
    Settings settings;
    Error error;
    assert_ok(settings_load(&settings, FLAGS(NULL), &error));
    assert_string_equal(settings.name, "Variable");
    assert_ok(settings_load(&settings, FLAGS("--config", "flag.ini"), &error));
    assert_string_equal(settings.name, "Flag");
}

TEST(an_empty_variable_counts_as_not_set)
{
    start_afresh();
    setenv("CRATERFALL_CONFIG", "", true);
    setenv("CRATERFALL_PORT", "", true);
    setenv("AGONES_SDK_HTTP_PORT", "", true);
    Config config;
    Error error;
    assert_ok(config_load(&config, FLAGS(NULL), &error));
    assert_int_equal(config.server.address.port, DEFAULT_PORT);
    assert_int_equal(config.agones_port, 0);
}

TEST(loading_keeps_nothing_of_earlier_settings)
{
    start_afresh();
    Settings settings = {.password = "old"};
    Error error;
    assert_ok(settings_load(&settings, FLAGS(NULL), &error));
    assert_string_equal(settings.password, "");
    TEXT_COPY(settings.http, "old");
    assert_ok(settings_load_one(&settings, FLAGS(NULL), "http", &error));
    assert_string_equal(settings.http, DEFAULT_HTTP);
}

TEST(one_setting_is_not_loaded_from_a_variable_that_does_not_fit)
{
    start_afresh();
    char value[MAX_HOST_NAME + 1];
    TEXT_FORMAT(value, "%0*d", MAX_HOST_NAME, 0);
    setenv("CRATERFALL_HTTP", value, true);
    Settings settings;
    Error error;
    assert_fails_with(settings_load_one(&settings, FLAGS(NULL), "http", &error), "the variable CRATERFALL_HTTP: ");
}

TEST(a_wrong_value_is_refused_with_its_source_and_its_cause)
{
    static char *const cases[][3] = {
        {"--bind", "::1", "--bind: '::1': IPv6 is not supported"},
        {"--http", ":8080", "--http: ':8080' is not ADDRESS:PORT"},
        {"--rules", "lost.ini", "--rules: "},
        {"--password", "caf\xe9", "--password: this is not UTF-8"},
        {"--password-file", "absent", "--password-file: absent: No such file"},
        {"--password-file", "empty", "--password-file: empty: its first line is empty"},
        {"--config", "early.ini", "early.ini:1: bind: '8080'"},
    };
    start_afresh();
    scratch_write("lost.ini", "[rules]\nmap = atlantis\n");
    scratch_write("empty", "");
    scratch_write("early.ini", "bind = 8080\nname = Later\n");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Config config;
        Error error;
        assert_fails_with(config_load(&config, FLAGS(cases[i][0], cases[i][1]), &error), cases[i][2]);
    }
}

TEST(a_default_that_proves_wrong_is_blamed_on_no_line)
{
    start_afresh();
    scratch_write("other.ini", "name = Other\n");
    Error error = {"wrong"};
    assert_false(settings_blame(FLAGS("--config", "other.ini"), "http", &error));
    assert_string_equal(error.message, "http: wrong");
}

TEST(an_http_address_with_no_port_takes_the_usual_one)
{
    start_afresh();
    Config config;
    Error error;
    assert_ok(config_load(&config, FLAGS("--http", "127.0.0.2"), &error));
    assert_string_equal(address_text(config.http).text, "127.0.0.2:27851");
}

RUN_TESTS(CASE(the_settings_become_the_servers_policy_and_folders),
          CASE(a_variable_can_name_the_file_and_a_flag_beats_it), CASE(an_empty_variable_counts_as_not_set),
          CASE(loading_keeps_nothing_of_earlier_settings),
          CASE(one_setting_is_not_loaded_from_a_variable_that_does_not_fit),
          CASE(a_wrong_value_is_refused_with_its_source_and_its_cause),
          CASE(a_default_that_proves_wrong_is_blamed_on_no_line),
          CASE(an_http_address_with_no_port_takes_the_usual_one))
