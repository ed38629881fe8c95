/* A folder for a test's files, and the project's programs run as a user would run them. */
#pragma once

#include "lab/process.h"
#include "support/check.h"

#include <jansson.h>

extern const char GAME[], SERVER[]; /* the built programs */

/* In a folder that is made on first use and removed when the test program ends. Good for the next few calls. */
const char *scratch_path(const char *name);

/* Returns the path. */
const char *scratch_write(const char *name, const char *text);

/* Good until the next call. */
const char *text_of_file(const char *path);

typedef struct ShellResult {
    int status;
    char output[1 << 16]; /* standard output and standard error together */
} ShellResult;

/* A shell command, in the C.UTF-8 locale, with the built programs on the PATH and the scratch folder as the working and
 * home folder. Good until the next call. */
const ShellResult *shell(const char *format, ...) PRINTF_LIKE(1);

/* The last line of the output that is a JSON object. */
json_t *last_json(const char *output);
double json_field(const json_t *object, const char *key);
