/* The programs' command lines. */
#include "support/scratch.h"

#define assert_command(expected_status, part, ...)                                                                     \
    do {                                                                                                               \
        const ShellResult *ran = shell(__VA_ARGS__);                                                                   \
        assert_contains(ran->output, part);                                                                            \
        assert_int_equal(ran->status, expected_status);                                                                \
    } while (0)

TEST(each_program_has_help_and_a_version_and_exits_2_on_wrong_usage)
{
    static const char *const programs[] = {"craterfall-server", "craterfall-lab", "craterfall-lab match",
                                           "craterfall-lab scenario"};
    for (int i = 0; i < COUNT_OF(programs); i++) {
        assert_command(0, "Usage: ", "%s --help", programs[i]);
        assert_command(0, CRATERFALL_VERSION, "%s --version", programs[i]);
        assert_command(2, "unknown option '--hlep'; did you mean '--help'?", "%s --hlep", programs[i]);
    }
    assert_command(2, "did you mean 'match'?", "craterfall-lab mach");
    assert_command(2, "--port: '70000' is not a whole number from 0 to 65535", "craterfall-server --port 70000");
    assert_command(2, "option '--pasword'; did you mean '--password'?", "craterfall-server --pasword=hunter2");
    assert_command(2, "--check-config takes no value", "craterfall-server --check-config=yes");
    assert_command(1, "--bind: '8080' is not an address alone", "craterfall-server --check-config --bind 8080");
    assert_command(1, "the port has its own setting", "craterfall-server --check-config --bind 127.0.0.1:8080");
    assert_command(2, "unexpected argument 'more'", "craterfall-lab map island -- more");
    assert_command(2, "--port needs a value", "craterfall-server --port");
    assert_command(2, "'best' is not one of easy, normal, hard", "craterfall-lab sim --bots easy,best");
    assert_command(2, "--connect is needed", "craterfall-lab swarm");
}

TEST(a_missed_expectation_is_reported_with_its_line_and_the_script_goes_on)
{
    scratch_write("miss.scn", "\xef\xbb\xbfWORLD 100 100 # small\r\n\r\n  Unit A 10 10\r\nexpect a.x = 11\r\nexpect "
                              "a.x = 11 +- 1\r\nexpect a.state = walk\r\nshow a\r\n");
    assert_command(1,
                   "miss.scn:4: expected a.x = 11, but it is 10\nmiss.scn:6: expected a.state = walk, but it is "
                   "\"idle\"\n{\"name\":\"A\",\"x\":10,",
                   "craterfall-lab scenario miss.scn");
}

TEST(a_wrong_script_is_explained_with_its_line)
{
    static const char *const cases[][2] = {
        {"unit a 1 1\n", "bad.scn:1: a script must start with 'world W H'"},
        {"world 9 9\nflil rect 1 1 1 1\n", "bad.scn:2: 'flil' is not a statement; did you mean 'fill'?"},
        {"world 9 9\nfill rect 1 1 1\n", "the height is missing"},
        {"world 9 9\nrun 1 2\n", "'2' is one word too many"},
        {"world 9 9\nexpect b.x = 1\n", "no unit or ball called 'b'"},
        {"world 99 99\nunit a 1 1\nexpect a.helth = 1\n", "did you mean 'health'?"},
        {"world 9 9\nset gravty 1\n", "did you mean 'gravity'?"},
        {"world 99999 99999\n", "outside the limit"},
        {"# nothing\n", "the script is empty"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("bad.scn", cases[i][0]);
        assert_command(1, cases[i][1], "craterfall-lab scenario bad.scn");
    }
    assert_command(1, "absent.scn: No such file", "craterfall-lab scenario absent.scn");
}

TEST(sim_gives_the_same_totals_for_the_same_seed)
{
    json_t *runs[3];
    for (int i = 0; i < 3; i++)
        runs[i] = last_json(shell("craterfall-lab sim --bots easy,easy --matches 2 --seed %d", 5 + i / 2)->output);
    assert_true(json_equal(runs[0], runs[1]) &&
                !json_equal(json_object_get(runs[0], "hash"), json_object_get(runs[2], "hash")));
    const json_t *wins = json_object_get(runs[0], "wins");
    assert_int_equal(json_integer_value(json_array_get(wins, 0)) + json_integer_value(json_array_get(wins, 1)) +
                         (int)json_field(runs[0], "draws"),
                     2);
    assert_between(json_field(runs[0], "hits"), 1, json_field(runs[0], "attacks"));
    for (int i = 0; i < 3; i++)
        json_decref(runs[i]);
}

TEST(map_prints_its_line_even_where_the_map_cannot_be_played)
{
    scratch_write("rock.txt", "XXX\nXXX\n");
    assert_command(0, "{\"width\":96,\"height\":64,\"land_pixels\":6144,", "craterfall-lab map rock.txt");
    assert_command(0, "\"playable\":false,\"reason\":\"the map has room for only 0", "craterfall-lab map rock.txt");
    assert_command(0, "\"playable\":true", "craterfall-lab map maze --seed 9");
}

TEST(a_flag_beats_a_variable_which_beats_the_file)
{
    scratch_write("server.ini", "\xef\xbb\xbf[Server]\r\n  NAME = \"A; B\" ; quoted\r\nmax_rooms = 3\r\nmax-players: "
                                "4\r\nport = 5\r\npassword = hunter2\r\n");
    const ShellResult *result = shell(
        "CRATERFALL_MAX_PLAYERS=6 CRATERFALL_PORT=7 craterfall-server --config server.ini --port 8 --check-config");
    assert_int_equal(result->status, 0);
    static const char *const lines[] = {"name = A; B\n", "max_rooms = 3\n",        "max_players = 6\n",
                                        "port = 8\n",    "max_per_address = 32\n", "/.local/state/craterfall/server\n"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_contains(result->output, lines[i]);
    assert_contains(result->output, "\npassword = (hidden)\n");
    assert_lacks(result->output, "hunter2");
    assert_command(0, "\npassword = \n", "craterfall-server --check-config");
}

TEST(a_wrong_setting_stops_the_start_and_names_its_source)
{
    scratch_write("server.ini", "[server]\n\nmax_players = lots\n");
    assert_command(1, "server.ini:3: max_players: 'lots' is not a whole number from 1 to 4000",
                   "craterfall-server --bind 127.0.0.1 --config server.ini");
    assert_command(1, "the variable CRATERFALL_BOTS: 'x' is not one of easy, normal, hard",
                   "CRATERFALL_BOTS=x craterfall-server --check-config");
    assert_command(1, "the variable CRATERFALL_PORT", "CRATERFALL_BIND=127.0.0.1 CRATERFALL_PORT=x craterfall-server");
    assert_command(1, "rules: there is no preset 'chess'", "craterfall-server --rules chess --check-config");
    scratch_write("empty", "\n");
    assert_command(1, "would leave the server open", "craterfall-server --password-file empty --check-config");
    scratch_write("secret", "hunter2\n");
    assert_command(1, "password is set too", "craterfall-server --password-file secret --password x --check-config");
    scratch_write("server.ini", "[client]\nname = x\n");
    assert_command(1, "server.ini:2: unknown section [client]", "craterfall-server --config server.ini --check-config");
    assert_command(1, "this is not UTF-8 text", "craterfall-server --name 'caf\xe9' --check-config");
    assert_command(1, "--http: the port: '70000' is not", "craterfall-server --http 127.0.0.1:70000 --check-config");
    assert_command(1, "the variable AGONES_SDK_HTTP_PORT", "AGONES_SDK_HTTP_PORT=x craterfall-server --check-config");
    assert_command(1, "http is off, so there is nothing to ask", "craterfall-server health --http off");
    assert_command(1, "':5' names no host", "craterfall-lab swarm --connect :5");
}

TEST(the_labs_own_server_takes_no_setting_from_the_testers_variables)
{
    assert_command(0, "\"terrain_match\":true",
                   "CRATERFALL_PASSWORD=hunter2 CRATERFALL_CONFIG=absent.ini AGONES_SDK_HTTP_PORT=x "
                   "craterfall-lab match --seconds 1");
}

TEST(a_grid_can_come_through_a_pipe)
{
    assert_command(0, "{\"width\":96,\"height\":32,", "echo '###' | craterfall-lab map /dev/stdin");
}

TEST(a_bench_that_selects_no_case_is_an_error)
{
    assert_command(2, "no case's name holds 'craetr'", "craterfall-lab bench --only craetr");
}

RUN_TESTS(CASE(each_program_has_help_and_a_version_and_exits_2_on_wrong_usage),
          CASE(a_missed_expectation_is_reported_with_its_line_and_the_script_goes_on),
          CASE(a_wrong_script_is_explained_with_its_line), CASE(sim_gives_the_same_totals_for_the_same_seed),
          CASE(map_prints_its_line_even_where_the_map_cannot_be_played),
          CASE(a_flag_beats_a_variable_which_beats_the_file),
          CASE(a_wrong_setting_stops_the_start_and_names_its_source),
          CASE(the_labs_own_server_takes_no_setting_from_the_testers_variables), CASE(a_grid_can_come_through_a_pipe),
          CASE(a_bench_that_selects_no_case_is_an_error))
