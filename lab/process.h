/* Child processes, which die with their parent. They get no CRATERFALL_ variable, so settings that a tester keeps for a
 * server of their own do not reach one that is started here. */
#pragma once

#include "base/buffer.h"
#include "files/file.h"
#include "link/address.h"
#include "link/clock.h"

#include <sys/types.h>

typedef struct Process {
    pid_t id; /* 0 once it has ended */
    int output;
    Buffer text; /* all that it has written to standard output so far, followed by a NUL */
} Process;

/* `arguments` ends with NULL. A program with no slash in its name is looked for on the PATH. */
bool process_start(Process *process, const char *const *arguments, Error *error);

/* Takes in what it has written. Call this now and then, or it blocks on a full pipe. */
const char *process_read(Process *process);

/* Where the text is in its output, once it has come. NULL if the process ends or the time runs out first. */
const char *process_await(Process *process, const char *text, Millis timeout);

/* Sends the signal, unless it is 0, and waits. Returns its exit status, or 128 and the signal that ended it. It is
 * killed if it takes longer than the timeout. Its text stays until process_destroy. */
int process_end(Process *process, int signal, Millis timeout);
void process_destroy(Process *process);

/* The path of a program in the same folder as this one. */
void program_beside(const char *name, char path[MAX_PATH_LENGTH]);
