/* Runs a target without libFuzzer: on the files that are named, or else on its seeds. */
#include "harness/target.h"
#include "support/kept.h"

static int seeds_taken;

static void take_seed(Bytes seed)
{
    assert_true(target_take(seed));
    seeds_taken++;
}

TEST(every_seed_gets_past_the_parser)
{
    target_make_seeds(take_seed);
    assert_true(seeds_taken > 0);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        Buffer input = bytes_of_file(argv[i]);
        target_take(buffer_bytes(&input));
        buffer_destroy(&input);
    }
    const struct CMUnitTest tests[] = {CASE(every_seed_gets_past_the_parser)};
    return argc == 1 && cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
