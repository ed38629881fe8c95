/* Scenario scripts, through the lab's own command. */
#include "base/text.h"
#include "harness/target.h"
#include "lab/lab.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_TICKS = 6000
};

void target_make_seeds(Sow *sow)
{
    sow_files(sow, "tests/scenario/*.scn");
    sow_files(sow, "tests/scenario/weapons/*.scn");
}

/* A script may rightly ask for hours of work. */
static bool is_long(Bytes input)
{
    char *text = text_of_input(input);
    double ticks = 0;
    for (const char *at = text; (at = strcasestr(at, "run")); at++)
        ticks += fabs(strtod(at + strlen("run"), NULL));
    free(text);
    return ticks > MOST_TICKS;
}

bool target_take(Bytes input)
{
    if (is_long(input))
        return true;
    int file = memfd_create("script", MFD_CLOEXEC);
    assert_true(file_write_all(file, input));
    char path[64];
    TEXT_FORMAT(path, "/proc/self/fd/%d", file);
    int status = lab_scenario(2, (char *[]){(char[]){"scenario"}, path, NULL});
    close(file);
    return status == EXIT_SUCCESS;
}
