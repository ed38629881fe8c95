/* Command lines, and what is printed about them. */
#include "base/options.h"
#include "support/check.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Options {
    int32_t max_rooms;
    char name[16];
    bool is_quiet, has_wind;
} Options;

static const Field FLAGS[] = {
    {AT(Options, max_rooms), RANGE(1, 9), .initial = "4", .about = "rooms at once"},
    {AT(Options, name), TEXT, .initial = "", .about = "what to call it"},
    {NAMED("quiet", Options, is_quiet), FLAG, .about = "say less"},
    {NAMED("wind", Options, has_wind), FLAG, .initial = "on", .about = "whether it blows"},
    {0},
};

static const Command COMMAND = {"toy", "Usage: toy [FILE]\n", FLAGS, 1};

typedef struct Outcome {
    int status;
    Options options;
    char printed[1024];
} Outcome;

/* Keeps what is printed on `stream`. */
static Outcome parse(FILE *stream, char **argv)
{
    int argc = 0;
    while (argv[argc])
        argc++;
    FILE *capture = tmpfile();
    assert_non_null(capture);
    fflush(stream);
    int original = dup(fileno(stream));
    dup2(fileno(capture), fileno(stream));

    Outcome outcome = {.options = {.has_wind = true}};
    outcome.status = command_parse(&COMMAND, argc, argv, &outcome.options, &(Operands){0});

    fflush(stream);
    dup2(original, fileno(stream));
    close(original);
    assert_true(pread(fileno(capture), outcome.printed, sizeof outcome.printed - 1, 0) >= 0);
    fclose(capture);
    return outcome;
}

#define PARSE(stream, ...) parse(stream, (char *[]){"toy", __VA_ARGS__, NULL})

TEST(help_lists_each_flag_with_its_kind_of_value_and_its_default)
{
    Outcome outcome = PARSE(stdout, "--help");
    assert_int_equal(outcome.status, EXIT_SUCCESS);
    assert_string_equal(outcome.printed, "Usage: toy [FILE]\n"
                                         "\n"
                                         "Options:\n"
                                         "  --max-rooms N            rooms at once (default: 4)\n"
                                         "  --name TEXT              what to call it\n"
                                         "  --quiet                  say less\n"
                                         "  --wind TEXT              whether it blows (default: on)\n"
                                         "  --help                   show this text\n"
                                         "  --version                show the version\n");
}

TEST(a_flag_takes_a_value_only_if_it_has_a_default)
{
    Outcome outcome = PARSE(stderr, "--quiet", "--wind", "off");
    assert_int_equal(outcome.status, KEEP_GOING);
    assert_true(outcome.options.is_quiet);
    assert_false(outcome.options.has_wind);
    assert_contains(PARSE(stderr, "--quiet=on").printed, "--quiet takes no value");
}

TEST(a_flag_with_one_dash_is_pointed_to_the_one_with_two)
{
    assert_contains(PARSE(stderr, "-quiet").printed, "unknown option '-quiet'; did you mean '--quiet'?");
}

TEST(the_first_mistake_is_reported_whatever_follows_it)
{
    static char *const followers[] = {NULL, "--quiet", "file", "--nonsense"};
    for (int i = 0; i < COUNT_OF(followers); i++) {
        Outcome outcome = PARSE(stderr, "--max-rooms", "10", followers[i]);
        assert_int_equal(outcome.status, EXIT_USAGE);
        assert_string_equal(outcome.printed,
                            "toy: --max-rooms: '10' is not a whole number from 1 to 9\nTry 'toy --help'.\n");
    }
}

RUN_TESTS(CASE(help_lists_each_flag_with_its_kind_of_value_and_its_default),
          CASE(a_flag_takes_a_value_only_if_it_has_a_default),
          CASE(a_flag_with_one_dash_is_pointed_to_the_one_with_two),
          CASE(the_first_mistake_is_reported_whatever_follows_it))
