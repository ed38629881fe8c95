/* Runs a target under libFuzzer. If CRATERFALL_SEEDS names a folder, the target's seeds are written there first. */
#include "base/text.h"
#include "files/file.h"
#include "harness/target.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_seed(Bytes seed)
{
    static int count;
    char path[MAX_PATH_LENGTH];
    Error error;
    TEXT_FORMAT(path, "%s/seed-%d", getenv("CRATERFALL_SEEDS"), count++);
    assert_ok(file_write(path, seed, &error));
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    if (getenv("CRATERFALL_SEEDS"))
        target_make_seeds(write_seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target_take((Bytes){data, size});
    return 0;
}
