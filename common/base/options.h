/* Command lines, by a Field table: the field `max_rooms` is the flag `--max-rooms`. */
#pragma once

#include "base/error.h"
#include "base/field.h"

typedef struct Command {
    const char *program;
    const char *usage; /* what --help prints above the flags */
    const Field *flags;
    int max_operands;
} Command;

enum {
    MAX_OPERANDS = 128,
    KEEP_GOING = -1,
};

typedef struct Operands {
    const char *items[MAX_OPERANDS];
    int count;
    uint64_t flags_given; /* a bit for each row of the table */
} Operands;

/* Reads argv[1] onward into `options`, leaving alone what is not given. Answers --help and --version, and reports wrong
 * usage. Returns KEEP_GOING, or the status to exit with. */
int command_parse(const Command *command, int argc, char **argv, void *options, Operands *operands);

/* Report an error on standard error, and return the status to exit with. */
int command_fail(const Command *command, const Error *error);
int command_misused(const Command *command, const Error *error);
