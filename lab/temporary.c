#include "lab/temporary.h"

#include "base/text.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool temporary_create(char path[MAX_PATH_LENGTH], Error *error)
{
    const char *base = getenv("TMPDIR");
    text_format(path, MAX_PATH_LENGTH, "%s/craterfall-XXXXXX", base && *base ? base : "/tmp");
    return mkdtemp(path) || error_set(error, "cannot make %s: %s", path, strerror(errno));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void temporary_remove(const char *path)
{
    if (*path)
        nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}
