/* craterfall-lab bench: what the parts of the game cost. */
#include "lab/bench.h"

#include "lab/lab.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 5 /* each figure is the median of this many */
};

typedef struct BenchOptions {
    int32_t seed;
    char only[64];
} BenchOptions;

static const Command COMMAND = {
    "craterfall-lab bench",
    "Usage: craterfall-lab bench [OPTION]...\n"
    "Times stamps, ticks, snapshots, keyframes, map generation, seeking and saving.\n"
    "Each figure is the median of five rounds.\n",
    (const Field[]){{AT(BenchOptions, seed), RANGE(0, INT32_MAX), .initial = "1", .about = "of the first round"},
                    {AT(BenchOptions, only), TEXT, .about = "only the cases whose names hold this text"},
                    {0}},
    0,
};

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void run(const Case *bench, uint64_t seed)
{
    double figures[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        figures[round] = bench->measure(bench->subject, seed + (uint64_t)round);
    qsort(figures, ROUNDS, sizeof figures[0], by_value);
    lab_print(json_pack("{s:s, s:o, s:s}", "bench", bench->name, "value", json_figure(figures[ROUNDS / 2]), "unit",
                        bench->unit));
}

int lab_bench(int argc, char **argv)
{
    static const Case *const groups[] = {LAND_CASES, MATCH_CASES, STORED_CASES};
    BenchOptions options = {0};
    int status = lab_parse(&COMMAND, argc, argv, &options, &(Operands){0});
    if (status != KEEP_GOING)
        return status;
    bool has_run = false;
    for (int group = 0; group < COUNT_OF(groups); group++) {
        for (const Case *bench = groups[group]; bench->name; bench++) {
            if (strstr(bench->name, options.only)) {
                run(bench, (uint64_t)options.seed);
                has_run = true;
            }
        }
    }
    if (has_run)
        return EXIT_SUCCESS;
    Error error;
    error_set(&error, "--only: no case's name holds '%s'", options.only);
    return command_misused(&COMMAND, &error);
}
