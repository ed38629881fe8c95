#include "lab/process.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SETTING_PREFIX "CRATERFALL_"

enum {
    NOT_FOUND = 127,
    SIGNALLED = 128,
};

/* The variables but those that hold settings of ours, and a NULL. */
static Buffer plain_environment(void)
{
    Buffer variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, SETTING_PREFIX, strlen(SETTING_PREFIX)) != 0)
            buffer_append(&variables, variable, sizeof *variable);
    buffer_append(&variables, &(char *){NULL}, sizeof(char *));
    return variables;
}

bool process_start(Process *process, const char *const *arguments, Error *error)
{
    int ends[2];
    *process = (Process){.output = NONE};
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot start %s: %s", arguments[0], strerror(errno));
    Buffer environment = plain_environment();
    fflush(NULL);
    pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        execvpe(arguments[0], (char *const *)arguments, (char *const *)environment.data);
        perror(arguments[0]);
        _exit(NOT_FOUND);
    }
    buffer_destroy(&environment);
    close(ends[1]);
    process->output = ends[0];
    process->id = max_int(id, 0);
    fcntl(process->output, F_SETFL, O_NONBLOCK);
    return id > 0 || error_set(error, "cannot start %s: %s", arguments[0], strerror(errno));
}

const char *process_read(Process *process)
{
    enum {
        PIECE = 4096
    };
    ssize_t got = 0;
    while ((got = read(process->output, buffer_reserve(&process->text, PIECE + 1), PIECE)) > 0)
        process->text.size += (size_t)got;
    process->text.data[process->text.size] = '\0';
    return (const char *)process->text.data;
}

const char *process_await(Process *process, const char *text, Millis timeout)
{
    struct pollfd watch = {process->output, POLLIN, 0};
    for (Millis deadline = clock_now_ms() + timeout;; poll(&watch, 1, 20)) {
        const char *found = strstr(process_read(process), text);
        if (found || watch.revents & POLLHUP || clock_now_ms() > deadline)
            return found;
    }
}

int process_end(Process *process, int signal, Millis timeout)
{
    if (!process->id)
        return NONE;
    kill(process->id, signal);
    int status = 0;
    for (Millis deadline = clock_now_ms() + timeout; waitpid(process->id, &status, WNOHANG) == 0; clock_sleep_ms(1)) {
        process_read(process);
        if (clock_now_ms() > deadline)
            kill(process->id, SIGKILL);
    }
    process_read(process);
    process->id = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}

void process_destroy(Process *process)
{
    process_end(process, SIGTERM, 5000);
    if (process->output > 0)
        close(process->output);
    buffer_destroy(&process->text);
    *process = (Process){0};
}

void program_beside(const char *name, char path[MAX_PATH_LENGTH])
{
    char own[MAX_PATH_LENGTH] = "";
    const char *slash = readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    text_format(path, MAX_PATH_LENGTH, "%.*s%s", slash ? (int)(slash - own + 1) : 0, own, name);
}
